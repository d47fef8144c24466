"""What the phases of one sleep share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from zenbrain_core.algorithms import similarity
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Kind
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing
from zenbrain_core.text import analyser

COMPARED = 1000  # of more fresh memories than this, only the newest are compared with the store
STEP = 2000  # the most memories or links that a phase with a backlog takes in one transaction
_NEAREST = 8
_TERMS_READ = 24
_LEAST_SHARED = 0.3  # Jaccard; under this, no vector is worth making


class Likeness(NamedTuple):
    seq: int
    cosine: float


@dataclass
class Night:
    op: Operation
    ask: Ask
    fresh: list[int]  # stored or used since the last sleep
    is_unfinished: bool = False  # a phase has left work for another step

    @property
    def room(self) -> int:
        return STEP

    def compared(self) -> Iterator[tuple[Record, list[Likeness]]]:
        """Each fresh memory that is still current, and its like in its layer and scope."""
        for seq, alike in self._likenesses.items():
            for record in self.op.memories.each([seq]):
                if ageing.is_current(record):
                    yield record, alike

    @cached_property
    def _likenesses(self) -> dict[int, list[Likeness]]:
        op = self.op
        fresh = [
            record
            for record in op.memories.each(self.fresh[-COMPARED:])
            if ageing.is_current(record) and record.label is None and record.kind != Kind.CORE
        ]
        if not op.config.similarity:
            return {record.seq: [] for record in fresh}
        words = {record.seq: analyser.content_terms(record.terms) for record in fresh}
        sets = op.index.read({term for terms in words.values() for term in terms[:_TERMS_READ]})
        places = {(record.scope, record.kind) for record in fresh}
        fields = {(s, k): op.current(s) & op.index.read_one(facets.kind(k)) for s, k in places}
        found = {}
        for record in fresh:
            terms, tally = words[record.seq], bitmaps.Tally()
            for term in terms[:_TERMS_READ]:
                tally.add(sets[term], 1)
            others = fields[record.scope, record.kind] ^ (1 << record.seq)
            others &= tally.at_least(max(1, round(_LEAST_SHARED * len(terms[:_TERMS_READ]))))
            found[record.seq] = _alike(op, terms, tally.best(others, _NEAREST))
        return found


def _alike(op: Operation, terms: list[str], seqs: list[int]) -> list[Likeness]:
    """The most alike first."""
    alike = []
    for other in op.memories.each(seqs):
        its_terms = analyser.content_terms(other.terms)
        if other.label is None and similarity.jaccard(set(terms), set(its_terms)) >= _LEAST_SHARED:
            vectors = (similarity.sparse_vector(" ".join(one)) for one in (terms, its_terms))
            alike.append(Likeness(other.seq, similarity.sparse_cosine(*vectors)))
    return sorted(alike, key=lambda one: (-round(one.cosine, 9), one.seq))
