"""`zenbrain playground`."""

import argparse
import os
from pathlib import Path

from zenbrain_core.cli import common, declare
from zenbrain_core.errors import ZenBrainError, missing_extra
from zenbrain_core.storage.opening import is_address
from zenbrain_core.workspace import settings_for


@declare.argument(
    "--db",
    metavar="PATH",
    help="the store to show; default: ZENBRAIN_DB, or else a simulated example",
)
@declare.argument("--namespace", default="default", help="the user or tenant in that store")
@declare.argument(
    "--port", type=common.port, default=5006, help="default: %(default)s; 0 takes any free port"
)
@declare.flag("--no-browser", help="only print the address")
def run_playground(options: argparse.Namespace) -> None:
    """Examples:
    zenbrain playground
    zenbrain playground --db .zenbrain/brain.db --no-browser
    """
    try:
        from zenbrain_playground.server import serve
    except ImportError as error:
        raise missing_extra("playground", error) from error
    if options.db is None:
        options.db = os.environ.get("ZENBRAIN_DB") or None
    is_file = options.db is not None and not is_address(options.db)
    store = Path(os.path.expanduser(options.db)) if is_file else options.db
    try:
        serve(
            options.port,
            open_browser=not options.no_browser,
            store=store,
            namespace=options.namespace,
            settings=None if store is None else settings_for(options.db),
        )
    except ZenBrainError as error:  # scripts rely on this command's one status for a failure
        raise ZenBrainError(str(error)) from error
