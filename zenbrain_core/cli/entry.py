"""Parse the command line, run one command, and turn errors into messages and exit codes."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from zenbrain_core.cli import output
from zenbrain_core.cli.commands import COMMANDS, GROUPS
from zenbrain_core.errors import (
    InvalidInputError,
    MissingExtraError,
    NotFoundError,
    StorageError,
    ZenBrainError,
)

USAGE, INTERRUPTED, CLOSED_PIPE = 2, 130, 141
_EXIT_CODES = {InvalidInputError: USAGE, NotFoundError: 3, StorageError: 4, MissingExtraError: 5}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    output.use_utf8()
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except (ZenBrainError, OSError) as error:
        output.warn(str(error))
        return next((code for kind, code in _EXIT_CODES.items() if isinstance(error, kind)), 1)
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def parser_for(name: str) -> argparse.ArgumentParser:
    module_name, summary = COMMANDS[name]
    module = import_module(f"zenbrain_core.cli.{module_name}")
    run = getattr(module, f"run_{name}")
    parser = argparse.ArgumentParser(
        prog=f"zenbrain {name}",
        description=summary,
        epilog=(run.__doc__ or "").replace("\n    ", "\n"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # a later flag must not change what a script means
    )
    getattr(module, f"add_{name}")(parser)
    parser.set_defaults(run=run)
    return parser


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        options = parser_for(arguments[0]).parse_args(arguments[1:])
        return options.run(options) or 0
    if arguments == ["--version"]:
        print(f"zenbrain {_version()}")
        return 0
    if arguments in ([], ["-h"], ["--help"]):
        print(_overview())
        return 0
    raise InvalidInputError(f"{arguments[0]!r} is no command: see zenbrain --help")


def _overview() -> str:
    lines = ["usage: zenbrain COMMAND [OPTIONS]", "", "Long-term memory for AI agents."]
    for heading, group in GROUPS.items():
        lines += ["", heading, *(f"  {name:12}{summary}" for name, (_, summary) in group.items())]
    return "\n".join([*lines, "", "zenbrain COMMAND --help has its options, and examples."])


def _version() -> str:
    from importlib import metadata

    try:
        return metadata.version("zenbrain-core")
    except metadata.PackageNotFoundError:
        return "(not installed)"
