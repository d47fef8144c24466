"""Picks the store for what the caller named."""

import os

from zenbrain_core import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.storage.protocol import Store
from zenbrain_core.storage.sqlite import SqliteStore


def open_store(place: str | os.PathLike[str] | None) -> Store:
    if place is None or place == ":memory:":
        return SqliteStore(None)
    path = inputs.string(os.fspath(place) if isinstance(place, os.PathLike) else place, "the path")
    if not path.strip() or "\x00" in path:
        raise InvalidInputError(f"{path!r} is no path: name a file, or none for a store in memory")
    scheme, is_url, _ = path.partition("://")
    if is_url:  # the rest may hold a password
        raise InvalidInputError(f"there is no store for {scheme}:// URLs: name a SQLite file")
    return SqliteStore(path)
