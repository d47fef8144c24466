"""A file to import, wherever it lies: on disk, in an archive or in memory."""

import io
from collections.abc import Callable
from typing import IO, NamedTuple


class Source(NamedTuple):
    name: str  # as the user knows it, with forward slashes: "docs/setup.md"
    size: int
    open: Callable[[], IO[bytes]]  # may be called again, for another pass
    path: str | None = None  # absolute, if it is a file on disk
    encoding: str | None = None  # if the user named one

    @property
    def file_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        """In lower case, with its dot; ".cursorrules" is its own."""
        _, dot, ending = self.file_name.rpartition(".")
        return dot and f".{ending.lower()}"


def in_memory(name: str, data: bytes, encoding: str | None = None) -> Source:
    return Source(name, len(data), lambda: io.BytesIO(data), None, encoding)
