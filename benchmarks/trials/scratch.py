"""Stores that a trial can empty, and read without the product's help."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

from benchmarks.postgres import Cluster

Contents = dict[str, list[str]]
"""Each table's rows, and under "schema" the columns and indexes."""


class ScratchFile:
    name = "SQLite"

    def __init__(self, folder: Path) -> None:
        self.place = str(folder / "trial.db")

    def clear(self) -> None:
        for file in self._files():
            file.unlink()

    def settle(self) -> None:
        """A dead process does no more to a file."""

    def contents(self) -> Contents:
        # Of a copy, so that the product is the first to open what a kill has left.
        with tempfile.TemporaryDirectory() as folder:
            for file in self._files():
                Path(folder, file.name).write_bytes(file.read_bytes())
            with closing(sqlite3.connect(Path(folder, "trial.db"))) as database:
                schema = database.execute("SELECT type, name, sql FROM sqlite_master").fetchall()
                schema += database.execute("SELECT 0, * FROM pragma_application_id")
                return {"schema": sorted(map(repr, schema))} | {
                    name: sorted(map(repr, database.execute(f"SELECT * FROM {name}")))
                    for kind, name, *_ in schema
                    if kind == "table"
                }

    def holds(self, word: str) -> bool:
        return any(word.encode() in file.read_bytes() for file in self._files())

    def _files(self) -> list[Path]:
        """With the notes that readers left beside the store while it was busy."""
        folder = Path(self.place).parent
        return [*filter(Path.is_file, folder.glob("trial.db*")), *folder.glob("trial.db-uses/*")]


class ScratchSchema:
    name = "PostgreSQL"

    def __init__(self, url: str) -> None:
        self._url = url
        self.place = f"{url}{'&' if '?' in url else '?'}application_name=trial"

    def clear(self) -> None:
        with psycopg.connect(self._url) as connection:
            connection.execute("DROP SCHEMA IF EXISTS zenbrain CASCADE")

    def settle(self) -> None:
        """Wait for the server, which may still be committing for a client that has died."""
        with psycopg.connect(self._url, autocommit=True) as connection:
            while connection.execute(
                "SELECT 1 FROM pg_stat_activity "
                "WHERE application_name = 'trial' AND datname = current_database()"
            ).fetchall():
                time.sleep(0.005)

    def contents(self) -> Contents:
        with psycopg.connect(self._url) as connection:
            schema = connection.execute(
                "SELECT relkind, relname, relnatts FROM pg_namespace LEFT JOIN pg_class "
                "ON relnamespace = pg_namespace.oid WHERE nspname = 'zenbrain'"
            ).fetchall()
            select = "SELECT whole::text FROM zenbrain.{} whole"
            return {"schema": sorted(map(repr, schema))} | {
                name: sorted(row for (row,) in connection.execute(select.format(name)))
                for kind, name, _ in schema
                if kind == "r"
            }

    def holds(self, word: str) -> bool:
        return any(word in row for rows in self.contents().values() for row in rows)


Scratch = ScratchFile | ScratchSchema


@contextmanager
def both() -> Iterator[tuple[Scratch, Scratch]]:
    with tempfile.TemporaryDirectory() as folder, Cluster() as cluster:
        yield ScratchFile(Path(folder)), ScratchSchema(cluster.new_database())
