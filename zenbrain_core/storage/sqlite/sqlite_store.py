"""One connection, its transactions, and its turn at the write lock."""

import _thread
import sqlite3
import sys
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager

from zenbrain_core._support.guarding import guarded
from zenbrain_core.errors import StorageError
from zenbrain_core.storage import migrations
from zenbrain_core.storage.protocol import WAIT_SECONDS, BusyError, Mode, Row, Sql, UnwritableError
from zenbrain_core.storage.sqlite import failures, files, forks, integrity
from zenbrain_core.storage.sqlite.failures import UNWRITABLE
from zenbrain_core.storage.sqlite.folder_inbox import FolderInbox

_PAUSE, _LONG_WAIT = 0.001, 0.5  # seconds


class SqliteStore:
    def __init__(self, path: str | None) -> None:
        self._place = "the in-memory store" if path is None else repr(path)
        self._path = None if path is None else files.checked(path)
        self._lock = _thread.RLock()  # threading.RLock, without that module's import
        self._refusal: str | None = None  # why it can't be used any more
        self._connection: sqlite3.Connection | None = None
        self._cursors: list[sqlite3.Cursor] = []
        self._unwritable: str | None = None  # why it is read without locks
        self._waited_at = -_LONG_WAIT
        if path is not None:
            forks.watch(self)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, parameters: Sequence[object] = ()) -> list[Row]:
        return (self._connection or self._connect()).execute(statement, parameters).fetchall()

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        (self._connection or self._connect()).executemany(statement, rows)

    def scan(self, statement: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        self._cursors.append((self._connection or self._connect()).execute(statement, parameters))
        return self._cursors[-1]

    @guarded
    def transaction(self, access: Mode, *, wait: bool = True) -> Generator[Sql, None, None]:
        with self._lock, self._own_errors():
            connection = self._connection or self._connect()
            if connection.in_transaction:
                raise StorageError(f"{self._place} can't be used from within one of its own calls")
            stamp = self._unwritable and files.stamp(self._path or "")
            try:
                if self._unwritable and access is not Mode.READ:
                    raise UnwritableError(f"{self._place} {self._unwritable}")
                if access is Mode.READ:
                    self.run("BEGIN")
                else:
                    self._begin_writing(wait=wait)
                yield self
                if access is Mode.WRITE:
                    self.run("COMMIT")
            finally:
                while self._cursors:  # an unfinished one would keep its snapshot
                    self._cursors.pop().close()
                connection.rollback()
                if stamp:
                    self._disconnect()  # its pages may go stale, and the file may become writable
                    if stamp != files.stamp(self._path or ""):
                        raise StorageError(f"{self._place} changed while it was read: try again")

    def inbox(self, namespace: str) -> FolderInbox:
        return FolderInbox(self._path, namespace)

    def vector_index(self, dimensions: int) -> None:
        return None

    def scrub(self) -> None:
        # secure_delete zeroes a deleted row, but not copies left behind when pages were split.
        try:
            with self._lock, self._own_errors():
                self.run("VACUUM")
                is_read_elsewhere = not self._empty_log()
        except StorageError as error:
            raise StorageError(
                f"the memory is forgotten, but traces of its text may stay in the file, as {error}."
                " `zenbrain doctor --repair` removes them; it needs room for a copy of the file"
            ) from error
        if is_read_elsewhere:
            raise StorageError(
                f"the memory is forgotten, but another process keeps reading {self._place}, "
                "so its text stays in the write-ahead log until that process closes it"
            )

    def _begin_writing(self, *, wait: bool) -> None:
        """The lock is taken up front, as taking it later could only fail.

        SQLite's own wait tries less and less often, so newcomers overtake for seconds on end. Here
        whoever has waited long tries most often, and whoever last had to wait pauses first.
        """
        start = time.monotonic()
        if wait and start - self._waited_at < _LONG_WAIT:
            time.sleep(_PAUSE)
        self.run("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    self.run("BEGIN IMMEDIATE")
                    return
                except sqlite3.OperationalError as error:
                    if not wait and failures.name_of(error) == "SQLITE_BUSY":
                        raise BusyError(f"{self._place} is held by another process") from None
                    self._waited_at = time.monotonic()
                    waited = self._waited_at - start
                    if failures.name_of(error) != "SQLITE_BUSY" or waited > WAIT_SECONDS:
                        raise
                time.sleep(_PAUSE if waited > _LONG_WAIT else min(_PAUSE + waited / 2, 0.02))
        finally:
            self.run(f"PRAGMA busy_timeout = {round(1000 * WAIT_SECONDS)}")

    def _empty_log(self) -> bool:
        """SQLite waits for readers here, but not for another process's checkpoint."""
        end = time.monotonic() + WAIT_SECONDS
        while self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            if time.monotonic() > end:
                return False
            time.sleep(0.01)
        return True

    def close(self) -> None:
        with self._lock:
            if self._refusal is None:
                self._refusal = "is closed"
                self._disconnect()

    def damage(self, sql: Sql) -> list[str]:
        return integrity.damage(sql)

    def names(self, sql: Sql) -> set[str]:
        return integrity.names(sql)

    def definition(self, statement: str) -> str:
        return integrity.definition(statement)

    def bad_copies(self, sql: Sql) -> int:
        return 0

    def drop_copies(self, sql: Sql) -> None:
        """There are none."""

    def hold(self) -> bool:
        # Not for ever: its thread may be waiting for the one that is forking.
        if self._refusal or not self._lock.acquire(timeout=5):
            return False
        if self._connection and not self._connection.in_transaction:
            self._disconnect()
        return True

    def release(self) -> None:
        self._lock.release()

    def connected_file(self) -> str | None:
        return self._path if self._connection and not self._refusal else None

    def start_in_child(self, inherited: set[str]) -> None:
        self._lock = _thread.RLock()
        if self._path in inherited and not self._refusal:
            self._refusal = "was in the middle of a call when this process was forked"

    def _connect(self) -> sqlite3.Connection:
        """A file whose log can't be made is read without one, if there is none to miss."""
        self._unwritable, path = None, self._path or ""
        is_whole = files.is_whole(path)
        # SQLite would leave read-only files beside it, which would outlast a chmod.
        if not is_whole or files.is_writable(path):
            try:
                return self._open(path or ":memory:")
            except sqlite3.Error as error:
                if not is_whole or failures.name_of(error) not in UNWRITABLE:
                    raise
                self._unwritable = UNWRITABLE[failures.name_of(error)]
        from pathlib import Path

        self._unwritable = self._unwritable or UNWRITABLE["SQLITE_READONLY"]
        return self._open(f"{Path(path).as_uri()}?immutable=1&mode=ro")

    def _open(self, name: str) -> sqlite3.Connection:
        self._connection = sqlite3.connect(
            name,
            timeout=WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=512,
            uri=name.startswith("file:"),
        )
        try:
            self.run("PRAGMA synchronous = FULL")  # the first to read the file
            self.run("PRAGMA fullfsync = ON")  # macOS's plain fsync doesn't reach the disk
            self.run("PRAGMA secure_delete = ON")
            self.run("PRAGMA cache_size = -65536")  # up to 64 MB, taken only as pages are read
        except BaseException:
            self._disconnect()
            raise
        return self._connection

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()

    def _prepare(self) -> None:
        # Nothing is written until the file is known to be ours and not of a newer format.
        with self.transaction(Mode.READ):
            version = integrity.version_of(self, self._place)
            current = integrity.is_current(version, self._place)
        try:
            if not current:
                with self._own_errors():
                    self._use_write_ahead_log()
            while not current:
                with self.transaction(Mode.WRITE):
                    version = integrity.version_of(
                        self, self._place
                    )  # another process may be ahead
                    current = integrity.is_current(version, self._place)
                    if not current:
                        migrations.apply_next(self, version, self.definition)
                        self.run(f"PRAGMA application_id = {integrity.APPLICATION_ID}")
        except UnwritableError as error:
            raise error.on_migrating(version) from error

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
                if failures.name_of(error) != "SQLITE_BUSY" or not tries_left:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        if self._refusal:
            raise StorageError(f"{self._place} {self._refusal}")
        try:
            yield
        except sqlite3.Error as error:
            is_read_only = failures.name_of(error) == "SQLITE_READONLY"
            if is_read_only and not self._unwritable and files.is_writable(self._path or ""):
                # SQLite opens a file for reading if it must, and then never tries again.
                self._disconnect()
                hint = "if it isn't, try again, then run `zenbrain doctor --into NEW_FILE`"
                raise UnwritableError(f"{self._place} is read-only: {hint}") from error
            failures.raise_reworded(error, self._place)
        except UnicodeDecodeError as error:
            failures.raise_reworded(error, self._place)
