"""Parse the command line, run one command, and turn errors into messages and exit codes."""

import argparse
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NoReturn

from zenbrain_core.cli import output
from zenbrain_core.cli.commands import COMMANDS, GROUPS, WITH_OWN_OPTIONS
from zenbrain_core.errors import InvalidInputError, NotFoundError, StorageError, ZenBrainError

USAGE, INTERRUPTED, CLOSED_PIPE = 2, 130, 141
_EXIT_CODES = {InvalidInputError: USAGE, NotFoundError: 3, StorageError: 4}
# The options that may come before the command, and how many values each takes.
_LEADING = {"--json": 0, "--global": 0, "--db": 1, "--namespace": 1, "--timezone": 1, "--scope": 1}
_ELSEWHERE = {  # what other tools call them
    "add": "remember",
    "store": "remember",
    "search": "recall",
    "find": "recall",
    "ls": "list",
    "show": "inspect",
    "delete": "forget",
    "rm": "forget",
    "serve": "mcp --http",
    "server": "mcp --http",
    "check": "doctor",
    "repair": "doctor --repair",
    "unpin": "pin --off",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InvalidInputError(f"{message}\nSee {self.prog} --help")


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        try:  # left to find the width, argparse imports shutil for every command
            width = os.get_terminal_size().columns or 100
        except OSError:
            width = 100
        super().__init__(prog, width=max(40, min(width, 100) - 2))


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if arguments is None:
        _restart_in_utf8()
    output.use_utf8()
    warnings.showwarning = lambda message, *_, **__: output.warn(str(message))
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except BrokenPipeError:
        output.drop_stdout()
        return CLOSED_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("ZENBRAIN_DEBUG"):
            raise
        return _report(error)
    return status


def parser_for(name: str) -> argparse.ArgumentParser:
    from zenbrain_core.cli import common, declare  # --help and --version need neither

    module_name, summary = COMMANDS[name]
    module = import_module(f"zenbrain_core.cli.{module_name}")
    run = getattr(module, f"run_{name}".replace("-", "_"))
    parser = _Parser(
        prog=f"zenbrain {name}",
        description=summary,
        epilog=_indented_examples(run.__doc__ or ""),
        formatter_class=_Formatter,
        allow_abbrev=False,  # a later flag must not change what a script means
    )
    for arguments in declare.by_command.get(run, []):
        arguments.add(parser)
    if name not in WITH_OWN_OPTIONS:
        common.add_basics(parser)
    parser.set_defaults(run=run)
    return parser


def _indented_examples(docstring: str) -> str:
    prose, heading, examples = docstring.replace("\n    ", "\n").rstrip().partition("Examples:")
    return prose + heading + examples.replace("\n", "\n  ")


def _restart_in_utf8() -> None:
    """Under the C locale, Python can neither read UTF-8 arguments nor open the files they name."""
    if os.name != "posix" or sys.getfilesystemencoding() == "utf-8":
        return
    given = b" ".join(map(os.fsencode, sys.argv[1:]))
    if not given.isascii() and given.decode(errors="ignore").encode() == given:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _report(error: Exception) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        output.drop_stdout()
    if isinstance(error, ZenBrainError | OSError):
        output.warn(str(error))
    else:
        cause = output.one_line(f"{type(error).__name__}: {error}")
        output.warn(f"unexpected {cause} (ZENBRAIN_DEBUG=1 shows where)")
    return next((code for kind, code in _EXIT_CODES.items() if isinstance(error, kind)), 1)


def _run(arguments: list[str]) -> int:
    place = 0
    while place < len(arguments) and (flag := arguments[place].partition("=")[0]) in _LEADING:
        place += 1 if "=" in arguments[place] else 1 + _LEADING[flag]
    if place >= len(arguments):
        print(_overview(), file=sys.stderr)
        return USAGE
    name, rest = arguments[place], arguments[place + 1 :]
    if name in ("help", "-h", "--help"):
        is_general = not rest or rest[0] in ("help", "-h", "--help")
        print(_overview() if is_general else parser_for(_known(rest[0])).format_help().rstrip())
        return 0
    if name == "--version":
        from zenbrain_core._support.version import installed_version

        print(f"zenbrain {installed_version() or '(not installed)'}")
        return 0
    try:
        options = _parse(parser_for(_known(name)), arguments[:place] + rest)
    except SystemExit:  # it printed its help
        return 0
    return options.run(options) or 0


def _parse(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    options, extra = parser.parse_known_args(arguments)
    if extra and not any(one.nargs in ("...", "A...") for one in parser._actions):
        options, extra = parser.parse_known_intermixed_args(arguments)  # words among the options
    if flags := [one.partition("=")[0] for one in extra if one.startswith("-")]:
        known = [flag for action in parser._actions for flag in action.option_strings]
        hint = _suggestion(flags[0], known) or ": a text that starts with a dash goes after --"
        parser.error(f"{flags[0]} is no option{hint}")
    if extra:
        parser.error(f"too many arguments: {' '.join(extra)}")
    return options


def _known(name: str) -> str:
    if name in COMMANDS:
        return name
    hint = f": did you mean {_ELSEWHERE[name]}?" if name in _ELSEWHERE else ""
    hint = hint or _suggestion(name.lower(), COMMANDS)
    raise InvalidInputError(f"{name!r} is no command{hint}\nSee zenbrain --help")


def _suggestion(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(word, list(known), 1, 0.7)
    return f": did you mean {near[0]}?" if near else ""


def _overview() -> str:
    lines = ["usage: zenbrain COMMAND [OPTIONS]", "", "Long-term memory for AI agents."]
    for heading, group in GROUPS.items():
        lines += ["", heading, *(f"  {name:14}{summary}" for name, (_, summary) in group.items())]
    examples = ['  zenbrain remember "Staging runs PostgreSQL 16"', "  zenbrain recall staging"]
    ending = "zenbrain help COMMAND has its options and examples; --version prints the version."
    return "\n".join([*lines, "", "Examples:", *examples, "", ending])
