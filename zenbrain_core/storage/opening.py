"""Picks the store for what the caller named."""

import os

from zenbrain_core import inputs
from zenbrain_core.errors import InvalidInputError, missing_extra
from zenbrain_core.storage.protocol import Store
from zenbrain_core.storage.sqlite import SqliteStore

_POSTGRES = ("postgresql", "postgres", "postgresql+psycopg")


def open_store(place: str | os.PathLike[str] | None, namespace: str) -> Store:
    if place is None or place == ":memory:":
        return SqliteStore(None)
    path = inputs.string(os.fspath(place) if isinstance(place, os.PathLike) else place, "the path")
    scheme, is_url, rest = path.strip().partition("://")  # the rest may hold a password
    if is_url and scheme.lower() in _POSTGRES and "\x00" not in rest:
        try:
            from zenbrain_core.storage.postgres.store import PostgresStore
        except ImportError as error:
            raise missing_extra("postgres", error) from error
        return PostgresStore(f"postgresql://{rest}", namespace)
    # A Path has made one slash of a URL's two, and libpq's other form would pass for a file name.
    if is_url or path.startswith(("postgresql:/", "postgres:/")) or "password=" in path:
        kind = f"{scheme}:// URLs" if is_url and scheme.isalnum() else "this kind of address"
        raise InvalidInputError(
            f"there is no store for {kind}: name a SQLite file, or give a string that starts "
            "with postgresql://"
        )
    if not path.strip() or "\x00" in path:
        raise InvalidInputError(f"{path!r} is no path: name a file, or none for a store in memory")
    return SqliteStore(path)
