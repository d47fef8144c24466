"""A linear classifier of short texts, on their built-in vector and their words and grammar.

`build/classifiers` trains one. Its file is a line of JSON and then a row of weights for each input,
with one byte for each label. A row is read into the lanes of one integer, as in `builtin`.
"""

import json
import math
import os
import re
import struct
from binascii import crc32
from collections.abc import Iterable
from functools import cache, cached_property
from operator import mul

from zenbrain_core.errors import StorageError
from zenbrain_core.meaning import builtin
from zenbrain_core.meaning.table import DIMENSIONS
from zenbrain_core.text.tokens import fold_text
from zenbrain_core.text.words import ENGLISH_STOP, GERMAN_STOP

BUCKETS = 1 << 14  # surface features are hashed into so many rows
ZERO = 128  # the byte of a weight of 0
_READ = 600  # characters

Chances = dict[str, float]


def path_of(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), f"{name}.bin")


def words_of(text: str) -> list[str]:
    plain = re.sub(r"\d+", "0", re.sub("['’]", "", fold_text(text[:_READ])))
    return re.findall(r"\w+|[?:]", plain)


def surface_features(text: str, cues: Iterable[str] = ()) -> set[int]:
    """Its words, and its grammar: runs of function words, with blanks for the others.

    Cues are further features, which one classifier has of its own.
    """
    words = words_of(text)
    shapes = ["^", *map(_shape, words), "$"]
    features = [
        "bias",
        *cues,
        f"length {len(words).bit_length()}",
        *(f"opens {word}" for word in words[:1]),
        *(f"ends {word}" for word in words[-1:]),
        *words,
        *(f"{word[:4]}-" for word in words if len(word) > 4),
        *(
            " ".join(shapes[at : at + size])
            for size in (2, 3)
            for at in range(len(shapes) - size + 1)
        ),
    ]
    return {crc32(feature.encode(errors="replace")) % BUCKETS for feature in features}


def _shape(word: str) -> str:
    if word in function_words():
        return word
    return "_" + next((ending for ending in ("ed", "ing", "ly", "s") if word.endswith(ending)), "")


@cache
def function_words() -> set[str]:
    return {word.replace("'", "") for word in ENGLISH_STOP | GERMAN_STOP} | {"0", "?", ":"}


def meaning_features(text: str) -> list[int]:
    vector = builtin.vector(text[:_READ])
    return [0] * DIMENSIONS if vector is None else [byte - builtin.ZERO for byte in vector]


class Classifier:
    """It answers several questions at once, each of which has its own labels."""

    def __init__(self, name: str) -> None:
        try:
            with open(path_of(name), "rb") as file:
                header, self._weights = json.loads(file.readline()), file.read()
        except (OSError, ValueError) as error:
            raise StorageError(f"can't read {path_of(name)}: reinstall zenbrain-core") from error
        self._labels: list[list[str]] = header["labels"]
        self._surface_scale, self._meaning_scale = header["scales"]
        self._lanes = struct.Struct(f"<{sum(map(len, self._labels))}i")
        self._ones = int.from_bytes(b"\1\0\0\0" * (self._lanes.size // 4), "little")

    def chances(self, text: str, cues: Iterable[str] = ()) -> list[Chances]:
        """For each question, the chance of each label. They sum to 1."""
        features = surface_features(text, cues)
        surface = self._unpacked(sum(self._row(DIMENSIONS + one) for one in features))
        meaning = self._unpacked(sum(map(mul, meaning_features(text), self._meaning_rows)))
        scale = self._surface_scale / math.sqrt(len(features))
        odds = (
            math.exp(scale * by_surface + self._meaning_scale * by_meaning)
            for by_surface, by_meaning in zip(surface, meaning, strict=True)
        )
        return [_shares(dict(zip(labels, odds, strict=False))) for labels in self._labels]

    @cached_property
    def _meaning_rows(self) -> list[int]:
        return list(map(self._row, range(DIMENSIONS)))

    def _row(self, number: int) -> int:
        width = self._lanes.size // 4
        row = self._weights[number * width : (number + 1) * width]
        return (
            int.from_bytes(row.decode("latin-1").encode("utf-32-le"), "little") - ZERO * self._ones
        )

    def _unpacked(self, total: int) -> tuple[int, ...]:
        signs = self._ones << 31
        return self._lanes.unpack(((total + signs) ^ signs).to_bytes(self._lanes.size, "little"))


def _shares(odds: Chances) -> Chances:
    total = sum(odds.values())
    return {label: one / total for label, one in odds.items()}
