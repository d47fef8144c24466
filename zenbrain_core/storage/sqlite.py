"""The store in a SQLite file, or in memory."""

import _thread
import _weakref
import os
import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from zenbrain_core.errors import StorageError
from zenbrain_core.storage import migrations
from zenbrain_core.storage.protocol import (
    WAIT_SECONDS,
    Access,
    DamageError,
    Row,
    Sql,
    UnwritableError,
)

APPLICATION_ID = 0x5A454E42  # "ZENB", in the file's header
_PAUSE, _LONG_WAIT = 0.001, 0.5  # seconds

_CAUSES = {
    "SQLITE_CANTOPEN": "can't be opened: check the permissions of the file and its folder",
    "SQLITE_BUSY": f"was held by another process for more than {WAIT_SECONDS} seconds",
}
_UNWRITABLE = {
    "SQLITE_FULL": "can't grow: the disk is full",
    "SQLITE_IOERR": "can't be read or written: the disk is full, over a limit, or failing",
    "SQLITE_READONLY": "is read-only, or its folder is",
}
_DAMAGE = {
    "SQLITE_NOTADB": "is not a ZenBrain database, or its start is damaged",
    "SQLITE_CORRUPT": "is damaged",
    **dict.fromkeys(("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_TOOBIG"), "seems damaged"),
}


class SqliteStore:
    def __init__(self, path: str | None) -> None:
        self._place = "the in-memory store" if path is None else repr(path)
        self._path = None if path is None else _file(path)
        self._lock = _thread.RLock()  # threading.RLock, without that module's import
        self._refusal: str | None = None  # why it can't be used any more
        self._connection: sqlite3.Connection | None = None
        self._cursors: list[sqlite3.Cursor] = []
        self._unwritable: str | None = None  # why it is read without locks
        self._waited_at = -_LONG_WAIT
        if path is not None:
            _forks.watch(self)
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

    @contextmanager
    def transaction(self, access: Access) -> Iterator[Sql]:
        with self._lock, self._own_errors():
            connection = self._connection or self._connect()
            if connection.in_transaction:
                raise StorageError(f"{self._place} can't be used from within one of its own calls")
            stamp = self._unwritable and self._stamp()
            try:
                if self._unwritable and access is not Access.READ:
                    raise UnwritableError(f"{self._place} {self._unwritable}")
                if access is Access.READ:
                    self.run("BEGIN")
                else:
                    self._begin_writing()
                yield self
                if access is Access.WRITE:
                    self.run("COMMIT")
            finally:
                while self._cursors:  # an unfinished one would keep its snapshot
                    self._cursors.pop().close()
                connection.rollback()
                if stamp:
                    self._disconnect()  # its pages may go stale, and the file may become writable
                    if stamp != self._stamp():
                        raise StorageError(f"{self._place} changed while it was read: try again")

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

    def _begin_writing(self) -> None:
        """The lock is taken up front, as taking it later could only fail.

        SQLite's own wait tries less and less often, so newcomers overtake for seconds on end. Here
        whoever has waited long tries most often, and whoever last had to wait pauses first.
        """
        start = time.monotonic()
        if start - self._waited_at < _LONG_WAIT:
            time.sleep(_PAUSE)
        self.run("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    self.run("BEGIN IMMEDIATE")
                    return
                except sqlite3.OperationalError as error:
                    self._waited_at = time.monotonic()
                    waited = self._waited_at - start
                    if _error_name(error) != "SQLITE_BUSY" or waited > WAIT_SECONDS:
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
        # Its findings name pages, tables and indexes, and quote no value.
        lines = [
            line for (one,) in sql.run("PRAGMA integrity_check(5)") for line in one.split("\n")
        ]
        found = [
            f"SQLite finds the file damaged: {one}." for one in lines if one[:2] not in ("ok", "**")
        ]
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

    def _connect(self) -> sqlite3.Connection:
        """A file whose log can't be made is read without one, if there is none to miss."""
        self._unwritable, path = None, self._path
        is_whole = path and _size(path) and not _size(f"{os.path.realpath(path)}-wal")
        # SQLite would leave read-only files beside it, which would outlast a chmod.
        if not is_whole or self._is_writable():
            try:
                return self._open(path or ":memory:")
            except sqlite3.Error as error:
                if not is_whole or _error_name(error) not in _UNWRITABLE:
                    raise
                self._unwritable = _UNWRITABLE[_error_name(error)]
        from pathlib import Path

        self._unwritable = self._unwritable or _UNWRITABLE["SQLITE_READONLY"]
        return self._open(f"{Path(str(path)).as_uri()}?immutable=1&mode=ro")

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

    def _is_writable(self) -> bool:
        path = os.path.realpath(self._path or "")
        files = filter(os.path.exists, [path, f"{path}-wal", f"{path}-shm"])
        has_log = os.path.exists(f"{path}-shm")
        needed = [*files] if has_log else [*files, os.path.dirname(path)]
        # A file that has just gone is no obstacle: another process has closed the log.
        return all(os.access(one, os.W_OK) or not os.path.exists(one) for one in needed)

    def _stamp(self) -> object:
        try:
            status = os.stat(self._path or "")
        except OSError:
            return "gone"
        return status.st_mtime_ns, status.st_size

    def _prepare(self) -> None:
        # Nothing is written until the file is known to be ours and not of a newer format.
        with self.transaction(Access.READ):
            version = self._version()
            current = self._is_current(version)
        try:
            if not current:
                with self._own_errors():
                    self._use_write_ahead_log()
            while not current:
                with self.transaction(Access.WRITE):
                    version = self._version()  # another process may have got there first
                    current = self._is_current(version)
                    if not current:
                        migrations.apply_next(self, version, self.definition)
                        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
        except UnwritableError as error:
            raise error.on_migrating(version) from error

    def _is_current(self, version: int) -> bool:
        try:
            return migrations.is_current(version, self._place)
        except StorageError as error:
            hint = "If no newer ZenBrain wrote it, run `zenbrain doctor --into NEW_FILE`."
            raise StorageError(f"{error} {hint}") from None

    def _version(self) -> int:
        application = self.run("PRAGMA application_id")[0][0]
        if application == APPLICATION_ID:
            if (version := migrations.stored_version(self)) > 0:
                return version
        elif not application and not self.names(self):
            return 0
        elif "zenbrain_format" not in self.names(self):
            raise StorageError(f"{self._place} is not a ZenBrain database: another program made it")
        raise DamageError.of(self._place, "has a damaged header or version")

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
        if self._refusal:
            raise StorageError(f"{self._place} {self._refusal}")
        try:
            yield
        except sqlite3.Error as error:
            name = _error_name(error)
            if str(error).startswith("Could not decode"):  # it goes on to quote the text
                raise DamageError.of(self._place, "is damaged (a text is not UTF-8)") from None
            if name in _DAMAGE:
                raise DamageError.of(self._place, f"{_DAMAGE[name]} ({error})") from error
            if name == "SQLITE_READONLY" and not self._unwritable and self._is_writable():
                # SQLite opens a file for reading if it must, and then never tries again.
                self._disconnect()
                hint = "if it isn't, try again, then run `zenbrain doctor --into NEW_FILE`"
                raise UnwritableError(f"{self._place} is read-only: {hint}") from error
            kind = UnwritableError if name in _UNWRITABLE else StorageError
            cause = (_CAUSES | _UNWRITABLE).get(name, "failed")
            raise kind(f"{self._place} {cause} ({error})") from error
        except UnicodeDecodeError as error:
            if not error.object.startswith((b"malformed", b"no such", b"CHECK", b"NOT NULL")):
                raise  # not a message of SQLite's that quotes a damaged name
            raise DamageError.of(self._place, "is damaged (its schema is not UTF-8)") from None


class _Forks:
    """A child would take its parent's locks on a file for its own, and could lose writes.

    So connections are closed for a fork, and each process opens its own when it next needs one.
    """

    def __init__(self) -> None:
        self._stores: set[_weakref.ReferenceType[SqliteStore]] = set()
        self._held: dict[int, list[SqliteStore]] = {}  # by the thread that is forking
        self._is_registered = False

    def watch(self, store: SqliteStore) -> None:
        self._stores.add(_weakref.ref(store, self._stores.discard))
        if not self._is_registered and hasattr(os, "register_at_fork"):
            self._is_registered = True
            os.register_at_fork(
                before=self._hold, after_in_parent=self._release, after_in_child=self._in_child
            )

    def _files(self) -> list[SqliteStore]:
        return [store for one in list(self._stores) if (store := one()) and not store._refusal]

    def _hold(self) -> None:
        held = self._held.setdefault(_thread.get_ident(), [])
        for store in self._files():
            if store._lock.acquire(timeout=5):  # its thread may be waiting for this one
                held.append(store)
                if store._connection and not store._connection.in_transaction:
                    store._disconnect()

    def _release(self) -> None:
        for store in self._held.pop(_thread.get_ident(), []):
            store._lock.release()

    def _in_child(self) -> None:
        self._held.clear()
        busy = {store._path for store in self._files() if store._connection}
        for store in self._files():
            store._lock = _thread.RLock()
            if store._path in busy:
                store._refusal = "was in the middle of a call when this process was forked"


_forks = _Forks()


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return 0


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
        raise DamageError.of(repr(path), _DAMAGE["SQLITE_NOTADB"])
    return path
