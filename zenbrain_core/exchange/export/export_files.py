"""The files that an export is written to and read from."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError, NotFoundError, StorageError

_BESIDE_A_DATABASE = ("-wal", "-shm", "-journal")


def path_of(given: object) -> str:
    named = os.fspath(given) if isinstance(given, os.PathLike) else given
    path = inputs.string(named, "the path")
    try:
        is_path = bool(path.strip()) and b"\0" not in os.fsencode(path)
    except UnicodeError:
        is_path = False
    if not is_path:
        raise InvalidInputError(f"{path!r} is no path")
    if "://" in path:  # the rest may hold a password
        raise InvalidInputError("give a path, not a URL: a remote backup must be cloned first")
    return os.path.expanduser(path)


@contextmanager
def own_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader has had enough, which is the caller's to judge
        raise
    except OSError as error:
        raise StorageError(f"{doing}: {error.strerror or error}") from error


@contextmanager
def replacing(path: str) -> Iterator[IO[bytes]]:
    """A file that only its owner can read. It takes the place of `path` once it is whole."""
    if os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise InvalidInputError(f"{path!r} is a folder: name a file in it")
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device stays what it is
        with open(path, "wb") as device:
            yield device
        return
    target = os.path.realpath(path)
    if _is_database(target):
        raise InvalidInputError(f"{path!r} is a database or part of one: name another file")
    handle, draft = tempfile.mkstemp(prefix=".zenbrain-", dir=os.path.dirname(target))
    try:
        with open(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    if not os.path.exists(path):
        raise NotFoundError(f"there is no file or backup at {path!r}")
    if _is_database(os.path.realpath(path)):
        raise InvalidInputError(f"{path!r} is a database, not an export: open it, or export it")
    with open(path, "rb") as file:
        if file.seekable():
            yield file
        else:
            with spooled(file) as copy:
                yield copy


@contextmanager
def spooled(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A copy, so that no lock on the store is held while a slow pipe is read."""
    if not isinstance(stream.read(0), bytes):
        raise InvalidInputError("the stream must be binary: open it with 'rb'")
    with tempfile.SpooledTemporaryFile(1 << 22) as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def _is_database(path: str) -> bool:
    # Names first: closing a file that SQLite has open would drop this process's locks on it.
    for ending in _BESIDE_A_DATABASE:
        is_beside = path.endswith(ending) and os.path.isfile(path.removesuffix(ending))
        if is_beside or os.path.exists(path + ending):
            return True
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(16) == b"SQLite format 3\0"
