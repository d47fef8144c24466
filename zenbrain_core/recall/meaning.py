"""Recall by meaning: the cosine of the query's embedding and each memory's."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from zenbrain_core.layers.operation import Operation
from zenbrain_core.recall.candidates import Pool


class Similarities(Protocol):
    """One query's cosines."""

    def nearest(self, among: int, count: int, floor: float) -> list[int]: ...

    def of(self, seqs: list[int]) -> Mapping[int, float]: ...


class Meaning(NamedTuple):
    similarities: Similarities

    def nearest(self, op: Operation, allowed: int, count: int) -> list[int]:
        return self.similarities.nearest(allowed, count, op.config.ranking.min_similarity)

    def score(self, op: Operation, pool: Pool) -> None:
        """A cosine of 1 is worth the signal's weight times the best score by words."""
        ranking = op.config.ranking
        scale = ranking.meaning * max(1.0, *(candidate.score for candidate in pool.values()))
        for seq, cosine in self.similarities.of(list(pool)).items():
            if cosine > ranking.min_similarity:
                excess = (cosine - ranking.min_similarity) / (1 - ranking.min_similarity)
                pool[seq].add("meaning", scale * excess)
