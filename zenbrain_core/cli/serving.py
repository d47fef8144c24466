"""`zenbrain mcp`."""

import argparse
from contextlib import nullcontext
from functools import partial

from zenbrain_core.cli import common
from zenbrain_core.errors import missing_extra
from zenbrain_core.mcp import packs
from zenbrain_core.workspace import NAMED, is_missing


def add_mcp(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--packs",
        action="append",
        default=[],
        metavar="A,B",
        help=f"more tools than the core's: {', '.join(packs.OPTIONAL)}, or all",
    )
    parser.add_argument(
        "--read-only", action="store_true", help="offer no tool that writes, and count no use"
    )
    common.add_store(parser)


def run_mcp(options: argparse.Namespace) -> None:
    """An MCP client starts this, and talks to it on standard input and output.

    Examples:
    zenbrain mcp
    zenbrain mcp --packs lifecycle,continuity
    zenbrain mcp --packs all --read-only --db team.db
    """
    chosen = packs.chosen(",".join(options.packs))
    try:
        from zenbrain_core.mcp import access, server, stdio
    except ImportError as error:
        raise missing_extra("mcp", error) from error
    opened = partial(common.open_workspace, options, create=not options.read_only)
    with opened() as first:
        # Other stores are looked for at each call, as `zenbrain init` may have run meanwhile.
        is_fixed = NAMED in first.places and not is_missing(first.places[NAMED])
        admit = access.for_one_user(
            lambda: nullcontext(first) if is_fixed else opened(),
            may_write=not options.read_only,
            zone=common.zone(options),
        )
        stdio.serve(server.build_server(admit, chosen))
