"""A shared server's bearer tokens. They are no memories: nothing exports, restores or forgets them.

A token is `zbt_`, 256 random bits in hex, and its namespace in base 32, so that it is found by a
key that leads with the namespace. Only its SHA-256 is kept: so many bits need no slow hash.
"""

import base64
import hashlib
import hmac
import os
import re
import secrets
from datetime import datetime
from typing import Self

from zenbrain_core._support import inputs, times
from zenbrain_core._support.frozen import frozen
from zenbrain_core.clock import SystemClock
from zenbrain_core.errors import NotFoundError, StorageError
from zenbrain_core.storage import migrations
from zenbrain_core.storage.opening import open_store
from zenbrain_core.storage.protocol import Mode, Row

PREFIX = "zbt_"
_SHAPE = re.compile(PREFIX + "[0-9a-f]{64}([a-z2-7]{2,1280})")
_ID_LENGTH = 12
_SELECT = "SELECT id, namespace, name, read_only, created_at, revoked_at, digest FROM tokens"


@frozen
class BearerToken:
    """What is known of a token. Its id is the start of its hash, and so no part of the secret."""

    id: str
    namespace: str
    name: str | None
    read_only: bool
    created_at: datetime
    revoked_at: datetime | None


class BearerTokens:
    """Those of every namespace in a store. Nothing is cached, so a revocation holds at once."""

    def __init__(self, place: str) -> None:
        # No namespace is empty, so a token is revoked without waiting for its tenant's writers.
        self._store = open_store(place, namespace="")
        self._path = os.path.abspath(os.path.expanduser(place))
        self._file = _identity(self._path) if place != ":memory:" else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._store.close()

    def create(
        self, namespace: str, *, name: str | None = None, read_only: bool = False
    ) -> tuple[str, BearerToken]:
        """The secret, which can't be had again, and its record."""
        namespace, name = inputs.label(namespace, "namespace"), inputs.optional_label(name, "name")
        carried = base64.b32encode(namespace.encode()).decode().rstrip("=").lower()
        secret = PREFIX + secrets.token_hex(32) + carried
        digest = _digest(secret)
        row = (digest[:_ID_LENGTH], namespace, name, int(read_only), _now(), None, digest)
        with self._store.transaction(Mode.WRITE) as sql:
            sql.run(
                "INSERT INTO tokens (id, namespace, name, read_only, created_at, revoked_at, "
                "digest) VALUES (?, ?, ?, ?, ?, ?, ?)",
                row,
            )
        return secret, _token(row)

    def listed(self, namespace: str | None = None) -> list[BearerToken]:
        """Oldest first, the revoked too."""
        wanted = inputs.optional_label(namespace, "namespace")
        rows = self._read(f"{_SELECT} ORDER BY created_at, id")
        return [token for token in map(_token, rows) if wanted in (None, token.namespace)]

    def revoke(self, named: str, namespace: str | None = None) -> BearerToken:
        """By its id or its secret. The row stays, to show that the store has had a token."""
        wanted = _digest(named)[:_ID_LENGTH] if _SHAPE.fullmatch(named) else named
        token = next((one for one in self.listed(namespace) if one.id == wanted), None)
        if token is None:  # without quoting what may be a mistyped secret
            raise NotFoundError("there is no such token here: zenbrain token list has their ids")
        key, where = (token.namespace, token.id), "WHERE namespace = ? AND id = ?"
        with self._store.transaction(Mode.WRITE) as sql:
            sql.run(
                f"UPDATE tokens SET revoked_at = ? {where} AND revoked_at IS NULL", (_now(), *key)
            )
            return _token(sql.run(f"{_SELECT} {where}", key)[0])

    def verify(self, secret: str) -> BearerToken | None:
        """None for one that is malformed, unknown or revoked."""
        if (namespace := _namespace_of(secret)) is None:
            return None
        digest = _digest(secret)
        rows = self._read(
            f"{_SELECT} WHERE namespace = ? AND id = ? AND revoked_at IS NULL",
            namespace,
            digest[:_ID_LENGTH],
        )
        return next((_token(row) for row in rows if hmac.compare_digest(row[-1], digest)), None)

    def were_ever_made(self) -> bool:
        return bool(self._read("SELECT 1 FROM tokens LIMIT 1"))

    def check_store(self) -> None:
        """Raise `StorageError` unless the store can be read, and by this version."""
        [(version,)] = self._read("SELECT MAX(version) FROM zenbrain_format")
        migrations.is_current(version or 0, "the store")

    def _read(self, statement: str, *parameters: object) -> list[Row]:
        # SQLite would go on with the old file, where no revocation arrives and writes are lost.
        if self._file is not None and _identity(self._path) != self._file:
            raise StorageError(f"{self._path!r} was removed or replaced: restart the server")
        with self._store.transaction(Mode.READ) as sql:
            return sql.run(statement, parameters)


def _namespace_of(secret: str) -> str | None:
    if not (shape := _SHAPE.fullmatch(secret)):
        return None
    try:
        decoded = base64.b32decode(shape[1] + "=" * (-len(shape[1]) % 8), casefold=True).decode()
        return inputs.label(decoded, "namespace")
    except ValueError:
        return None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _token(row: Row) -> BearerToken:
    token_id, namespace, name, read_only, created_at, revoked_at, _ = row
    revoked = None if revoked_at is None else times.moment(revoked_at)
    return BearerToken(
        token_id, namespace, name, bool(read_only), times.moment(created_at), revoked
    )


def _now() -> int:
    return times.instant(SystemClock().now())


def _identity(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino
