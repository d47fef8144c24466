"""Searches an embedder's vectors: in the database's own index, or in a NumPy matrix."""

import threading
from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray

from zenbrain_core.engine.operation import Operation
from zenbrain_core.meaning.similarities import BEST_PASSAGE, SAMPLE, TYPICAL_SHARE
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.protocol import DamageError
from zenbrain_core.storage.records import holds_vectors

Matrix = NDArray[np.float32]
Nearest = Callable[[int, int], list[int]]
"""From a set of embedded memories and a count to the closest of them."""

_SPARE = 32  # as passages and `scores` may change their order


class EmbedderSimilarities:
    """`chance` is the embedder's usual cosine for unrelated texts, which becomes 0."""

    def __init__(
        self, op: Operation, query: Matrix, visible: int, chance: float, nearest: Nearest
    ) -> None:
        self._op, self._query, self._chance, self._nearest = op, query, chance, nearest
        self._embedded = op.index.read_one(facets.EMBEDDED)
        self._stored: dict[int, Matrix] = {}
        sampled = self._vectors(bitmaps.sample(visible & self._embedded, SAMPLE))
        sample = [vectors[0] for vectors in sampled.values()]
        mean = np.sum([0 * query, *sample], axis=0) / max(1, len(sample))
        self._typical = TYPICAL_SHARE * len(sample) / SAMPLE * mean
        self._usual = float(self._typical @ mean)

    def worth(self, trust: float) -> float:
        """A model reads whole sentences, so where words fail it counts for more than the table."""
        return 5 - 4.5 * trust

    def nearest(self, among: int, count: int) -> list[int]:
        return self._nearest(among & self._embedded, count + _SPARE)

    def scores(self, seqs: Collection[int]) -> dict[int, float]:
        found = {}
        for seq, vectors in self._vectors(seqs).items():
            products = vectors @ (self._query - self._typical)
            score = products[0] + BEST_PASSAGE * (products.max() - products[0]) + self._usual
            found[seq] = self._calibrated(float(score), vectors)
        return found

    def plain(self, seqs: Collection[int]) -> dict[int, float]:
        return {
            seq: self._calibrated(float(np.max(vectors @ self._query)), vectors)
            for seq, vectors in self._vectors(seqs).items()
        }

    def _calibrated(self, score: float, vectors: Matrix) -> float:
        if np.max(vectors @ self._query) <= self._op.config.ranking.min_similarity:
            return 0.0
        return (score - self._chance) / (1 - self._chance)

    def _vectors(self, seqs: Collection[int]) -> dict[int, Matrix]:
        """For each memory, a row for its whole text, and one for each passage if it has several."""
        for seq, stored in self._op.vectors.of(set(seqs) - self._stored.keys()).items():
            if type(stored) is not bytes or not holds_vectors(stored, len(self._query)):
                raise DamageError.bad("vectors")
            self._stored[seq] = np.frombuffer(stored, "<f4").reshape(-1, len(self._query))
        return {seq: self._stored[seq] for seq in seqs if seq in self._stored}


class VectorMatrix:
    """A namespace's vectors in memory, by seq. It keeps the row of a text that has since gone."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._rows: Matrix = np.zeros((0, 0), np.float32)
        self._loaded = -1

    def nearest_to(self, op: Operation, query: Matrix) -> Nearest:
        with self._lock:
            while rows := op.vectors.after(self._loaded):
                numbers, seqs, blobs = zip(*rows, strict=True)
                self._make_room(op.state.get("memories", 0), len(query))
                vectors = np.frombuffer(b"".join(blobs), "<f4").reshape(len(rows), -1)
                self._rows[list(seqs)] = vectors
                self._loaded = numbers[-1]
            self._make_room(0, len(query))
            cosines = self._rows @ query

        def nearest(among: int, count: int) -> list[int]:
            data = np.frombuffer(bitmaps.to_bytes(among) or b"\0", np.uint8)
            seqs = np.flatnonzero(np.unpackbits(data, count=len(cosines), bitorder="little"))
            return [int(seq) for seq in seqs[np.argsort(-cosines[seqs], kind="stable")[:count]]]

        return nearest

    def _make_room(self, rows: int, dimensions: int) -> None:
        if not self._rows.size or len(self._rows) < rows:
            grown = np.zeros((rows + rows // 4 + 1, dimensions), np.float32)
            if self._rows.size:
                grown[: len(self._rows)] = self._rows
            self._rows = grown
