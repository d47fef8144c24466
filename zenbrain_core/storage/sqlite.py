"""The store in a SQLite file, or in memory."""

import _thread
import os
import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from zenbrain_core.errors import StorageError
from zenbrain_core.storage import migrations
from zenbrain_core.storage.protocol import WAIT_SECONDS, Access, Row, Sql

APPLICATION_ID = 0x5A454E42  # "ZENB", in the file's header

_CAUSES = {
    "SQLITE_NOTADB": "is not a ZenBrain database",
    "SQLITE_CORRUPT": "is damaged",
    "SQLITE_FULL": "can't grow: the disk is full",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_CANTOPEN": "can't be opened: check the permissions of the file and its folder",
    "SQLITE_BUSY": f"was held by another process for more than {WAIT_SECONDS} seconds",
}


class SqliteStore:
    def __init__(self, path: str | None) -> None:
        self._place = "the in-memory store" if path is None else repr(path)
        self._lock = _thread.RLock()  # threading.RLock, without that module's import
        self._closed = False
        with self._own_errors():
            self._connection = sqlite3.connect(
                ":memory:" if path is None else _file(path),
                timeout=WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                cached_statements=512,
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, parameters: Sequence[object] = ()) -> list[Row]:
        return self._connection.execute(statement, parameters).fetchall()

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(statement, rows)

    def scan(self, statement: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        return self._connection.execute(statement, parameters)

    @contextmanager
    def transaction(self, access: Access) -> Iterator[Sql]:
        with self._lock, self._own_errors():
            # IMMEDIATE waits for the write lock up front; taking it later could only fail.
            self.run("BEGIN" if access is Access.READ else "BEGIN IMMEDIATE")
            try:
                yield self
                if access is Access.WRITE:
                    self.run("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.run("ROLLBACK")

    def vector_index(self, dimensions: int) -> None:
        return None

    def scrub(self) -> None:
        # secure_delete zeroes a deleted row, but not copies left behind when pages were split.
        with self._lock, self._own_errors():
            self.run("VACUUM")
            if self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
                raise StorageError(
                    f"the memory is forgotten, but another process keeps reading {self._place}, "
                    "so its text stays in the write-ahead log until that process closes it"
                )

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._connection.close()

    def damage(self, sql: Sql) -> list[str]:
        # Its findings name pages, tables and indexes, and quote no value.
        lines = [
            line for (one,) in sql.run("PRAGMA integrity_check(5)") for line in one.split("\n")
        ]
        found = [f"SQLite finds the file damaged: {one}." for one in lines if one[:2] not in "ok**"]
        made = {self.definition(one) for step in migrations.STEPS for one in step}
        for name, statement in sql.run("SELECT name, sql FROM sqlite_master"):
            is_ours = any(f" {name} " in one.partition("(")[0] for one in made)
            if is_ours and str(statement).split() not in map(str.split, made):
                found.append(f"The definition of {name} has been changed.")
        return found

    def names(self, sql: Sql) -> set[str]:
        return {name for (name,) in sql.run("SELECT name FROM sqlite_master")}

    def definition(self, statement: str) -> str:
        return statement.format(blob="BLOB", clustered=" WITHOUT ROWID")

    def bad_copies(self, sql: Sql) -> int:
        return 0

    def drop_copies(self, sql: Sql) -> None:
        """There are none."""

    def _prepare(self) -> None:
        # Nothing is written until the file is known to be ours and not of a newer format.
        with self.transaction(Access.READ):
            current = migrations.is_current(self._version(), self._place)
        with self._own_errors():
            self.run("PRAGMA synchronous = FULL")
            self.run("PRAGMA fullfsync = ON")  # macOS's plain fsync doesn't reach the disk
            self.run("PRAGMA secure_delete = ON")
            self.run("PRAGMA cache_size = -65536")  # up to 64 MB, taken only as pages are read
            if not current:
                self._use_write_ahead_log()
        while not current:
            with self.transaction(Access.WRITE):
                version = self._version()  # another process may have got there first
                current = migrations.is_current(version, self._place)
                if not current:
                    migrations.apply_next(self, version, blob="BLOB", clustered=" WITHOUT ROWID")
                    self.run(f"PRAGMA application_id = {APPLICATION_ID}")

    def _version(self) -> int:
        application = self.run("PRAGMA application_id")[0][0]
        if application == APPLICATION_ID:
            return migrations.stored_version(self)
        if application or self.run("SELECT 1 FROM sqlite_master LIMIT 1"):
            raise StorageError(f"{self._place} is not a ZenBrain database: another program made it")
        return 0

    def _use_write_ahead_log(self) -> None:
        """So that readers and the writer don't wait for each other."""
        if sys.platform == "emscripten":  # the log needs shared memory
            return
        # SQLite doesn't wait for the lock here, and new processes often start together.
        for tries_left in reversed(range(WAIT_SECONDS * 50)):
            try:
                self.run("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _error_name(error) != "SQLITE_BUSY" or not tries_left:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        if self._closed:
            raise StorageError(f"{self._place} is closed")
        try:
            yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(_error_name(error), "failed")
            raise StorageError(f"{self._place} {cause} ({error})") from error


def _error_name(error: sqlite3.Error) -> str:
    """SQLITE_BUSY for SQLITE_BUSY_RECOVERY too."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _file(path: str) -> str:
    # Absolute, so that SQLite never reads the name as a URI.
    path = os.path.abspath(os.path.expanduser(path))
    if os.path.isdir(path):
        raise StorageError(f"{path!r} is a folder: name a database file in it")
    if not os.path.isdir(os.path.dirname(path)):
        raise StorageError(f"the folder {os.path.dirname(path)!r} doesn't exist")
    # SQLite takes a file of one byte for an empty one, and would overwrite it.
    if os.path.isfile(path) and os.path.getsize(path) == 1:
        raise StorageError(f"{path!r} is not a ZenBrain database")
    return path
