"""Places for the map: texts that are near in meaning lie near each other.

This is t-SNE (van der Maaten and Hinton, 2008) on the built-in vectors. It starts from their
principal components, or from the last map, so the same memories keep their places.
"""

import functools
import zlib
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from zenbrain_core import meaning_vector

Matrix = NDArray[np.float32]
DIMENSIONS = 128
TEMPERATURE = 0.1  # of cosine: how sharply a text prefers its nearest neighbours
ROUNDS, LATER_ROUNDS, SPACING_ROUNDS = 120, 40, 8


class MapLayout:
    def __init__(self) -> None:
        self._raw: dict[str, Matrix] = {}
        self._texts: list[str] = []
        self._places: Matrix = np.zeros((0, 2), np.float32)

    def places(self, texts: Sequence[str]) -> Matrix:
        """A row of x and y for each text, from 0 to 1."""
        if list(texts) != self._texts:
            raw = _embedded(texts, self._raw) if texts else self._places[:0]
            self._texts, self._raw = list(texts), dict(zip(texts, raw, strict=True))
            self._places = _spaced(raw) if texts else raw
        return self._places


def _embedded(texts: Sequence[str], earlier: Mapping[str, Matrix]) -> Matrix:
    vectors, count = np.array([_vector(text) for text in texts]), len(texts)
    if count < 2:
        return np.zeros((count, 2), np.float32)
    cosines = vectors @ vectors.T
    wanted = np.exp(cosines / TEMPERATURE)
    np.fill_diagonal(wanted, 0)
    wanted /= wanted.sum(axis=1, keepdims=True)
    wanted = (wanted + wanted.T) / (2 * count)

    known = [row for row, text in enumerate(texts) if text in earlier]
    is_fresh = len(known) < 0.8 * count
    if is_fresh:
        centred = vectors - vectors.mean(axis=0)
        places = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -2:]
    else:  # a known text is its own nearest
        places = np.array([earlier[texts[known[one]]] for one in cosines[:, known].argmax(axis=1)])
    places = (places + 0.01 * _spiral(count)).astype(np.float32)

    speed = np.zeros_like(places)
    for turn in range(ROUNDS if is_fresh else LATER_ROUNDS):
        nearness = 1 / (1 + _squared_distances(places))
        np.fill_diagonal(nearness, 0)
        pull = 3 if is_fresh and turn < ROUNDS // 4 else 1
        forces = (pull * wanted - nearness / nearness.sum()) * nearness
        gradient = forces.sum(axis=1, keepdims=True) * places - forces @ places
        speed = 0.8 * speed - 0.5 * count * gradient
        places += speed
    return np.asarray(places, np.float32)


def _spaced(raw: Matrix) -> Matrix:
    """Fill the unit square, and push apart the dots that would hide each other."""
    places, gap = _filled(raw) + 1e-3 * _spiral(len(raw)), min(0.2, 0.6 / len(raw) ** 0.5)
    for _ in range(SPACING_ROUNDS):
        distances = np.sqrt(_squared_distances(places)) + 1e-4
        push = np.maximum(gap - distances, 0) / distances
        np.fill_diagonal(push, 0)
        crowd = np.sqrt(1 + (push > 0).sum(axis=1, keepdims=True))
        places = places + (push.sum(axis=1, keepdims=True) * places - push @ places) / (2 * crowd)
    return _filled(places)


def _filled(places: Matrix) -> Matrix:
    low, high = places.min(axis=0), places.max(axis=0)
    return np.asarray(0.5 + (places - (low + high) / 2) / np.maximum(high - low, 1e-6), np.float32)


def _squared_distances(places: Matrix) -> Matrix:
    x, y = places[:, :1], places[:, 1:]
    return np.asarray((x - x.T) ** 2 + (y - y.T) ** 2)


def _spiral(count: int) -> Matrix:
    """Small offsets that all differ, so that equal texts can part."""
    angles = 2.4 * np.arange(count)
    return np.stack([np.cos(angles), np.sin(angles)], axis=1).astype(np.float32)


@functools.lru_cache(maxsize=2048)
def _vector(text: str) -> Matrix:
    """A text that isn't English has no built-in vector, so shared words decide its place."""
    if vector := meaning_vector(text):
        return np.array(vector, np.float32)
    buckets = [zlib.crc32(word.encode()) % DIMENSIONS for word in text.casefold().split()]
    counts = np.bincount(buckets, minlength=DIMENSIONS).astype(np.float32)
    return counts / np.float32(max(np.sqrt(counts @ counts), 1))
