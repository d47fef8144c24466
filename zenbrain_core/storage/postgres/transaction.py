"""One transaction, which outlives the loss of its connection where that is safe."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count

import psycopg

from zenbrain_core.errors import StorageError
from zenbrain_core.storage.postgres.pool import Connection, Server
from zenbrain_core.storage.protocol import BusyError, Row, batches

Step = Callable[[Connection], list[Row]]

_TRIES = 5
_MOST_REPLAYED = 20_000  # rows; a larger transaction isn't kept in memory to be run again
_ROWS_AT_ONCE = 128
_MOST_PREPARED = 16  # rows of an INSERT; the server keeps a plan for each number
_ROW = re.compile(r"(?<= VALUES )\([?, ]+\)")
_REPLACING = re.compile(r"ON CONFLICT \(([^)]+)\) DO UPDATE")


class Transaction:
    """The server rolls back what a lost connection had not committed. So the statements so far
    are run again on a new one, and if each gives the rows that it gave before, work goes on.
    """

    def __init__(self, server: Server, begin: str) -> None:
        self._server, self._begin = server, begin
        self._connection: Connection | None = None
        self._done: list[tuple[Step, list[Row]]] = []
        self._rows = 0

    def start(self) -> None:
        self._attempt(lambda connection: [], 0)

    def run(self, statement: str, parameters: Sequence[object] = ()) -> list[Row]:
        query, listed = _translated(statement)
        if listed is not None:
            parameters = [*parameters[:listed], list(parameters[listed:])]
        return self._execute(query, parameters)

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        def step(connection: Connection) -> list[Row]:
            connection.cursor().executemany(_translated(statement)[0], listed)
            return []

        if len(listed := list(rows)) == 1:
            self.run(statement, listed[0])
        elif listed and _may_insert_at_once(statement, listed):
            for batch in batches(listed, _ROWS_AT_ONCE):
                values = [value for row in batch for value in row]
                self._execute(_for_rows(statement, len(batch)), values, len(batch))
        elif listed:
            self._attempt(step, len(listed))

    def scan(self, statement: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        name = f"scan_{zlib.crc32(statement.encode())}"  # a prepared FETCH keeps its columns
        self.run(f"DECLARE {name} NO SCROLL CURSOR FOR {statement}", parameters)
        while rows := self.run(f"FETCH 200 FROM {name}"):
            yield from rows
        self.run(f"CLOSE {name}")

    def commit(self) -> None:
        # The server would take the COMMIT of a failed transaction for a ROLLBACK, and not say so.
        if not self._connection or self._connection.info.transaction_status.name == "INERROR":
            raise StorageError(f"{self._server.place} failed during the call, and nothing changed")
        try:
            self._connection.commit()
        except psycopg.Error as error:
            lost = "was lost while it committed: check whether the change is there before repeating"
            raise self._server.error(error, lost if self._is_lost else "failed") from error

    def end(self, *, only_read: bool = False) -> None:
        """Roll back whatever is not committed."""
        if (connection := self._connection) is None or self._server.is_inherited:
            return
        self._connection = None
        try:
            with suppress(psycopg.Error):  # a lost connection has rolled back
                # psycopg forgets its prepared statements on a rollback.
                connection.commit() if only_read else connection.rollback()
        finally:
            self._server.give_back(connection)

    @property
    def _is_lost(self) -> bool:
        return self._connection is not None and self._connection.broken

    def _execute(self, query: bytes, parameters: Sequence[object], rows: int = 1) -> list[Row]:
        def step(connection: Connection) -> list[Row]:
            prepare = None if rows <= _MOST_PREPARED else False
            cursor = connection.execute(query, parameters, prepare=prepare, binary=True)
            return [] if cursor.rownumber is None else cursor.fetchall()

        return self._attempt(step, rows)

    def _attempt(self, step: Step, size: int) -> list[Row]:
        for tries_left in reversed(range(_TRIES)):
            try:
                rows = step(self._connection or self._resume())
                break
            except psycopg.Error as error:
                if not self._is_lost:
                    raise self._server.error(error) from error
                if not tries_left or self._rows > _MOST_REPLAYED:
                    raise self._server.error(error, "was lost, and nothing changed") from error
                self.end()
        self._rows += size + len(rows)
        if self._rows > _MOST_REPLAYED:
            self._done.clear()
        else:
            self._done.append((step, list(rows)))
        return rows

    def _resume(self) -> Connection:
        connection = self._connection = self._server.borrow()
        cursor = connection.execute(self._begin.encode(), prepare=False)
        while cursor.nextset():
            pass
        if cursor.rownumber is not None and cursor.fetchone() == (False,):  # a lock was only tried
            self.end(only_read=True)
            raise BusyError(f"{self._server.place} is held by another writer")
        if any(step(connection) != rows for step, rows in self._done):
            raise StorageError(
                f"{self._server.place} was lost, and another writer came before it was back: "
                "nothing changed, so try again"
            )
        return connection


@lru_cache(maxsize=4096)
def _translated(statement: str) -> tuple[bytes, int | None]:
    """PostgreSQL's form, and the parameter from which a closing `IN` list is one array."""
    listed = None
    if found := re.search(r"( NOT)? IN \(\?(?:,\?)*\)(?=\)*$)", statement):
        listed = statement.count("?", 0, found.start())
        test = "<> ALL" if found[1] else "= ANY"
        statement = f"{statement[: found.start()]} {test}(?){statement[found.end() :]}"
    numbers = count(1)
    return re.sub(r"\?", lambda mark: f"${next(numbers)}", statement).encode(), listed


def _may_insert_at_once(statement: str, rows: Sequence[Sequence[object]]) -> bool:
    """That takes a quarter of the time. But one INSERT can't replace a row that it has made."""
    if not _ROW.search(statement):
        return False
    if not (replacing := _REPLACING.search(statement)):
        return True
    keys = replacing[1].count(",") + 1  # they are a row's first values
    return len({tuple(row[:keys]) for row in rows}) == len(rows)


@lru_cache(maxsize=512)
def _for_rows(insert: str, rows: int) -> bytes:
    return _translated.__wrapped__(_ROW.sub(lambda row: ",".join([row[0]] * rows), insert))[0]
