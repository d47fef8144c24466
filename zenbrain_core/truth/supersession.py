"""One memory takes the place of another, or two stay in open conflict."""

from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Action, Change, EventKind, Status
from zenbrain_core.model.document import is_chunk
from zenbrain_core.storage.records import Record, RelationRecord, with_tags
from zenbrain_core.strength import ageing, lifecycle
from zenbrain_core.truth import beliefs

DUPLICATE = "it says the same"
_JUDGED = (beliefs.CONFLICT, beliefs.COMPATIBLE)


def stated_at(record: Record) -> int:
    """When it was last said to hold."""
    return int(record.notes.get("stated_at") or record.created_at)


def restate(op: Operation, record: Record, at: int) -> Record:
    """Note that a claim was made again, if that is later than it last was."""
    if record.topic is None or at <= stated_at(record):
        return record
    return op.memories.update(record, record.noting(stated_at=at))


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
    ids = (old.id,) if new is None else (old.id, new.id)
    action = Action.MERGED if reason == DUPLICATE else Action.SUPERSEDED
    op.journal.append(Change(action, ids, "status", old.status, str(Status.SUPERSEDED), reason))
    if new is not None:
        _inherit(op, op.memories.one(new.seq), old)
    for relation in op.relations.into([old.seq]) if reason != DUPLICATE else ():
        if relation.kind in beliefs.DRAWN_FROM:
            _supersede_derived(op, op.memories.one(relation.source), old, new, at, reason)


def replace(op: Operation, old: Record, new: Record) -> None:
    """The user says that `new` takes the place of `old`."""
    if old.seq == new.seq:
        raise InvalidInputError(f"the text is that of {old.id}, which can't supersede itself")
    if is_chunk(old.kind, old.label):
        raise InvalidInputError(
            f"{old.id} is a part of a document, which no memory replaces: "
            "add the changed document again, or edit or forget this chunk"
        )
    if new.status == Status.QUARANTINED:  # takes effect if it is released
        op.memories.update(
            new, new.noting(supersedes=[*(new.notes.get("supersedes") or []), old.seq])
        )
    elif ageing.is_current(old):
        lifecycle.require_current(new, "a successor")
        supersede(op, old, new, stated_at(new), "the user replaced it")


def reinstate(op: Operation, record: Record) -> Record:
    if record.status != Status.SUPERSEDED:
        raise InvalidInputError(f"{record.id} is {record.status}, not superseded")
    if record.superseded_by is not None:
        op.relations.put(
            RelationRecord(record.seq, record.superseded_by, beliefs.COMPATIBLE, 0.0, op.now)
        )
    op.relations.delete(
        one for one in op.relations.out_of([record.seq]) if one.kind == beliefs.REPEATS
    )
    restored = record._replace(superseded_by=None, superseded_at=None).noting(
        reason=None, by_rule=None
    )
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
    op.relations.put(RelationRecord(older.seq, newer.seq, beliefs.CONFLICT, weight, op.now, reason))
    beliefs.refresh(op, [older.seq, newer.seq])
    op.journal.append(
        Change(Action.CONFLICT_OPENED, (older.id, newer.id), "conflict", None, "open", reason)
    )


def close_conflicts(op: Operation, record: Record) -> None:
    closed = [one for one in op.relations.touching([record.seq]) if one.kind == beliefs.CONFLICT]
    op.relations.delete(closed)
    beliefs.refresh(op, {record.seq, *(end for one in closed for end in (one.source, one.target))})


def _inherit(op: Operation, successor: Record, old: Record) -> None:
    """A filter or a pin that found the old memory finds the new one."""
    tags = with_tags(successor, old.tag_list)
    successor = op.memories.update(successor, successor._replace(tags=tags))
    if old.pinned:
        pin(op, successor, pinned=True)


def leads_to(op: Operation, start: Record, goal: Record) -> bool:
    """Whether `goal` is among the successors of `start`, so that the reverse would be a loop."""
    while start.superseded_by is not None and start.seq != goal.seq:
        start = op.memories.one(start.superseded_by)
    return start.seq == goal.seq


def _supersede_derived(
    op: Operation, derived: Record, origin: Record, new: Record | None, at: int, reason: str
) -> None:
    from zenbrain_core.writing import copying

    if not ageing.is_current(derived) or (new is not None and new.seq == derived.seq):
        return
    cited = [one.target for one in op.relations.out_of([derived.seq]) if one.kind == beliefs.CITES]
    if derived.text != origin.text and any(map(ageing.is_current, op.memories.each(cited))):
        return
    if new is not None and new.scope != derived.scope:
        new = op.memories.one(new.seq)
        new = copying.copy(op, new, derived.scope) if ageing.is_current(new) else None
    if new is None or not leads_to(op, new, derived):
        supersede(op, derived, new, at, reason)
