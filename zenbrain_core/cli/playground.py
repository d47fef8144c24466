"""`zenbrain playground`."""

import argparse

from zenbrain_core.errors import missing_extra

HELP = "serve the playground on this computer"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, default=5006, help="default: %(default)s; 0 takes any free port"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(options: argparse.Namespace) -> None:
    try:
        from zenbrain_playground.server import serve
    except ImportError as error:
        raise missing_extra("playground", error) from error
    serve(options.port, open_browser=not options.no_browser)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
