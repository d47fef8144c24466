"""A file's bytes as text."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import import_limits
from zenbrain_core.exchange.importing.items import Note
from zenbrain_core.exchange.importing.sources import Source

_BLOCK = 1 << 20
_KEEP_BYTES = "surrogateescape"
_STRAY = "[\udc80-\udcff]"  # a byte that is not UTF-8, as `_KEEP_BYTES` reads it
# Windows-1252 is valid UTF-8 only by chance, as in "groß“", and then never gives one of these.
_SURELY_UTF8 = "[\xa0-\xff\u2000-\u20ff\U0001f000-\U0001faff]"
# Western text has its accents one or two at a time. Its quotes, dashes and spaces don't count.
_LETTER = "[^\0-\x7f\udc84\udc85\udc91-\udc97\udca0\udcab\udcbb]"
_ACCENT, _OTHER_SCRIPT = f"[a-z]{_LETTER}[a-z]", f"{_LETTER}{{4}}"
# UTF-32's mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


class DecodedFile(NamedTuple):
    """A source that is known to decode, and what the user should be told of how."""

    source: Source
    encoding: str
    notes: tuple[Note, ...]
    errors: str = "strict"

    def open(self) -> io.TextIOWrapper:
        """Every kind of line ending reads as a line feed."""
        return io.TextIOWrapper(self.source.open(), self.encoding, self.errors)

    def read(self) -> str:
        import_limits.check_text_size(self.source.size)
        with self.open() as stream:
            return stream.read()


def text_of(source: Source, *, by_record: bool = False) -> DecodedFile:
    """Reads the source through once, so that nothing is imported from a file that then fails.

    With `by_record`, a stray byte in UTF-8 is read as half a surrogate pair. The importer refuses
    the record that has one, and the rest goes in.
    """
    with source.open() as stream:
        head = stream.read(4096)
    marked = head.startswith(tuple(_MARKS))
    declared = (not marked and source.encoding) or declared_encoding(head)
    encoding = declared or "utf-8"
    if (failure := _failure(source, encoding)) is None:
        return DecodedFile(source, encoding, ())
    if encoding.startswith("utf-8"):
        likely = "utf-8" if declared else _likely_encoding(source)
        if likely == "utf-8" and by_record:
            return DecodedFile(source, encoding, (), _KEEP_BYTES)
        if likely == "utf-8":
            raise InvalidInputError(f"{failure}: mend it there, or give --encoding")
        if likely and _failure(source, likely) is None:
            note = "it is not UTF-8, so it was read as Windows-1252"
            return DecodedFile(
                source, likely, (Note(f"{note}; if that is wrong, give --encoding"),)
            )
    raise InvalidInputError(f"{failure}; name its encoding with --encoding")


def codec(name: str) -> str:
    """The encoding that a user names, as a `Source` takes it."""
    try:
        b" ".decode(inputs.label(name, "encoding"), "ignore")  # refuses codecs such as "zip" too
    except (LookupError, UnicodeError) as error:
        raise InvalidInputError(f"unknown encoding {name!r}: use one such as cp1251") from error
    found = codecs.lookup(name).name
    return "utf-8-sig" if found == "utf-8" else found


def check_whole(text: str) -> None:
    """Refuses a record, of a text read `by_record`, that has a stray byte."""
    if found := re.search(_STRAY, text):
        raise InvalidInputError(f"it has the byte {ord(found[0]) & 0xFF:#x}, which is not UTF-8")


def declared_encoding(head: bytes) -> str | None:
    """By its byte-order mark, or by the zeros that UTF-16 puts beside Latin letters."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    is_big, is_little = (head[at::2].count(0) > max(len(head[at::2]) / 2, 1) for at in (0, 1))
    return None if is_big == is_little else "utf-16-be" if is_big else "utf-16-le"


def _likely_encoding(source: Source) -> str | None:
    """Of a file that is not valid UTF-8: that with stray bytes, Windows-1252, or neither."""
    valid = stray = sure = accents = foreign = 0
    for text in _blocks(source, "utf-8", _KEEP_BYTES):
        valid += len(re.findall("[^\0-\x7f\udc80-\udcff]", text))
        stray += len(re.findall(_STRAY, text))
        sure += len(re.findall(_SURELY_UTF8, text))
        accents += len(re.findall(_ACCENT, text))
        foreign += len(re.findall(_OTHER_SCRIPT, text))
    if valid > stray:
        return "utf-8"
    return None if foreign > accents else "utf-8" if sure else "cp1252"


def _blocks(source: Source, encoding: str, errors: str = "strict") -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    with source.open() as stream:
        while block := stream.read(_BLOCK):
            yield decoder.decode(block)
    yield decoder.decode(b"", final=True)


def _failure(source: Source, encoding: str) -> str | None:
    line = 1
    try:
        for text in _blocks(source, encoding):
            line += text.count("\n")
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        return f"line {line:,} is not {encoding.removesuffix('-sig')} text"
    return None
