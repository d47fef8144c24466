"""What the file system says of a store's file and its log."""

import os

from zenbrain_core.errors import StorageError
from zenbrain_core.storage.protocol import DamageError
from zenbrain_core.storage.sqlite.failures import DAMAGE


def checked(path: str) -> str:
    # Absolute, so that SQLite never reads the name as a URI.
    path = os.path.abspath(os.path.expanduser(path))
    if os.path.isdir(path):
        raise StorageError(f"{path!r} is a folder: name a database file in it")
    if not os.path.isdir(os.path.dirname(path)):
        raise StorageError(f"the folder {os.path.dirname(path)!r} doesn't exist")
    # SQLite takes a file of one byte for an empty one, and would overwrite it.
    if os.path.isfile(path) and os.path.getsize(path) == 1:
        raise DamageError.of(repr(path), DAMAGE["SQLITE_NOTADB"])
    return path


def is_whole(path: str) -> bool:
    """Whether it holds all that was committed, with nothing in a log."""
    return bool(_size(path)) and not _size(f"{os.path.realpath(path)}-wal")


def is_writable(path: str) -> bool:
    path = os.path.realpath(path)
    files = filter(os.path.exists, [path, f"{path}-wal", f"{path}-shm"])
    has_log = os.path.exists(f"{path}-shm")
    needed = [*files] if has_log else [*files, os.path.dirname(path)]
    # A file that has just gone is no obstacle: another process has closed the log.
    return all(os.access(one, os.W_OK) or not os.path.exists(one) for one in needed)


def stamp(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return "gone"
    return status.st_mtime_ns, status.st_size


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return 0
