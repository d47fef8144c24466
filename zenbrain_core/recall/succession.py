"""A query that matches an outdated memory is led on to the one that took its place."""

from collections.abc import Sequence
from itertools import combinations, permutations

from zenbrain_core.algorithms import similarity
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic
from zenbrain_core.meaning import builtin
from zenbrain_core.model import Kind
from zenbrain_core.recall.candidates import Pool, ScoredMemory
from zenbrain_core.recall.clues import Clue
from zenbrain_core.recall.request import Field
from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import lifecycle
from zenbrain_core.text import analyser, claims
from zenbrain_core.truth import beliefs, settling

EARLIER = "earlier"  # the signal of a hit that a later one may have updated
_EDGE = 0.01
_COMPARABLE = 0.6  # the later hit's score, as a share of the earlier's
_SOME_WORDS, _MOST_WORDS = 0.4, 0.5  # Jaccard's index
_NEAR_MEANING, _FOR_EACH_NEW_WORD = 0.65, 0.04  # of a cosine
_LONGEST_UPDATE = 300  # characters; a longer text is about several things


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


def put_later_first(op: Operation, best: Sequence[ScoredMemory], found: Sequence[Clue]) -> None:
    """Of two hits on one thing that the query doesn't tell apart, the later may be an update."""
    in_order = sorted(best, key=lambda one: one.record.statement)
    for earlier, later in combinations(in_order, 2):
        old, new = earlier.record, later.record
        if (
            _COMPARABLE * earlier.score <= later.score
            and _may_update(new, old)
            and all(one.members >> new.seq & 1 for one in found if one.members >> old.seq & 1)
            and _are_alike(op, old, new)
        ):
            if later.score < earlier.score:
                later.add("later", earlier.score - later.score)
            earlier.boost(EARLIER, -_EDGE)


def _may_update(new: Record, old: Record) -> bool:
    """Not if the user has said that the old one matters more, or has helped."""
    return (
        new.statement.stated_at - old.statement.stated_at >= lifecycle.SAME_OCCASION
        and (new.speaker, new.scope, new.label) == (old.speaker, old.scope, None)
        and (
            (old.kind == Kind.FACT and new.kind in (Kind.FACT, Kind.EPISODE) and not new.session)
            or (episodic.is_users_turn(old) and episodic.is_users_turn(new))
        )
        and new.pinned >= old.pinned
        and new.importance >= old.importance
        and new.good - new.bad >= old.good - old.bad
        and max(len(new.text), len(old.text)) <= _LONGEST_UPDATE
    )


def _are_alike(op: Operation, old: Record, new: Record) -> bool:
    """A text that is only somewhat alike and says more is mostly other news on the same subject."""
    before, after = (set(analyser.content_terms(one.terms)) for one in (old, new))
    if (shared := similarity.jaccard(before, after)) >= _MOST_WORDS:
        return True
    one, other = (
        map(builtin.vector, (old.text, new.text)) if op.config.builtin_meaning else (None, None)
    )
    cosine = builtin.cosine(one, other) if one and other else 0.0
    if shared < _SOME_WORDS and cosine < _NEAR_MEANING:
        return False
    return (
        (old.topic is None and old.kind == new.kind)  # the rules' silence then says nothing
        or cosine >= _NEAR_MEANING + _FOR_EACH_NEW_WORD * min(len(after - before), 4)
        or claims.tells_of_change(new.text)
    )


def _lift(op: Operation, pool: Pool, seq: int, signal: str, score: float) -> None:
    """Bring a memory into the pool, with at least this score."""
    if seq not in pool:
        pool[seq] = ScoredMemory(op.memories.one(seq))
    pool[seq].add(signal, max(0.0, score - pool[seq].score))
