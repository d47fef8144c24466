"""Truth over time: what replaces what, and the conflicts that the rules can't settle."""

from collections.abc import Iterator

from zenbrain_core import times
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.layers import ageing, beliefs, cross_context, lifecycle, views
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import Confidence, Conflict, EventKind, Status
from zenbrain_core.storage.records import Record, Relation
from zenbrain_core.text import claims

PEERS = 30  # a new fact is compared with this many of the latest on its topic
DUPLICATE = "it says the same"
_JUDGED = (beliefs.CONFLICT, beliefs.COMPATIBLE)


def stated_at(record: Record) -> int:
    """When it was last said to hold."""
    return int(record.noted("stated_at") or record.created_at)


def settle(op: Operation, record: Record) -> Record:
    """Place a fact among the others on its topic, by their times and not by order of arrival."""
    if record.topic is None or not ageing.is_current(record):
        return record
    related = [
        seq
        for seq, text in op.memories.on_topic(record.topic, PEERS + 1)
        if seq != record.seq and (_bears_on(text, record.text) or _bears_on(record.text, text))
    ]
    peers = [peer for peer in op.memories.each(related) if peer.status != Status.QUARANTINED]
    if not peers:
        return record
    at, judged = stated_at(record), judged_with(op, record)
    for peer in sorted(peers, key=lambda peer: (stated_at(peer), peer.seq)):
        if peer.seq in judged:
            continue
        if stated_at(peer) > at:
            _weigh(op, record.seq, peer.seq)
        elif peer.superseded_at is None or peer.superseded_at > at:
            _weigh(op, peer.seq, record.seq)
    return op.memories.one(record.seq)


def supersede(op: Operation, old: Record, new: Record | None, at: int, reason: str) -> None:
    """Retire a memory, and with it what was shared or drawn from it."""
    successor = None if new is None else new.seq
    retired = old._replace(superseded_by=successor, superseded_at=at).noting(reason=reason)
    retired = op.memories.update(old, retired)
    if not ageing.is_current(old):
        return
    lifecycle.set_status(op, retired, Status.SUPERSEDED, EventKind.SUPERSEDED, op.now)
    op.links.delete(op.links.touching([old.seq]))
    close_conflicts(op, old)
    if new is not None and old.pinned:
        pin(op, op.memories.one(new.seq), pinned=True)
    for relation in op.relations.into([old.seq]) if reason != DUPLICATE else ():
        if relation.kind in beliefs.DRAWN_FROM:
            _supersede_derived(op, op.memories.one(relation.source), old, new, at, reason)


def replace(op: Operation, old: Record, new: Record) -> None:
    """The user says that `new` takes the place of `old`."""
    if old.seq == new.seq:
        raise InvalidInputError(f"the text is that of {old.id}, which can't supersede itself")
    if new.status == Status.QUARANTINED:  # takes effect if it is released
        op.memories.update(new, new.noting(supersedes=[*(new.noted("supersedes") or []), old.seq]))
    elif ageing.is_current(old):
        lifecycle.require_current(new, "a successor")
        supersede(op, old, new, stated_at(new), "the user replaced it")


def reinstate(op: Operation, record: Record) -> Record:
    if record.status != Status.SUPERSEDED:
        raise InvalidInputError(f"{record.id} is {record.status}, not superseded")
    if record.superseded_by is not None:
        op.relations.put(
            Relation(record.seq, record.superseded_by, beliefs.COMPATIBLE, 0.0, op.now)
        )
    op.relations.delete(
        one for one in op.relations.out_of([record.seq]) if one.kind == beliefs.REPEATS
    )
    restored = record._replace(superseded_by=None, superseded_at=None).noting(reason=None)
    restored = op.memories.update(record, restored)
    lifecycle.set_status(op, restored, Status.ACTIVE, EventKind.REINSTATED, op.now)
    beliefs.refresh(op, [record.seq])
    return op.memories.one(record.seq)


def pin(op: Operation, record: Record, *, pinned: bool) -> Record:
    changed = ageing.with_trace(record._replace(pinned=int(pinned)), record.trace, op.config)
    changed = op.memories.update(record, changed)
    return lifecycle.awake(op, changed, op.now) if pinned else changed


def judged_with(op: Operation, record: Record) -> set[int]:
    """The memories with which it is in open conflict, or was said to agree."""
    relations = op.relations.touching([record.seq])
    return {end for one in relations if one.kind in _JUDGED for end in (one.source, one.target)}


def open_conflict(op: Operation, older: Record, newer: Record, reason: str) -> None:
    weight = beliefs.CONFLICT_WEIGHT
    op.relations.put(Relation(older.seq, newer.seq, beliefs.CONFLICT, weight, op.now, reason))
    beliefs.refresh(op, [older.seq, newer.seq])


def close_conflicts(op: Operation, record: Record) -> None:
    closed = [one for one in op.relations.touching([record.seq]) if one.kind == beliefs.CONFLICT]
    op.relations.delete(closed)
    beliefs.refresh(op, {record.seq, *(end for one in closed for end in (one.source, one.target))})


def conflicts(op: Operation, scope: str | None) -> Iterator[Conflict]:
    relations = op.relations.of_kind(beliefs.CONFLICT)
    records = op.memories.by_seq({end for one in relations for end in (one.source, one.target)})
    for relation in relations:
        older, newer = (
            views.memory(records[relation.source]),
            views.memory(records[relation.target]),
        )
        if scope in (None, newer.scope):
            opened_at = times.moment(relation.at)
            yield Conflict(f"{older.id}-{newer.id}", older, newer, relation.reason, opened_at)


def resolve(op: Operation, conflict_id: str, keep: str) -> None:
    conflict = next((one for one in conflicts(op, None) if one.id == conflict_id), None)
    if conflict is None:
        raise NotFoundError(f"there is no open conflict with the id {conflict_id!r}")
    older, newer = (op.memories.by_id(side.id) for side in (conflict.older, conflict.newer))
    if keep in ("newer", newer.id):
        supersede(op, older, newer, stated_at(newer), "a conflict was resolved against it")
    elif keep in ("older", older.id):  # so the newer never held
        supersede(op, newer, older, newer.created_at, "a conflict was resolved against it")
    elif keep == "both":
        op.relations.delete([Relation(older.seq, newer.seq, beliefs.CONFLICT, 0.0, op.now)])
        op.relations.put(Relation(older.seq, newer.seq, beliefs.COMPATIBLE, 0.0, op.now))
        beliefs.refresh(op, [older.seq, newer.seq])
    else:
        raise InvalidInputError(f"keep must be newer, older, both or one's id, not {keep!r:.60}")


def _bears_on(older: str, newer: str) -> bool:
    return claims.compare(older, newer).relation is not claims.Relation.UNRELATED


def _weigh(op: Operation, older_seq: int, newer_seq: int) -> None:
    older, newer = op.memories.each([older_seq, newer_seq])
    relation, reason = claims.compare(older.text, newer.text)
    if relation is claims.Relation.UNRELATED:
        return
    # A guess may question what was seen, and a passing fact a core block, but not replace it.
    is_guess = newer.confidence == Confidence.INFERRED != older.confidence
    if relation is claims.Relation.REPLACES and older.kind == newer.kind and not is_guess:
        at = newer.created_at if newer.created_at >= stated_at(older) else stated_at(newer)
        is_sooner = older.superseded_at is None or at < older.superseded_at
        if op.config.supersession and is_sooner and not _leads_to(op, newer, older):
            supersede(op, older, newer, at, reason)
    elif op.config.conflicts and ageing.is_current(older) and ageing.is_current(newer):
        open_conflict(op, older, newer, reason)


def _leads_to(op: Operation, start: Record, goal: Record) -> bool:
    """Whether `goal` is among the successors of `start`, so that the reverse would be a loop."""
    while start.superseded_by is not None and start.seq != goal.seq:
        start = op.memories.one(start.superseded_by)
    return start.seq == goal.seq


def _supersede_derived(
    op: Operation, derived: Record, origin: Record, new: Record | None, at: int, reason: str
) -> None:
    if not ageing.is_current(derived) or (new is not None and new.seq == derived.seq):
        return
    cited = [one.target for one in op.relations.out_of([derived.seq]) if one.kind == beliefs.CITES]
    if derived.text != origin.text and any(map(ageing.is_current, op.memories.each(cited))):
        return
    if new is not None and new.scope != derived.scope:
        new = op.memories.one(new.seq)
        new = cross_context.copy(op, new, derived.scope) if ageing.is_current(new) else None
    if new is None or not _leads_to(op, new, derived):
        supersede(op, derived, new, at, reason)
