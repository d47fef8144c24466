"""What a database must offer. All else is written once, in SQL that SQLite and PostgreSQL share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from enum import Enum, auto
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from zenbrain_core.errors import StorageError

if TYPE_CHECKING:
    from zenbrain_core.storage.state import StateRows

Row = tuple[Any, ...]
Key = TypeVar("Key")

WAIT_SECONDS = 120  # for another writer, which may be in a long import
NO_LIMIT = 2**62
_KEYS_PER_QUERY = 500


class UnwritableError(StorageError):
    """The store is read-only or its disk is full. It can still be read."""

    def on_migrating(self, version: int) -> "UnwritableError":
        if not version:
            return UnwritableError(f"a new store can't be made, as {self}")
        return UnwritableError(
            f"the store has format {version} and must be migrated before it can be read, but "
            f"{self}. Open it once where it can be written, or open a copy."
        )


class BusyError(UnwritableError):
    """Another writer has the store, and the caller chose not to wait."""


class DamageError(StorageError):
    """The store holds what ZenBrain would not have written."""

    @classmethod
    def of(cls, place: str, fault: str) -> "DamageError":
        error = cls(f"{place} {fault}: run `zenbrain doctor`")
        error.problem = f"The store {fault}."
        return error

    @classmethod
    def bad(cls, what: str) -> "DamageError":
        """The value isn't quoted, as it may be a piece of a memory."""
        return cls.of("the store", f"is damaged (a row has bad {what})")

    problem: str


class Mode(Enum):
    READ = auto()
    """Sees one snapshot."""
    WRITE = auto()
    """Runs alone among the namespace's writers, and is durable once the block has ended."""
    REHEARSE = auto()
    """Like WRITE, but always rolled back."""


class Sql(Protocol):
    """One open transaction. Statements mark their parameters with `?`."""

    def run(self, statement: str, parameters: Sequence[object] = ()) -> list[Row]: ...

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None: ...

    def scan(self, statement: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        """The rows, a few in memory at a time. The row in hand may be changed or deleted."""


class VectorIndex(Protocol):
    """A database's own search among unit vectors, each given as little-endian 32-bit floats."""

    def last(self, sql: Sql, namespace: str) -> int:
        """The number of the latest vector that it has, or -1."""

    def add(self, sql: Sql, namespace: str, rows: Sequence[tuple[int, int, bytes]]) -> None: ...

    def nearest(
        self, sql: Sql, namespace: str, query: bytes, among: int, count: int
    ) -> list[tuple[int, float]]:
        """`count` of a set, or all of it, with their cosines, nearest first."""


class Inbox(Protocol):
    """Notes for a namespace's next writer, which can be left while another has the write lock."""

    def put(self, name: str, note: str) -> None:
        """The note is dropped if it can't be written."""

    def may_have_notes(self, state: "StateRows") -> bool: ...

    def oldest(self, state: "StateRows", most: int) -> dict[str, str]:
        """In the order of their names."""

    def delete(self, state: "StateRows", names: Iterable[str]) -> None: ...


class Store(Protocol):
    """Safe to share between threads. Raises `StorageError`, never its driver's own errors."""

    def transaction(self, access: Mode, *, wait: bool = True) -> AbstractContextManager[Sql]:
        """An error inside the block rolls everything back. Without `wait`, see `BusyError`."""

    def inbox(self, namespace: str) -> Inbox: ...

    def vector_index(self, dimensions: int) -> VectorIndex | None:
        """None if vectors must be searched in the process."""

    def scrub(self) -> None:
        """Remove what is left of deleted rows from the database's files."""

    def close(self) -> None: ...

    def damage(self, sql: Sql) -> list[str]:
        """What the database's own check finds in its files, in sentences."""

    def names(self, sql: Sql) -> set[str]:
        """Of the tables and indexes that are there."""

    def definition(self, statement: str) -> str:
        """A statement of the migrations, as this database takes it."""

    def bad_copies(self, sql: Sql) -> int:
        """How many of the namespace's vectors a `VectorIndex` has lost or mistaken."""

    def drop_copies(self, sql: Sql) -> None:
        """Empty the namespace's `VectorIndex` if it is wrong. An embedder's next call fills it."""


class Table:
    """The rows of one namespace. Every key leads with it, and every statement names it first."""

    def __init__(self, sql: Sql, namespace: str) -> None:
        self._sql = sql
        self._namespace = namespace
        self._deferred: dict[str, list[Row]] = {}

    def flush(self) -> None:
        """Write what has been gathered. Must be called before the transaction commits."""
        self._write_deferred()

    def _defer(self, insert: str, row: Row) -> None:
        """Insert with the table's next statement, as rows go in much faster together."""
        self._deferred.setdefault(insert, []).append((self._namespace, *row))

    def _write_deferred(self) -> None:
        while self._deferred:
            self._sql.run_many(*self._deferred.popitem())

    def _run(self, statement: str, *parameters: object) -> list[Row]:
        self._write_deferred()
        return self._sql.run(statement, (self._namespace, *parameters))

    def _run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._write_deferred()
        self._sql.run_many(statement, ((self._namespace, *row) for row in rows))

    def _run_for(self, statement: str, keys: Iterable[object], *before: object) -> list[Row]:
        """Run a statement that has `IN ({})` as its last parameters, however many the keys."""
        self._write_deferred()
        listed, rows = list(keys), []
        for start in range(0, len(listed), _KEYS_PER_QUERY):
            batch = listed[start : start + _KEYS_PER_QUERY]
            filled = _with_placeholders(statement, len(batch))
            rows += self._sql.run(filled, (self._namespace, *before, *batch))
        return rows


@lru_cache(maxsize=256)  # the driver, too, finds a statement sooner if it is the same object
def _with_placeholders(statement: str, count: int) -> str:
    return statement.format(placeholders(count))


def selecting(table: str, columns: Sequence[str]) -> str:
    return f"SELECT {', '.join(columns)} FROM {table} WHERE namespace = ?"


def inserting(table: str, columns: Sequence[str], keys: int = 0) -> str:
    """With `keys`, it replaces the row that has the same values in so many first columns."""
    names, values = ", ".join(columns), placeholders(len(columns))
    insert = f"INSERT INTO {table} (namespace, {names}) VALUES (?, {values})"
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns[keys:])
    replace = f" ON CONFLICT (namespace, {', '.join(columns[:keys])}) DO UPDATE SET {changes}"
    return insert + replace if keys else insert


def placeholders(count: int) -> str:
    return ",".join("?" * count)


def batches(items: Sequence[Key], size: int) -> Iterator[Sequence[Key]]:
    return (items[start : start + size] for start in range(0, len(items), size))
