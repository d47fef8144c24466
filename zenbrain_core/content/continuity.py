"""Tasks, snapshots and handoffs. Each is a memory, so it is screened as one."""

from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers.episodic import TASK
from zenbrain_core.model import EventKind, Kind, Task
from zenbrain_core.storage.records import Notes, Record
from zenbrain_core.strength import lifecycle
from zenbrain_core.truth import supersession
from zenbrain_core.writing.draft import Draft


def add_task(
    op: Operation, text: str, scope: str, owner: str | None, due: int | None, metadata: str | None
) -> Record:
    """It is pinned for as long as it is open."""
    from zenbrain_core.writing import storing

    notes: Notes = {"owner": owner, "due_at": due}
    return storing.store_one(
        op,
        Draft(text, Kind.EPISODE, scope, pinned=True, label=TASK, notes=notes, metadata=metadata),
    ).record


def finish_task(op: Operation, record: Record) -> Record:
    if (record.kind, record.label) != (Kind.EPISODE, TASK):
        raise InvalidInputError(f"{record.id} is not a task")
    if record.notes.get("done_at") is None:
        done = record._replace(reviewed_at=max(op.now, record.reviewed_at)).noting(done_at=op.now)
        record = supersession.pin(op, op.memories.update(record, done), pinned=False)
        lifecycle.log(op, record, EventKind.EDITED, op.now)
    return record


def tasks(op: Operation, scope: str, *, done: bool) -> list[Record]:
    """Those due soonest first."""
    found = op.labelled(scope, Kind.EPISODE, TASK)
    wanted = [record for record in found if (record.notes.get("done_at") is not None) == done]
    return sorted(
        wanted,
        key=lambda record: (record.notes.get("due_at") is None, record.notes.get("due_at") or 0),
    )


def as_task(record: Record) -> Task:
    notes = record.notes
    due_at, done_at = map(views.optional_moment, (notes.get("due_at"), notes.get("done_at")))
    return Task(views.memory(record), notes.get("owner"), due_at, done_at)


def latest(op: Operation, label: str, scope: str) -> Record | None:
    return next(iter(op.labelled(scope, Kind.EPISODE, label, most=1)), None)
