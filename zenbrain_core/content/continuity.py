"""Tasks, snapshots, handoffs and captured lessons. Each is a memory, so it is screened as one."""

from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers.episodic import TASK
from zenbrain_core.model import EventKind, Kind, Task
from zenbrain_core.storage.records import Notes, Record
from zenbrain_core.strength import lifecycle
from zenbrain_core.text.capture import find_lessons
from zenbrain_core.truth import supersession
from zenbrain_core.writing import screening, storing
from zenbrain_core.writing.draft import Draft, Written

_REDACTED = "[redacted "


def add_task(
    op: Operation, text: str, scope: str, owner: str | None, due: int | None, metadata: str | None
) -> Record:
    """It is pinned for as long as it is open."""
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


def capture(op: Operation, text: str, like: Draft) -> list[Written]:
    """Store the lessons in a conversation. One that is known already is only reinforced."""
    drafts = [
        like._replace(
            text=lesson.text,
            kind=Kind.EPISODE if lesson.kind == "error" else Kind.FACT,
            tags=tuple(dict.fromkeys([lesson.kind, *like.tags])),
            speaker=lesson.speaker if lesson.kind == "preference" else None,
            once=True,
        )
        for lesson in find_lessons(screening.without_credentials(op.config, text))
    ]
    first: dict[int, Written] = {}
    for draft, one in zip(drafts, storing.store_all(op, drafts), strict=True):
        is_cut = one.redacted or (_REDACTED in draft.text and draft.text not in text)
        first.setdefault(one.record.seq, one._replace(redacted=is_cut))
    return [one._replace(record=op.memories.one(seq)) for seq, one in first.items()]
