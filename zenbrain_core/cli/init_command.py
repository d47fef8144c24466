"""`zenbrain init`."""

import argparse
import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from zenbrain_core.agents import installing
from zenbrain_core.cli import declare, output
from zenbrain_core.errors import InvalidInputError

_DONE = {"create": "created", "update": "updated", "remove": "removed", "keep": "unchanged"}


def _split_command(text: str) -> list[str]:
    try:
        words = shlex.split(text.replace("\\", "/") if os.name == "nt" else text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} is no command: {error}") from error
    if not words:
        raise argparse.ArgumentTypeError("the command is empty")
    return words


@declare.argument(
    "--agent",
    action="append",
    default=[],
    choices=list(installing.SIGNS),
    help="connect this agent, not those that are found; 'agents' is any that reads AGENTS.md",
)
@declare.argument(
    "--skip",
    action="append",
    default=[],
    choices=[*installing.SIGNS, *installing.PARTS],
    help="leave out this agent or part",
)
@declare.argument(
    "--command",
    type=_split_command,
    default=[],
    help="how agents start zenbrain; default: its full path, if it is in a virtual environment",
)
@declare.flag("--undo", help="disconnect; the memories stay")
@declare.flag("--dry-run", help="only say what would change")
@declare.json
def run_init(options: argparse.Namespace) -> None:
    """Examples:
    zenbrain init
    zenbrain init --agent claude --skip mcp --dry-run
    zenbrain init --command "uv run zenbrain"
    zenbrain init --undo
    """
    root = installing.root_for(Path.cwd(), undoing=options.undo)
    choices = {"agents": options.agent, "skip": options.skip, "dry_run": options.dry_run}
    if not options.undo:
        report = installing.install(root, command=options.command, **choices)
    elif options.command:
        raise InvalidInputError("--undo takes no --command")
    else:
        report = installing.uninstall(root, **choices)
    if root != Path.cwd():
        report.notes.append(f"These paths are in the project {root}.")
    if (named := os.environ.get("ZENBRAIN_DB")) and not options.undo:
        report.notes.append(
            f"ZENBRAIN_DB is set: wherever it is, {output.without_password(named)} takes the place "
            "of the project's store. It is written to no file, so start your agents with it set."
        )
    output.show(options, report, _lines(report))


def _lines(report: installing.InstallReport) -> Iterator[str]:
    for path, action, what in report.changes:
        verb = f"would {action}" if report.dry_run else _DONE[action]
        yield f"{verb:{13 if report.dry_run else 10}}{path} ({what})"
    yield from report.notes
