"""A file's bytes as text."""

import codecs
import io
from typing import NamedTuple

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange import limits
from zenbrain_core.exchange.items import Note
from zenbrain_core.exchange.sources import Source

_BLOCK = 1 << 20
_FALLBACK = "cp1252"
# UTF-32's mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


class Text(NamedTuple):
    """A source that is known to decode, and what the user should be told of how."""

    source: Source
    encoding: str
    notes: tuple[Note, ...]

    def open(self) -> io.TextIOWrapper:
        """Every kind of line ending reads as a line feed."""
        return io.TextIOWrapper(self.source.open(), self.encoding)

    def read(self) -> str:
        limits.check_text_size(self.source.size)
        with self.open() as stream:
            return stream.read()


def text_of(source: Source) -> Text:
    """Reads the source through once, so that nothing is imported from a file that then fails."""
    with source.open() as stream:
        declared = source.encoding or declared_encoding(stream.read(4096))
    if (failure := _failure(source, declared or "utf-8")) is None:
        return Text(source, declared or "utf-8", ())
    if declared is None and _failure(source, _FALLBACK) is None:
        note = "it is not UTF-8, so it was read as Windows-1252; if that is wrong, give --encoding"
        return Text(source, _FALLBACK, (Note(note),))
    raise InvalidInputError(f"{failure}; name its encoding with --encoding")


def declared_encoding(head: bytes) -> str | None:
    """By its byte-order mark, or by the zeros that UTF-16 puts beside Latin letters."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _failure(source: Source, encoding: str) -> str | None:
    decoder, done = codecs.getincrementaldecoder(encoding)(), 0
    with source.open() as stream:
        try:
            while block := stream.read(_BLOCK):
                decoder.decode(block)
                done += len(block)
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            return f"it is not {encoding} text, near byte {done + getattr(error, 'start', 0):,}"
    return None
