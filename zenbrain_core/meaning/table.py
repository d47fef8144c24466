"""The file of word vectors that ships in the wheel. `build/meaning_table` makes it.

After the header come an index of buckets, the buckets' words, and one row for each word. A word's
bucket follows from its checksum, so a look-up parses a few words rather than the vocabulary.
"""

import os
import struct
from binascii import crc32
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from zenbrain_core.errors import StorageError

Row = TypeVar("Row")

PATH = os.path.join(os.path.dirname(__file__), "table.bin")
DIMENSIONS = 128
BUCKETS = 2048
HEADER = struct.Struct("<4sII")  # the mark, where the rows start, and the file's size
BUCKET = struct.Struct("<IH")  # where its words start, and the number of its first row
MARK = b"ZBWV"
ROW_BYTES = 1 + DIMENSIONS // 2  # a scale, then four bits a dimension
CONTINUES = b"##"  # leads a piece from the middle or end of a word
_LONGEST_PIECE = 20


def bucket_of(word: bytes) -> int:
    return crc32(word) % BUCKETS


def row(word: bytes) -> bytes | None:
    data, rows = _contents()
    at = HEADER.size + BUCKET.size * bucket_of(word)
    start, first = BUCKET.unpack_from(data, at)
    found = data.find(b" %b " % word, start, BUCKET.unpack_from(data, at + BUCKET.size)[0] + 1)
    if found < 0:
        return None
    at = rows + ROW_BYTES * (first + data.count(b" ", start, found))
    return data[at : at + ROW_BYTES]


def pieces(word: bytes, look_up: Callable[[bytes], Row | None]) -> list[tuple[bytes, Row]]:
    """WordPiece (Wu et al., 2016): the longest known start, then the longest known piece after."""
    found: list[tuple[bytes, Row]] = []
    while word:
        for end in range(min(len(word), _LONGEST_PIECE), 0, -1):
            if (known := look_up((CONTINUES if found else b"") + word[:end])) is not None:
                found.append((word[:end], known))
                word = word[end:]
                break
        else:
            return []
    return found


@cache
def _contents() -> tuple[bytes, int]:
    try:
        with open(PATH, "rb") as file:
            data = file.read()
        mark, rows, size = HEADER.unpack_from(data)
        if (mark, size) != (MARK, len(data)):
            raise ValueError("it is damaged")
    except (OSError, ValueError, struct.error) as error:
        raise StorageError(f"can't read {PATH} ({error}): reinstall zenbrain-core") from error
    return data, rows
