"""SQLite's errors, in words that name the cause and quote no stored text."""

import sqlite3
from typing import NoReturn

from zenbrain_core.errors import StorageError
from zenbrain_core.storage.protocol import WAIT_SECONDS, DamageError, UnwritableError

_CAUSES = {
    "SQLITE_CANTOPEN": "can't be opened: check the permissions of the file and its folder",
    "SQLITE_BUSY": f"was held by another process for more than {WAIT_SECONDS} seconds",
}
UNWRITABLE = {
    "SQLITE_FULL": "can't grow: the disk is full",
    "SQLITE_IOERR": "can't be read or written: the disk is full, over a limit, or failing",
    "SQLITE_READONLY": "is read-only, or its folder is",
}
DAMAGE = {
    "SQLITE_NOTADB": "is not a ZenBrain database, or its start is damaged",
    "SQLITE_CORRUPT": "is damaged",
    **dict.fromkeys(("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_TOOBIG"), "seems damaged"),
}


def name_of(error: sqlite3.Error) -> str:
    """SQLITE_BUSY for SQLITE_BUSY_RECOVERY too."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def raise_reworded(error: sqlite3.Error | UnicodeDecodeError, place: str) -> NoReturn:
    if isinstance(error, UnicodeDecodeError):
        if not error.object.startswith((b"malformed", b"no such", b"CHECK", b"NOT NULL")):
            raise error  # not a message of SQLite's that quotes a damaged name
        raise DamageError.of(place, "is damaged (its schema is not UTF-8)") from None
    if str(error).startswith("Could not decode"):  # it goes on to quote the text
        raise DamageError.of(place, "is damaged (a text is not UTF-8)") from None
    if (name := name_of(error)) in DAMAGE:
        raise DamageError.of(place, f"{DAMAGE[name]} ({error})") from error
    kind = UnwritableError if name in UNWRITABLE else StorageError
    cause = (_CAUSES | UNWRITABLE).get(name, "failed")
    raise kind(f"{place} {cause} ({error})") from error
