"""A text's built-in vector: the sum of its distinct words' vectors, at a fixed length.

A word's vector lies in the 32-bit lanes of one integer, so that one addition adds all of its
dimensions, and every platform gets the same result. One more lane counts how English it is.
"""

import math
import re
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat

from zenbrain_core.meaning import passages, table
from zenbrain_core.meaning.table import DIMENSIONS
from zenbrain_core.text.tokens import fold_text
from zenbrain_core.text.words import ENGLISH_STOP, GERMAN_STOP

Vector = bytes
"""One byte for each dimension, which is its value plus `ZERO`."""

ZERO = 128
LENGTH = 127

_ORIGIN = bytes([ZERO] * DIMENSIONS)
_ONES = int.from_bytes(b"\1\0\0\0" * DIMENSIONS, "little")
_ENGLISH = 1 << 32 * DIMENSIONS
_ALL_LANES = _ENGLISH - 1
_SIGNS = _ONES << 31
_ROUNDED = _ONES * ((ZERO << 24) + (1 << 23))
_LANES = struct.Struct(f"<{DIMENSIONS}i")
_SIGNED = bytes(byte ^ ZERO for byte in range(256))  # as they are, they would spell words in a file
_NIBBLES = bytes.maketrans(b"0123456789abcdef", bytes(range(0, 32, 2)))
_WORDS_ONLY = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)
_LONGEST_WORD = 24  # anything longer is a key or a hash
_ENDINGS = (b"", b"s", b"es", b"d", b"ed", b"ing", b"ly")
# Model-labelled: common words of Spanish, French, Italian, Portuguese and Dutch.
_OTHER_LANGUAGES = """
    al che con cual cuando da dans de del della des di donde du een el elle em en es est esta et het
    ik il je la las le les lo los mi mijn moi mon muy nao ne niet nous para pas por pour que qui se
    sono su sur tu um uma un una une voor vous y yo
"""
_ALSO_ENGLISH = "am an bin die dir hat im man war"


def vector(text: str) -> Vector | None:
    """None for a text that isn't English: its words fall into pieces that would all look alike."""
    total = sum(map(_WORDS.__getitem__, set(words(text))), _SIGNS)
    if total < _ENGLISH:
        return None
    lanes = total & _ALL_LANES
    length = round(math.hypot(*_LANES.unpack((lanes ^ _SIGNS).to_bytes(_LANES.size, "little"))))
    scaled = (lanes - _SIGNS) * ((LENGTH << 24) // length) + _ROUNDED
    return scaled.to_bytes(_LANES.size, "little")[3::4]


def encode(text: str) -> bytes:
    """What is stored of a text: its vector, then those of its passages if it has several."""
    parts = [text]
    if len(text) > passages.SHORT:
        parts += [text[start:end] for start, end in passages.spans(text)]
    return b"".join(filter(None, map(vector, parts))).translate(_SIGNED)


def decode(stored: bytes) -> bytes:
    """The vectors that `encode` made, end to end."""
    return stored.translate(_SIGNED)


def cosine(one: Vector, other: Vector) -> float:
    """From 1 for the same meaning to about 0 for unrelated ones. It is exact to about 0.01."""
    return Products(one).each([other])[0]


class Products:
    """Dot products of vectors with a point on their scale. For a vector, these are cosines."""

    def __init__(self, point: Sequence[int]) -> None:
        self._point = tuple(map(float, point))
        self._squares = round(math.dist(self._point, _ORIGIN) ** 2) + LENGTH**2

    def each(self, vectors: Iterable[Vector]) -> list[float]:
        # Python has no quick dot product, but the distance gives it. Its square is a whole number.
        squares, scale = self._squares, 2 * LENGTH**2
        distances = map(math.dist, repeat(self._point), vectors)
        return [(squares - round(distance * distance)) / scale for distance in distances]


def words(text: str) -> list[bytes]:
    if not text.isascii():
        text = fold_text(re.sub(r"[^\w\u0300-\u036f]+", " ", text))
    return text.encode().translate(_WORDS_ONLY).split()


def _packed(word: bytes) -> int:
    if not word.isascii():
        return -_ENGLISH * len(word)
    if len(word) > _LONGEST_WORD:
        return 0
    pieces, total = table.pieces(word, table.row), 0
    for _, row in pieces:
        lanes = row[1:].hex().encode("utf-32-le").translate(_NIBBLES)
        total += (int.from_bytes(lanes, "little") - 15 * _ONES) * row[0]
    return total + _ENGLISH * _englishness(word, pieces[0][0])


def _englishness(word: bytes, first_piece: bytes) -> int:
    if not word.isalpha():
        return 0
    if word.decode() in _foreign_words():
        return -4
    if word.decode() in ENGLISH_STOP:
        return 1 if len(word) < 3 else 4
    if len(word) == 1:  # "C", "C++" and "C#" would be one word
        return 0
    ending = word[len(first_piece) :]
    return 2 if not ending or (ending in _ENDINGS and len(first_piece) > 3) else -2


@cache
def _foreign_words() -> frozenset[str]:
    return GERMAN_STOP.union(_OTHER_LANGUAGES.split()) - ENGLISH_STOP - {*_ALSO_ENGLISH.split()}


class _WordCache(dict[bytes, int]):
    def __missing__(self, word: bytes) -> int:
        packed = _packed(word)
        if len(self) >= 1 << 14:  # about 10 MB
            self.clear()
        if len(word) <= _LONGEST_WORD:
            self[word] = packed
        return packed


_WORDS = _WordCache()
