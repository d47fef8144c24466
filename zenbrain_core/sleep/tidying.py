"""Sleep merges what says the same, and opens a conflict over what says the opposite."""

from collections.abc import Iterator

from zenbrain_core.algorithms import similarity
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Action, Change, Kind
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage.records import Record, RelationRecord
from zenbrain_core.strength import ageing, lifecycle
from zenbrain_core.text import analyser, claims
from zenbrain_core.truth import beliefs, supersession
from zenbrain_core.writing import metadata_merging, storing
from zenbrain_core.writing.draft import redraft

DUPLICATE_FROM = 0.94
MERGE_FROM = 0.80


def merge_duplicates(op: Operation, night: Night) -> list[Change]:
    for record, other, cosine in _close_pairs(op, night):
        kept, dropped = sorted((record, other), key=lambda one: (-len(_words(one)), one.seq))
        if _is_duplicate(op, dropped, kept, cosine):
            kept = storing.absorb(op, kept, redraft(dropped))
            kept = supersession.restate(op, kept, supersession.stated_at(dropped))
            if ageing.retention(dropped, op.config, op.now) > ageing.retention(
                kept, op.config, op.now
            ):
                kept = lifecycle.take_schedule(op, kept, dropped)
            supersession.supersede(
                op, dropped, kept, max(kept.created_at, dropped.created_at), supersession.DUPLICATE
            )
            op.relations.put(RelationRecord(dropped.seq, kept.seq, beliefs.REPEATS, 1.0, op.now))
    return []  # the journal has them


def find_conflicts(op: Operation, night: Night) -> list[Change]:
    """For statements whose form the rules for supersession couldn't read."""
    for record, other, _ in _close_pairs(op, night):
        older, newer = sorted(
            (record, other), key=lambda one: (supersession.stated_at(one), one.seq)
        )
        is_opposite = similarity.is_negated(older.text) != similarity.is_negated(newer.text)
        is_new = is_opposite and other.seq not in supersession.judged_with(op, record)
        if is_new and record.kind != Kind.EPISODE and _affirmed(older) == _affirmed(newer):
            supersession.open_conflict(op, older, newer, "one denies what the other says")
    return []  # the journal has them


def report_beliefs(op: Operation, night: Night) -> Iterator[Change]:
    for record in op.memories.each(sorted(op.moved_beliefs)):
        before, reason = op.moved_beliefs[record.seq], "its evidence changed"
        if before != record.belief:
            yield Change(Action.BELIEF_MOVED, (record.id,), "belief", before, record.belief, reason)


def _close_pairs(op: Operation, night: Night) -> Iterator[tuple[Record, Record, float]]:
    for record, alike in night.compared():
        for seq, cosine in alike:
            if cosine >= MERGE_FROM:
                pair = list(op.memories.each([record.seq, seq]))
                if len(pair) == 2 and all(map(ageing.is_current, pair)):
                    yield pair[0], pair[1], cosine


def _is_duplicate(op: Operation, dropped: Record, kept: Record, cosine: float) -> bool:
    if dropped.session is not None or kept.session is not None or dropped.speaker != kept.speaker:
        return False
    if (
        dropped.kind == Kind.EPISODE
        and abs(dropped.created_at - kept.created_at) >= lifecycle.SAME_OCCASION
    ):
        return False
    if not metadata_merging.can_merge(kept.metadata, dropped.metadata):
        return False
    # Links, sources and outcomes are a memory's own, and would be lost with it.
    if dropped.good or dropped.bad or op.relations.touching([dropped.seq]):
        return False
    if any(one.kind in beliefs.DRAWN_FROM for one in op.relations.out_of([kept.seq])):
        return False
    if claims.same_statement(dropped.text, kept.text):
        return True
    adds_nothing = cosine >= DUPLICATE_FROM and _words(dropped) <= _words(kept)
    return adds_nothing and claims.may_merge(dropped.text, kept.text)


def _words(record: Record) -> set[str]:
    return set(analyser.analyse(record.text).terms)


def _affirmed(record: Record) -> list[str]:
    plain = " ".join(
        word for word in similarity.words(record.text) if not similarity.is_negation(word)
    )
    return sorted(analyser.content_terms(" ".join(analyser.analyse(plain).terms)))
