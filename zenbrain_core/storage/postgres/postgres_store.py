"""One namespace's way into a database. Its writers take turns; other namespaces don't wait."""

import hashlib
import os
import threading
from collections.abc import Generator
from contextlib import AbstractContextManager, nullcontext

from psycopg.sql import Identifier

from zenbrain_core._support.guarding import guarded
from zenbrain_core.errors import StorageError
from zenbrain_core.storage import migrations
from zenbrain_core.storage.postgres import pgvector
from zenbrain_core.storage.postgres.pool import Server
from zenbrain_core.storage.postgres.state_inbox import StateInbox
from zenbrain_core.storage.postgres.transaction import Transaction
from zenbrain_core.storage.protocol import (
    WAIT_SECONDS,
    BusyError,
    Mode,
    Sql,
    UnwritableError,
    VectorIndex,
)

# Every statement is written for an index, which the planner's statistics can't know of a tenant
# that is new or is being imported. LOCAL, so that a pooler's other clients are not touched.
_SETTINGS = (
    f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'; SET LOCAL enable_seqscan = off; "
    "SET LOCAL jit = off"
)


class PostgresStore:
    def __init__(self, url: str, namespace: str) -> None:
        self._server, self._closed = Server.join(url), False
        self._url, self._namespace = url, namespace
        self._schema = Identifier(self._server.schema).as_string()
        settings = f"SET LOCAL search_path = {self._schema}; {_SETTINGS}"
        self._read = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {settings}"
        # Not a snapshot, which would be taken before the wait for the lock.
        self._unlocked = f"BEGIN ISOLATION LEVEL READ COMMITTED; {settings}"
        own = _lock_number(self._schema, namespace)
        self._write = f"{self._unlocked}; SELECT pg_advisory_xact_lock({own})"
        self._write_if_free = f"{self._unlocked}; SELECT pg_try_advisory_xact_lock({own})"
        self._define = f"{self._unlocked}; SELECT pg_advisory_xact_lock({_lock_number()})"
        self._turns: dict[int, threading.Lock] = {}  # by process: a fork may copy one held
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @guarded
    def transaction(self, access: Mode, *, wait: bool = True) -> Generator[Sql, None, None]:
        is_read = access is Mode.READ
        begin = self._read if is_read else self._write if wait else self._write_if_free
        if not (is_read or wait) and self._turn.locked():
            raise BusyError(f"{self._server.place} is held by another writer")
        with (
            self._turn if wait and not is_read else nullcontext(),
            self._begun(begin, access) as sql,
        ):
            yield sql

    def inbox(self, namespace: str) -> StateInbox:
        return StateInbox(lambda: self._begun(self._unlocked, Mode.WRITE), namespace)

    def vector_index(self, dimensions: int) -> VectorIndex | None:
        try:
            return pgvector.prepare(self._defining, dimensions)
        except UnwritableError:
            return None

    def scrub(self) -> None:
        """Deleted rows are left to the server's vacuum: rewriting a table stops every tenant."""

    def close(self) -> None:
        with self._turn:
            if not self._closed:
                self._closed = True
                self._server.leave()

    def damage(self, sql: Sql) -> list[str]:
        return []  # the server checks a page as it reads it

    def names(self, sql: Sql) -> set[str]:
        listed = "SELECT relname::text FROM pg_class WHERE relnamespace = ?::regnamespace"
        return {name for (name,) in sql.run(listed, [self._schema])}

    def definition(self, statement: str) -> str:
        statement = statement.format(blob="BYTEA", clustered="")
        return statement.replace(" TEXT", ' TEXT COLLATE "C"')  # ranges rely on code points' order

    def bad_copies(self, sql: Sql) -> int:
        return sum(pgvector.bad_copies(sql, self._namespace, self.names(sql)).values())

    def drop_copies(self, sql: Sql) -> None:
        for table, count in pgvector.bad_copies(sql, self._namespace, self.names(sql)).items():
            if count:
                sql.run(f"DELETE FROM {table} WHERE namespace = ?", [self._namespace])

    @property
    def _turn(self) -> threading.Lock:
        """Without it, one tenant's waiting writers could hold the whole pool."""
        return self._turns.setdefault(os.getpid(), threading.Lock())

    def _defining(self) -> AbstractContextManager[Sql]:
        """A transaction that changes tables, which one process at a time may do."""
        return self._begun(self._define, Mode.WRITE)

    @guarded
    def _begun(self, begin: str, access: Mode) -> Generator[Sql, None, None]:
        if self._closed:
            raise StorageError(f"{self._server.place} is closed")
        if self._server.is_inherited:  # its sockets are the parent's
            self._server = Server.join(self._url)
        transaction = Transaction(self._server, begin)
        try:
            transaction.start()
            yield transaction
            if access is Mode.WRITE:
                transaction.commit()
        finally:
            transaction.end(only_read=access is Mode.READ)

    def _prepare(self) -> None:
        with self.transaction(Mode.READ) as sql:
            version = self._version(sql)
        try:
            self._migrate(migrations.is_current(version, self._server.place))
        except UnwritableError as error:
            raise error.on_migrating(version) from error

    def _migrate(self, current: bool) -> None:
        while not current:
            with self._defining() as sql:
                version = self._version(sql)  # another server may have got there first
                current = migrations.is_current(version, self._server.place)
                if not current:
                    self._make_schema(sql)
                    migrations.apply_next(sql, version, self.definition)

    def _make_schema(self, sql: Sql) -> None:
        # IF NOT EXISTS would need the right to make one even where it exists.
        if not sql.run("SELECT 1 FROM pg_namespace WHERE nspname = ?", [self._server.schema]):
            sql.run(f"CREATE SCHEMA {self._schema}")

    def _version(self, sql: Sql) -> int:
        is_ours = sql.run(
            "SELECT 1 FROM pg_tables WHERE schemaname = ? AND tablename = 'zenbrain_format'",
            [self._server.schema],
        )
        return migrations.stored_version(sql) if is_ours else 0


def _lock_number(*names: str) -> int:
    digest = hashlib.sha256(ascii(("zenbrain", *names)).encode()).digest()
    return int.from_bytes(digest[:8], "big") >> 1
