"""The files that a path stands for: itself, or those in a folder."""

import os
import stat
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import import_limits
from zenbrain_core.exchange.importing.sources import Source, in_memory

_PRUNED = frozenset(["node_modules", "__pycache__", "site-packages", "__MACOSX"])
_HIDDEN_BUT_WANTED = frozenset([".cursor", ".cursorrules", ".claude"])


def file(path: str, name: str, encoding: str | None) -> Source:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):  # a pipe can be read only once
            with _opened(path) as stream:
                return read_whole(stream, name, encoding)
    except OSError as error:
        raise InvalidInputError(f"it can't be read: {error.strerror}") from error
    return Source(name, status.st_size, partial(_opened, path), os.path.abspath(path), encoding)


def read_whole(stream: IO[bytes], name: str, encoding: str | None) -> Source:
    data = stream.read(import_limits.TEXT_BYTES + 1)
    if isinstance(data, str):
        raise InvalidInputError("open the file in binary mode")
    import_limits.check_text_size(len(data))
    return in_memory(name, data, encoding)


def in_folder(folder: str, on_error: Callable[[OSError], None]) -> Iterator[tuple[str, str]]:
    """The path and name of each regular file, in order. Links to folders are not followed."""
    for parent, folders, files in os.walk(folder, onerror=on_error):
        folders[:] = sorted(filter(is_wanted, folders))
        for path in (os.path.join(parent, name) for name in sorted(filter(is_wanted, files))):
            if os.path.isfile(path):
                yield path, printable(os.path.relpath(path, folder).replace(os.sep, "/"))


def is_wanted(name: str) -> bool:
    return name in _HIDDEN_BUT_WANTED or not (name.startswith(".") or name in _PRUNED)


def printable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _opened(path: str) -> IO[bytes]:
    try:
        return open(path, "rb")
    except OSError as error:
        raise InvalidInputError(f"it can't be read: {error.strerror}") from error
