"""Let one process at a time change the environment, the cache or the site."""

import contextlib
import sqlite3
from collections.abc import Iterator

from zenbuild.project import CACHE, say

_held: set[str] = set()


@contextlib.contextmanager
def locked(name: str) -> Iterator[None]:
    """Wait for the lock of that name, unless this process holds it already.

    SQLite's file lock works on every system, and is released when its holder dies.
    """
    if name in _held:
        yield
        return
    CACHE.mkdir(exist_ok=True)
    with contextlib.closing(sqlite3.connect(CACHE / f"{name}.lock", timeout=0.5)) as lock:
        if not _take(lock):
            say(f"Waiting for another process to finish with the {name}")
            while not _take(lock):
                pass
        _held.add(name)
        try:
            yield
        finally:
            _held.remove(name)


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
