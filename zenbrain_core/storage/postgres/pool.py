"""A database server: its pool of connections, and its errors in words that hold no password."""

import os
import threading
import time
from contextlib import closing
from typing import ClassVar, Self
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import Int8BinaryDumper
from psycopg_pool import ConnectionPool, PoolTimeout

from zenbrain_core.errors import InvalidInputError, StorageError
from zenbrain_core.storage.protocol import WAIT_SECONDS, DamageError, Row, UnwritableError

Connection = psycopg.Connection[Row]

POOL_SIZE = 16
RECONNECT_SECONDS = 15  # long enough for a restart
_DEFAULTS = {
    "connect_timeout": "10",
    "application_name": "zenbrain",
    # Notice a server that has vanished in about a minute, and not in the system's two hours.
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
_CAUSES = {
    "53100": "can't grow: the disk is full",
    "25006": "is read-only",
    "42501": "refuses this user",
    "55P03": f"was held by another writer for more than {WAIT_SECONDS} seconds",
    "54000": "can't index a key this long",
    "42P07": "has a table of another program where ZenBrain's belong",
    "XX001": "is damaged",
    "XX002": "is damaged",
    **dict.fromkeys(("42P01", "42703", "23505"), "seems damaged"),  # no such table; a repeated key
}


class Server:
    """A process's coordinators on one URL share it, so many tenants need few connections."""

    _open: ClassVar[dict[tuple[int, str], Self]] = {}
    _locks: ClassVar[dict[int, threading.Lock]] = {}  # by process: a fork may copy one held

    @classmethod
    def join(cls, url: str) -> Self:
        key = os.getpid(), url  # a forked child must not use its parent's sockets
        with cls._locks.setdefault(key[0], threading.Lock()):
            if key not in cls._open:
                cls._open[key] = cls(key)
            cls._open[key]._users += 1
            return cls._open[key]

    def __init__(self, key: tuple[int, str]) -> None:
        self._key, self._users = key, 0
        url, schema = _without_schema(key[1])
        self._settings = _DEFAULTS | _parsed(url) | {"client_encoding": "UTF8"}
        database, host = self._settings.get("dbname"), self._settings.get("host")
        self.place = f"the PostgreSQL database{f' {database!r}' * bool(database)}"
        self.place += f" on {host!r}" * bool(host)
        with closing(self._connect()) as connection:  # the pool would only log why it fails
            usual_schema = self._inspect(connection)
        self.schema = schema or usual_schema
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            kwargs={**self._settings, "autocommit": True, "cursor_factory": psycopg.RawCursor},
            min_size=1,
            max_size=POOL_SIZE,
            configure=_configure,
            open=True,
            # Giving up soon keeps the pool's pauses short. `borrow` makes it try again.
            reconnect_timeout=1,
            num_workers=1,
        )

    @property
    def is_inherited(self) -> bool:
        return self._key[0] != os.getpid()

    def leave(self) -> None:
        if self.is_inherited:
            return
        with self._locks[self._key[0]]:
            self._users -= 1
            if self._users:
                return
            del self._open[self._key]
        self._pool.close()

    def borrow(self) -> Connection:
        """Waits for a server that is restarting, and longer for one that is only busy."""
        start = time.monotonic()
        while (waited := time.monotonic() - start) < WAIT_SECONDS:
            try:
                return self._pool.getconn(timeout=min(1, RECONNECT_SECONDS))
            except PoolTimeout:
                if waited + 1 >= RECONNECT_SECONDS:
                    self._connect().close()
        raise StorageError(f"all {POOL_SIZE} connections to {self.place} stayed busy")

    def give_back(self, connection: Connection) -> None:
        is_lost = connection.broken
        self._pool.putconn(connection)
        if is_lost:  # and most likely the others with it
            self._pool.drain()

    def error(self, error: psycopg.Error, cause: str = "failed") -> StorageError:
        # The primary message alone: a detail can quote a row.
        said = error.diag.message_primary or " ".join(str(error).split())
        if password := self._settings.get("password"):
            said = said.replace(password, "***") if len(password) > 3 else said
        cause = _CAUSES.get(error.sqlstate or "", cause)
        if cause.endswith("damaged"):
            return DamageError.of(self.place, f"{cause} ({said})")
        is_unwritable = error.sqlstate in ("53100", "25006", "42501")
        return (UnwritableError if is_unwritable else StorageError)(
            f"{self.place} {cause} ({said})"
        )

    def _connect(self) -> Connection:
        try:
            return psycopg.connect(
                psycopg.conninfo.make_conninfo(**self._settings), autocommit=True
            )
        except psycopg.Error as error:
            failure = self.error(error, "can't be reached")
        raise failure  # with no cause: that has the connection, and so the password

    def _inspect(self, connection: Connection) -> str:
        """The schema for the tables: the one that the URL's options name, or one of their own."""
        try:
            [(encoding, source, path)] = connection.execute(
                "SELECT current_setting('server_encoding'), source, setting "
                "FROM pg_settings WHERE name = 'search_path'"
            ).fetchall()
            named = "SELECT (parse_ident(%s, false))[1]"
            [(schema,)] = connection.execute(named, [path if source == "client" else "zenbrain"])
        except psycopg.Error as error:
            raise self.error(error) from None
        if encoding != "UTF8":
            raise StorageError(f"{self.place} has the encoding {encoding}, and needs UTF8")
        return str(schema)


def _configure(connection: Connection) -> None:
    # psycopg picks an integer's type by its size, and would prepare a statement for each.
    connection.adapters.register_dumper(int, Int8BinaryDumper)
    # A pooler makes up the process number that it gives at login. Behind one, each transaction
    # may get another session, which lacks what the last one prepared.
    own_session = [(connection.info.backend_pid,)]
    is_direct = connection.execute("SELECT pg_backend_pid()").fetchall() == own_session
    connection.prepare_threshold = 1 if is_direct else None
    connection.prepared_max = 300


def _without_schema(url: str) -> tuple[str, str | None]:
    """The URL as libpq takes it, and the value of its `schema=`."""
    start, _, query = url.partition("?")
    parameters = query.split("&")
    named = [one for one in parameters if one.startswith("schema=")]
    if not named or "@" in query.partition("schema=")[2].partition("&")[0]:  # part of a password
        return url, None
    schema = unquote(named[-1].removeprefix("schema="))
    if not schema.isprintable() or not 0 < len(schema.encode()) < 64:
        raise InvalidInputError("the PostgreSQL URL's schema must be a name of 1 to 63 bytes")
    others = "&".join(one for one in parameters if one not in named)
    return f"{start}?{others}" if others else start, schema


def _parsed(url: str) -> dict[str, str]:
    if (settings := _settings_in(url)) is not None:
        return settings
    if _settings_in(url.partition("?")[0]) is not None and "@" not in url.partition("?")[2]:
        raise InvalidInputError(
            "the PostgreSQL URL's parameters can't be read: they must be libpq's, such as sslmode, "
            "with their values percent-encoded. For a schema, write ?schema=NAME"
        )
    # No example with a colon before the @: the command line would mask it as a password.
    raise InvalidInputError(
        "the PostgreSQL URL can't be read: check its port, and percent-encode its password "
        "(@ as %40, / as %2F, % as %25) or give that in PGPASSWORD"
    )


def _settings_in(url: str) -> dict[str, str] | None:
    try:
        settings = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):  # libpq's message quotes the URL
        return None
    # An unescaped @ or / in a password moves the rest of it into these.
    where = settings.get("host", "").lstrip("@") + settings.get("dbname", "")
    return None if "@" in where or settings.get("port", "").strip("0123456789,") else settings
