"""The files in a ZIP or gzip archive. Nothing is ever unpacked under a name that it gives."""

import gzip
import io
import shutil
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO, Any

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import import_limits, walking
from zenbrain_core.exchange.importing.sources import Source

SUFFIXES = (".zip", ".gz")

_ZIP, _GZIP = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b"
_BLOCK = 1 << 20
_IN_MEMORY = 32 * import_limits.MEGABYTE
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError),
    *(ValueError, OverflowError, NotImplementedError),
)
_OFFICE = frozenset(["[Content_Types].xml", "mimetype"])


class LimitError(InvalidInputError):
    """It ends the reading of the outermost archive."""


class UnpackBudget:
    """What is left of the limits for an archive and all those within it."""

    def __init__(self, packed: int) -> None:
        self._most, self._bytes, self._files = import_limits.unpacked_bytes(packed), 0, 0

    def spend(self, size: int, files: int = 0) -> None:
        self._bytes, self._files = self._bytes + size, self._files + files
        if self._files > import_limits.ARCHIVE_FILES:
            raise LimitError(f"it holds more than {import_limits.ARCHIVE_FILES:,} files, the limit")
        if self._bytes > self._most:
            raise LimitError(
                f"it unpacks to more than {self._most // import_limits.MEGABYTE:,} MB, the limit "
                "for an archive of its size: if you trust it, unpack it and import the folder"
            )


def is_archive(source: Source) -> bool:
    with source.open() as stream:
        return source.suffix != ".docx" and stream.read(4).startswith((*_ZIP, _GZIP))


def is_gzip(source: Source) -> bool:
    with source.open() as stream:
        return stream.read(2) == _GZIP


@contextmanager
def opened(source: Source, budget: UnpackBudget, depth: int) -> Iterator[list[Source] | None]:
    """Its files by their names within it, or None for a Word document, which is a ZIP too.

    The caller spends a file's size before reading it. No more than that can be read from it.
    """
    if depth >= import_limits.ARCHIVE_DEPTH:
        raise LimitError(f"its archives are nested more than {import_limits.ARCHIVE_DEPTH} deep")
    if is_gzip(source):
        yield [_gunzipped(source, budget)]
        return
    with ExitStack() as stack:
        stream = stack.enter_context(source.open())
        if depth:  # a ZIP is read from its end, and seeking in a packed file is slow
            packed, stream = stream, stack.enter_context(tempfile.SpooledTemporaryFile(_IN_MEMORY))
            shutil.copyfileobj(packed, stream)
        with _clear_errors():
            archive = stack.enter_context(zipfile.ZipFile(stream))
        yield _members(archive, source, budget)


def _gunzipped(source: Source, budget: UnpackBudget) -> Source:
    """Its size is measured, as gzip states none that can be believed."""

    def reopen(stack: ExitStack) -> io.BufferedIOBase:
        packed = stack.enter_context(source.open())
        return stack.enter_context(gzip.GzipFile(fileobj=packed, mode="rb"))

    size = 0
    with _Unpacking.buffered(reopen) as unpacked:
        while block := unpacked.read(_BLOCK):
            size += len(block)
            budget.spend(len(block))
    budget.spend(-size)  # the caller spends it
    name = source.name[:-3] if source.suffix == ".gz" else source.name
    return Source(name, size, partial(_Unpacking.buffered, reopen), None, source.encoding)


def _members(archive: zipfile.ZipFile, source: Source, budget: UnpackBudget) -> list[Source] | None:
    names = archive.namelist()
    budget.spend(0, len(names))
    if "word/document.xml" in names:
        return None
    if not _OFFICE.isdisjoint(names):
        raise InvalidInputError("it is a workbook, slides or a book: save it as CSV, PDF or text")
    members = []
    for entry in archive.infolist():
        path = entry.filename.replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".", "..")]
        is_link = entry.external_attr >> 28 == 0xA
        if parts and not (path.endswith("/") or is_link) and all(map(walking.is_wanted, parts)):
            if entry.flag_bits & 0x41:
                raise InvalidInputError("it is encrypted: unpack it, and import the folder")
            opener = partial(_Unpacking.buffered, partial(_open_member, archive, entry))
            members.append(Source("/".join(parts), entry.file_size, opener, None, source.encoding))
    return sorted(members, key=lambda member: member.name)


def _open_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, stack: ExitStack) -> Any:
    # zipfile puts no bound on what one read of the other methods unpacks to.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InvalidInputError("it is not packed with Deflate: unpack it, and import the folder")
    return stack.enter_context(archive.open(entry))


class _Unpacking(io.RawIOBase):
    """A packed file whose damage shows as `InvalidInputError`, whoever reads it."""

    def __init__(self, reopen: Callable[[ExitStack], io.BufferedIOBase]) -> None:
        self._stack = ExitStack()
        with _clear_errors():
            self._stream = reopen(self._stack)

    @classmethod
    def buffered(cls, reopen: Callable[[ExitStack], io.BufferedIOBase]) -> IO[bytes]:
        return io.BufferedReader(cls(reopen), 1 << 16)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _clear_errors():
            return self._stream.readinto(buffer)

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with _clear_errors():
            return self._stream.seek(offset, whence)

    def close(self) -> None:
        self._stack.close()
        super().close()


@contextmanager
def _clear_errors() -> Iterator[None]:
    try:
        yield
    except InvalidInputError:
        raise
    except _DAMAGE as error:
        raise InvalidInputError(
            f"the archive is damaged or incomplete ({error}): download it again"
        ) from error
