"""A query that matches an outdated memory is led on to the one that took its place."""

from collections.abc import Sequence

from zenbrain_core.layers import truth
from zenbrain_core.layers.operation import Operation
from zenbrain_core.recall.candidates import Candidate, Pool
from zenbrain_core.recall.request import Field
from zenbrain_core.storage import bitmaps


def follow(op: Operation, pool: Pool, field: Field) -> None:
    """Take retired memories out of the pool, and lift each one's successor to its score."""
    retired = bitmaps.to_bytes(field.retired)
    heirs: dict[int, int | None] = {}

    def heir(seq: int) -> int | None:
        path, current = [], seq
        while current not in heirs and bitmaps.having(retired, [current]):
            path.append(current)
            record = pool[current].record if current in pool else op.memories.one(current)
            heirs[current] = None
            if record.superseded_by is None:
                return None
            current = record.superseded_by
        found = heirs.get(current, current)
        heirs.update(dict.fromkeys(path, found))
        return found

    matched = {seq: heir(seq) for seq in bitmaps.having(retired, pool)}
    for seq, successor in matched.items():
        score = pool.pop(seq).score
        if successor is not None and field.allowed >> successor & 1:
            if successor not in pool:
                pool[successor] = Candidate(op.memories.one(successor))
            pool[successor].add("supersedes", max(0.0, score - pool[successor].score))


def note_corrections(op: Operation, pool: Pool, best: Sequence[Candidate], allowed: int) -> None:
    """What was said stays in the record, so an episode corrects a hit only in the ranking."""
    for candidate in best:
        if (later := truth.later_word(op, candidate.record, allowed)) is not None:
            correction = pool.setdefault(later.seq, Candidate(later))
            correction.add("supersedes", max(0.0, candidate.score - correction.score))
            candidate.boost("outdated", -op.config.ranking.outdated)
