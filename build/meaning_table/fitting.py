"""Fits one vector to each row, so that the sum over a text points where the teacher's does."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zenbrain_core.meaning import builtin, table

Matrix = NDArray[np.float32]

_PASSES = 6
_BATCH = 1024
_RATE = 1.0
_RARE = 0.001  # the a of a / (a + frequency), from Arora et al. (ICLR 2017)


def counts(texts: Sequence[str], entries: Sequence[str]) -> sparse.csr_matrix:
    """For each text, the rows that the reader will add up."""
    numbers = {entry.encode(): number for number, entry in enumerate(entries)}

    @cache
    def rows(word: bytes) -> list[int]:
        return [number for _, number in table.pieces(word, numbers.get)]

    found = [[at for word in set(builtin.words(text)) for at in rows(word)] for text in texts]
    starts = np.cumsum([0, *map(len, found)])
    columns = [at for some in found for at in sorted(some)]
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_matrix((ones, columns, starts), (len(texts), len(entries)))


def reduced(vectors: Matrix) -> Matrix:
    """The principal components, turned at random so that every dimension carries as much."""
    centred = vectors - vectors.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    turn, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(table.DIMENSIONS,) * 2))
    return _unit(centred @ (axes[:, -table.DIMENSIONS :] @ turn).astype(np.float32))


def fit(uses: sparse.csr_matrix, targets: Matrix) -> Matrix:
    """Cosine loss, with Adagrad by row. A row starts from the shortest texts that have it."""
    sizes = np.maximum(uses.getnnz(axis=1), 1)
    frequency = uses.getnnz(axis=0) / uses.nnz
    rows = _unit(uses.T @ (targets / sizes[:, None] ** 2).astype(np.float32))
    rows *= (_RARE / (_RARE + frequency))[:, None]
    squares, chance = np.full(len(rows), 1.0, np.float32), np.random.default_rng(0)
    for _ in range(_PASSES):
        for batch in np.array_split(chance.permutation(len(targets)), len(targets) // _BATCH + 1):
            some = uses[batch]
            used, columns = np.unique(some.indices, return_inverse=True)
            some = sparse.csr_matrix((some.data, columns, some.indptr), (len(batch), len(used)))
            sums = some @ rows[used]
            lengths = np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 0.1)
            cosines = (sums * targets[batch]).sum(axis=1, keepdims=True) / lengths
            gradient = some.T @ ((targets[batch] - cosines * sums / lengths) / lengths)
            squares[used] += (gradient**2).sum(axis=1)
            rows[used] += _RATE * gradient / np.sqrt(squares[used])[:, None]
    return rows


def mean_cosine(uses: sparse.csr_matrix, rows: Matrix, targets: Matrix) -> float:
    return float((_unit(uses @ rows) * targets).sum(axis=1).mean())


def _unit(vectors: Matrix) -> Matrix:
    lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return np.asarray(vectors / lengths, np.float32)
