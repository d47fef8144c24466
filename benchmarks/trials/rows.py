"""A store's rows as the database has them, read without the engine."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.postgres import Cluster

Place = Path | str
_TABLES = {
    "sqlite": "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c "
    "WHERE m.type = 'table' AND c.name = 'namespace'",
    "postgres": "SELECT table_name FROM information_schema.columns "
    "WHERE table_schema = current_schema() AND column_name = 'namespace'",
}


def makers(folder: str, cluster: Cluster) -> list[Callable[[], Place]]:
    """For each kind of store, a maker of empty ones."""
    numbers = count()
    return [lambda: Path(folder, f"store-{next(numbers)}.db"), cluster.new_database]


def kind_of(place: Place) -> str:
    return "SQLite" if isinstance(place, Path) else "PostgreSQL"


def by_namespace(place: Place) -> dict[str, list[str]]:
    """Every row of every table that has namespaces, as text."""
    database: Any
    if isinstance(place, Path):
        database, listing = sqlite3.connect(place), _TABLES["sqlite"]
    else:
        database, listing = psycopg.connect(place, autocommit=True), _TABLES["postgres"]
        if "search_path" not in place:
            database.execute("SET search_path = zenbrain")
    found: dict[str, list[str]] = {}
    with closing(database):
        for (table,) in database.execute(listing).fetchall():
            for namespace, *row in database.execute(f"SELECT namespace, * FROM {table}"):
                found.setdefault(namespace, []).append(f"{table} {row}")
    return {namespace: sorted(rows) for namespace, rows in found.items()}


def traces(place: Place) -> bytes:
    """All that a forgotten text must be gone from: SQLite's files, or PostgreSQL's rows."""
    if isinstance(place, Path):
        return b"".join(file.read_bytes() for file in place.parent.glob(f"{place.name}*"))
    return str(by_namespace(place)).encode()
