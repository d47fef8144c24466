"""Recall by meaning: the cosine of the query's embedding and each memory's."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from zenbrain_core.engine.operation import Operation
from zenbrain_core.recall.candidates import Pool
from zenbrain_core.recall.question import LONGEST
from zenbrain_core.recall.request import Request
from zenbrain_core.storage import facets
from zenbrain_core.text import analyser

_TURN_SHARE = 0.5  # a turn is a fragment, and its neighbours already say much of what it means


def to_embed(op: Operation, request: Request) -> str:
    """The query without speakers' names, which would draw it to every turn that greets them."""
    in_scope = op.index.read_any(map(facets.scope, request.scopes))

    def names_speaker(word: str) -> bool:
        terms = analyser.speaker_terms(word)
        return bool(terms and op.index.read_all(map(facets.speaker, terms)) & in_scope)

    words = request.query[:LONGEST].split()
    return " ".join([word for word in words if not names_speaker(word)] or words)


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
                share = 1.0 if pool[seq].record.session is None else _TURN_SHARE
                pool[seq].add("meaning", scale * excess * share)
