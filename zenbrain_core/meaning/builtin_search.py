"""Searches the stored built-in vectors: by the index of their signs, then exactly."""

from collections.abc import Collection, Sequence
from operator import sub

from zenbrain_core.engine.operation import Operation
from zenbrain_core.meaning import builtin
from zenbrain_core.meaning.builtin import LENGTH, ZERO, Vector
from zenbrain_core.meaning.similarities import BEST_PASSAGE, SAMPLE, TYPICAL_SHARE
from zenbrain_core.meaning.table import DIMENSIONS
from zenbrain_core.storage import bitmaps, facets

_SIGNS_READ = 48  # the query's largest dimensions
_SPARE = 64  # signs only hint at the cosine, so this many more are compared exactly
_EACH = range(DIMENSIONS)


class BuiltinSimilarities:
    def __init__(self, op: Operation, query: Vector, visible: int) -> None:
        self._op, self._query, self._visible = op, query, visible
        self._stored: dict[int, bytes] = {}
        self._scores: dict[int, float] = {}
        self._tally: bitmaps.Tally | None = None
        mean, self._typical = op.index.remembered(("typical", visible), self._typical_part)
        self._point = tuple(map(sub, query, mean))

    def worth(self, trust: float) -> float:
        return 0.45

    def nearest(self, among: int, count: int) -> list[int]:
        long = among & self._op.index.read_one(facets.SEVERAL_PASSAGES)
        # The signs of a long text say little about its passages, so these compete apart.
        return self._best(among ^ long, count + _SPARE) + self._best(long, count + _SPARE // 2)

    def scores(self, seqs: Collection[int]) -> dict[int, float]:
        fresh = self._vectors([seq for seq in seqs if seq not in self._scores])
        for seq, whole, best in _products(self._point, fresh):
            self._scores[seq] = whole + BEST_PASSAGE * (best - whole) + self._typical
        return {seq: self._scores[seq] for seq in seqs if seq in self._scores}

    def plain(self, seqs: Collection[int]) -> dict[int, float]:
        return {seq: best for seq, _, best in _products(self._query, self._vectors(seqs))}

    def _typical_part(self) -> tuple[list[int], float]:
        """The share of a sample's mean that a query loses, and what the mean would lose by it."""
        sample = self._vectors(bitmaps.sample(self._visible, SAMPLE)).values()
        wholes = b"".join(vectors[:DIMENSIONS] for vectors in sample)
        count = len(sample)
        mean = [sum(wholes[at::DIMENSIONS]) / count - ZERO if count else 0 for at in _EACH]
        share = TYPICAL_SHARE * count / SAMPLE
        typical = share * sum(part * part for part in mean) / LENGTH**2
        return [round(share * part) for part in mean], typical

    def _best(self, among: int, count: int) -> list[int]:
        if among.bit_count() <= count:
            return bitmaps.members(among)
        if self._tally is None:
            sizes = [abs(part - ZERO) for part in self._point]
            largest = sorted(_EACH, key=sizes.__getitem__)[-_SIGNS_READ:]
            sets = self._op.index.read(facets.SIGNS[at] for at in largest).values()
            self._tally = bitmaps.Tally.counting(
                members if self._point[at] > ZERO else members ^ self._visible
                for at, members in zip(largest, sets, strict=True)
            )
        return self._tally.best(among, count)

    def _vectors(self, seqs: Collection[int]) -> dict[int, bytes]:
        if missing := [seq for seq in seqs if seq not in self._stored]:
            rows = self._op.meanings.of(missing)
            self._stored |= {seq: builtin.decode(rows.get(seq, b"")) for seq in missing}
        return {seq: vectors for seq in seqs if (vectors := self._stored[seq])}


def _products(point: Sequence[int], stored: dict[int, bytes]) -> list[tuple[int, float, float]]:
    """Each memory's seq, with the product for its whole text and the best for any passage."""
    products = builtin.Products(point)
    wholes = products.each([vectors[:DIMENSIONS] for vectors in stored.values()])
    return [
        (seq, whole, whole if len(vectors) == DIMENSIONS else max(products.each(_split(vectors))))
        for (seq, vectors), whole in zip(stored.items(), wholes, strict=True)
    ]


def _split(vectors: bytes) -> list[Vector]:
    return [vectors[at : at + DIMENSIONS] for at in range(0, len(vectors), DIMENSIONS)]
