"""A query that matches an outdated memory is led on to the one that took its place."""

from collections.abc import Sequence
from itertools import permutations

from zenbrain_core.engine.operation import Operation
from zenbrain_core.recall.candidates import Pool, ScoredMemory
from zenbrain_core.recall.request import Field
from zenbrain_core.storage import bitmaps
from zenbrain_core.truth import beliefs, settling

_EDGE = 0.01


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
        if successor is not None and field.heirs >> successor & 1:
            _lift(op, pool, successor, "supersedes", score)


def add_disputes(op: Operation, pool: Pool, best: Sequence[ScoredMemory], allowed: int) -> None:
    """A hit's correction comes just ahead of it, as does the newer side of its conflict."""
    scores = {candidate.record.seq: candidate.score for candidate in best}
    for source, target, kind, *_ in op.relations.touching(scores):
        if kind == beliefs.CORRECTS and target in scores and allowed >> source & 1:
            _lift(op, pool, source, "supersedes", (1 + _EDGE) * scores[target])
        for side, other, share in ((source, target, 1 + _EDGE), (target, source, 1 - _EDGE)):
            is_disputed = kind == beliefs.CONFLICT and side in scores and allowed >> other & 1
            if is_disputed and (other not in scores or other == target):
                _lift(op, pool, other, "disputes", share * scores[side])


def note_corrections(op: Operation, pool: Pool, best: Sequence[ScoredMemory], allowed: int) -> None:
    """What was said stays in the record, so an episode corrects a hit only in the ranking."""
    for candidate in best:
        if (later := settling.later_word(op, candidate.record, allowed)) is not None:
            _lift(op, pool, later.seq, "supersedes", candidate.score)
            candidate.boost("outdated", -op.config.ranking.outdated)
    # In doubt the newer goes first, as in a conflict, but only if the query found both.
    for one, other in permutations(best, 2):
        if one.score >= other.score and settling.casts_doubt(other.record, one.record):
            _lift(op, pool, other.record.seq, "disputes", (1 + _EDGE) * one.score)


def _lift(op: Operation, pool: Pool, seq: int, signal: str, score: float) -> None:
    """Bring a memory into the pool, with at least this score."""
    if seq not in pool:
        pool[seq] = ScoredMemory(op.memories.one(seq))
    pool[seq].add(signal, max(0.0, score - pool[seq].score))
