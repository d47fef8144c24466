"""Picks the store for what the caller named."""

import os
import re
from contextlib import closing, suppress

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError, missing_extra
from zenbrain_core.storage.protocol import Store
from zenbrain_core.storage.sqlite import SqliteStore

_POSTGRES = r"(?i)postgres(ql)?(\+\w+)?"  # SQLAlchemy's URLs name a driver too
_MEANT_FOR_A_SERVER = (
    r"postgres(ql)?:/",  # a Path has made one slash of a URL's two
    r"(\w+//)?[^/\\:@\s]{2,}:[^\\]*@",  # user:password@host, without its scheme or its colon
    r".*password=",  # libpq's other form
    r"(host|hostaddr|port|user|dbname|service)=\S*\s+\w+=|(dbname|service)=\w+$",
)


def is_address(place: str) -> bool:
    """A URL, or a try at one. It may hold a password, and must not be made as a file."""
    if "://" in place:
        return True
    if not {":", "="} & set(place) or os.path.exists(os.path.expanduser(place)):
        return False
    return any(re.match(pattern, place.strip()) for pattern in _MEANT_FOR_A_SERVER)


def open_store(place: str | os.PathLike[str] | None, namespace: str) -> Store:
    if place is None or place == ":memory:":
        return SqliteStore(None)
    path = inputs.string(os.fspath(place) if isinstance(place, os.PathLike) else place, "the path")
    scheme, is_url, rest = path.strip().partition("://")  # the rest may hold a password
    if is_url and re.fullmatch(_POSTGRES, scheme) and "\x00" not in rest:
        try:
            from zenbrain_core.storage.postgres.postgres_store import PostgresStore
        except ImportError as error:
            raise missing_extra("postgres", error) from error
        return PostgresStore(f"postgresql://{rest}", namespace)
    if is_address(path):
        kind = f"{scheme}:// URLs" if is_url and scheme.isalnum() else "this kind of address"
        raise InvalidInputError(
            f"there is no store for {kind}: name a SQLite file, or give a string that starts "
            "with postgresql://"
        )
    if not path.strip() or "\x00" in path:
        raise InvalidInputError(f"{path!r} is no path: name a file, or none for a store in memory")
    return SqliteStore(path)


def remove_if_empty(path: str) -> None:
    """An SQLite file stays if it has a memory in any namespace, or another process has it open."""
    import sqlite3

    with suppress(OSError, sqlite3.Error):
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            is_empty = not connection.execute("SELECT 1 FROM memories LIMIT 1").fetchone()
        if is_empty and not os.path.exists(f"{path}-wal"):
            os.remove(path)
