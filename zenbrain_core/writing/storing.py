"""Storing: a text is new, or repeats what is known, or changes it."""

from collections.abc import Iterator, Sequence

from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import core
from zenbrain_core.model import Confidence, EventKind, Memory
from zenbrain_core.storage.protocol import batches
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing, associations, lifecycle
from zenbrain_core.truth import beliefs, supersession
from zenbrain_core.writing import analysing
from zenbrain_core.writing.analysing import Draft, Reading

_BATCH = 256
LINKED_BATCH = 50  # more at once are an import, and their order says little


def store(op: Operation, drafts: Sequence[Draft], *, check_bounds: bool = True) -> Iterator[Record]:
    """Each memory as it is once its text has been taken in."""
    last_seq = op.state.get("memories", 0) - 1
    is_linked = len(drafts) <= LINKED_BATCH
    for batch in batches(drafts, _BATCH):
        readings = analysing.read(op, batch)
        known = op.memories.with_fingerprints(filter(None, (one.fingerprint for one in readings)))
        for reading in readings:
            seqs = known.get(reading.fingerprint)
            if seqs and (earlier := _repeated(op, seqs, reading)):
                yield _repeat(op, earlier, reading)
                continue
            record = supersession.settle(op, analysing.create(op, reading))
            if check_bounds:
                core.check_bounds(op, record)
            if reading.fingerprint is not None:
                known.setdefault(reading.fingerprint, []).append(record.seq)
            if is_linked and (previous := op.memories.by_seq([last_seq]).get(last_seq)):
                associations.link_stored(op, previous, record)
            last_seq = record.seq
            yield record


def store_as_memories(op: Operation, drafts: Sequence[Draft]) -> list[Memory]:
    """Each as it is at the end, when a later text may have superseded it."""
    memories, may_change = [], []
    for record in store(op, drafts):
        memories.append(views.memory(record))
        if record.topic is not None:
            may_change.append((len(memories) - 1, record.seq))
    for some in batches(may_change, _BATCH):
        latest = op.memories.by_seq(seq for _, seq in some)
        for place, seq in some:
            memories[place] = views.memory(latest[seq])
    return memories


def store_one(op: Operation, draft: Draft, *, check_bounds: bool = True) -> Record:
    [record] = store(op, [draft], check_bounds=check_bounds)
    return record


def absorb(op: Operation, record: Record, draft: Draft) -> Record:
    """The known memory, with whatever another telling of it adds."""
    tiers = (record.confidence, draft.confidence)
    merged = record._replace(
        tags=analysing.as_tags(dict.fromkeys([*record.tag_list, *draft.tags])),
        importance=max(record.importance, draft.importance)
        if draft.importance != 0.5
        else record.importance,
        pinned=record.pinned | draft.pinned,
        confidence=next(tier.value for tier in Confidence if tier in tiers),
    )
    merged = op.memories.update(record, ageing.with_trace(merged, record.trace, op.config))
    if merged.confidence == record.confidence:
        return merged
    beliefs.refresh(op, [record.seq])
    return op.memories.one(record.seq)


def _standing_for(op: Operation, seq: int) -> Record:
    """The memory, or the one that sleep merged it into."""
    record = op.memories.one(seq)
    while record.noted("reason") == supersession.DUPLICATE and record.superseded_by is not None:
        record = op.memories.one(record.superseded_by)
    return record


def _repeated(op: Operation, seqs: Sequence[int], reading: Reading) -> Record | None:
    """Of the memories in these words, the one that held at the reading's time.

    Saying again what has since been superseded is news: things have changed back.
    """
    is_dated = reading.draft.at is not None
    for seq in seqs if is_dated else seqs[::-1]:
        earlier = _standing_for(op, seq)
        if bool(reading.suspicion) != bool(earlier.noted("suspicion")):
            continue
        if earlier.superseded_at is not None and not (
            is_dated and reading.at < earlier.superseded_at
        ):
            continue
        between = op.memories.predecessors(earlier.seq) if reading.at < earlier.created_at else []
        if not (is_dated and any(other.created_at > reading.at for other in between)):
            return earlier
    return None


def _repeat(op: Operation, record: Record, reading: Reading) -> Record:
    if not ageing.is_current(record):
        return record
    record = absorb(op, record, reading.draft)
    record = supersession.restate(op, record, reading.at)
    return lifecycle.use(op, record, EventKind.REPEATED, reading.at)
