"""Parse the command line, run one command, and turn errors into messages."""

import argparse
import sys
from collections.abc import Sequence
from importlib import metadata

from zenbrain_core.cli import playground
from zenbrain_core.errors import ZenBrainError

# A command is a module with HELP, add_arguments(parser) and run(options). It imports what is slow
# or optional inside run, so that every other command starts quickly.
COMMANDS = {"playground": playground}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    options = _parser().parse_args(arguments)
    try:
        COMMANDS[options.command].run(options)
    except ZenBrainError as error:
        print(f"zenbrain: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="zenbrain", description="Long-term memory for AI agents.")
    parser.add_argument("--version", action="version", version=f"zenbrain {_version()}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        command.add_arguments(
            commands.add_parser(name, help=command.HELP, description=command.HELP)
        )
    return parser


def _version() -> str:
    try:
        return metadata.version("zenbrain-core")
    except metadata.PackageNotFoundError:
        return "(not installed)"
