"""The options that commands share, and the stores that they name."""

import argparse
import os

from zenbrain_core.workspace import Workspace


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_store(parser: argparse.ArgumentParser) -> None:
    """The options that `open_workspace` reads."""
    group = parser.add_argument_group("the store")
    place = group.add_mutually_exclusive_group()
    place.add_argument("--db", help="use this store alone; default: ZENBRAIN_DB")
    place.add_argument(
        "--global", dest="only_global", action="store_true", help="use the global store alone"
    )
    group.add_argument("--namespace", default="default", help="the user or tenant in the store")


def add_scope(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scope", default="default", help="a project or domain within the store")


def open_workspace(options: argparse.Namespace, start: str = os.curdir) -> Workspace:
    named = None if options.only_global else os.environ.get("ZENBRAIN_DB") or None
    return Workspace.open(
        named if options.db is None else options.db,
        only_global=options.only_global,
        start=start,
        namespace=options.namespace,
    )
