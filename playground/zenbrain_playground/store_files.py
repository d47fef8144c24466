"""A store's file as bytes that the browser's SQLite can open."""

import sqlite3
from contextlib import closing
from pathlib import Path

from zenbrain_core import ZenBrainError


def copy_of(path: Path) -> bytes:
    """A store's content, consistent even while another process writes."""
    try:
        with (
            closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as store,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            store.backup(copy)
            return without_log(copy.serialize())
    except sqlite3.Error as error:
        raise ZenBrainError(f"The store could not be copied: {error}.") from error


def without_log(content: bytes) -> bytes:
    """Clear the header's write-ahead-log flags, since the browser's SQLite has no such log."""
    return content[:18] + b"\1\1" + content[20:]
