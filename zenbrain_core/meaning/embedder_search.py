"""Searches an embedder's vectors: in the database's own index, or in a NumPy matrix."""

import threading
from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray

from zenbrain_core.engine.operation import Operation
from zenbrain_core.meaning.similarities import SAMPLE, TYPICAL_SHARE
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.protocol import DamageError

Matrix = NDArray[np.float32]
Nearest = Callable[[int, int], list[int]]
"""From a set of embedded memories and a count to the closest of them."""

_SPARE = 16  # as `scores` may change their order


class EmbedderSimilarities:
    """`chance` is the embedder's usual cosine for unrelated texts, which becomes 0."""

    worth = 1.0  # a model reads whole sentences, and is right more often than the table

    def __init__(
        self, op: Operation, query: Matrix, visible: int, chance: float, nearest: Nearest
    ) -> None:
        self._op, self._query, self._chance, self._nearest = op, query, chance, nearest
        self._embedded = op.index.read_one(facets.EMBEDDED)
        self._stored: dict[int, Matrix] = {}
        sample = list(self._vectors(bitmaps.sample(visible & self._embedded, SAMPLE)).values())
        mean = np.sum([0 * query, *sample], axis=0) / max(1, len(sample))
        self._typical = TYPICAL_SHARE * len(sample) / SAMPLE * mean
        self._usual = float(self._typical @ mean)

    def nearest(self, among: int, count: int) -> list[int]:
        return self._nearest(among & self._embedded, count + _SPARE)

    def scores(self, seqs: Collection[int]) -> dict[int, float]:
        return self._calibrated(seqs, lambda vector: self._usual - float(vector @ self._typical))

    def plain(self, seqs: Collection[int]) -> dict[int, float]:
        return self._calibrated(seqs, lambda vector: 0.0)

    def _calibrated(
        self, seqs: Collection[int], correction: Callable[[Matrix], float]
    ) -> dict[int, float]:
        found, least = {}, self._op.config.ranking.min_similarity
        for seq, vector in self._vectors(seqs).items():
            cosine = float(vector @ self._query)
            above = cosine + correction(vector) - self._chance if cosine > least else 0.0
            found[seq] = above / (1 - self._chance)
        return found

    def _vectors(self, seqs: Collection[int]) -> dict[int, Matrix]:
        for seq, vector in self._op.vectors.of(set(seqs) - self._stored.keys()).items():
            if type(vector) is not bytes or len(vector) != self._query.nbytes:
                raise DamageError.bad("vectors")
            self._stored[seq] = np.frombuffer(vector, "<f4")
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
