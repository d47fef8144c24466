"""Tasks, snapshots, handoffs and captured lessons. Each is a memory, so it is screened as one."""

from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import EventKind, Kind, Task
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import lifecycle
from zenbrain_core.text.capture import find_lessons
from zenbrain_core.truth import supersession
from zenbrain_core.writing import editing, screening, storing
from zenbrain_core.writing.analysing import Draft

TASK, SNAPSHOT, HANDOFF = "task", "snapshot", "handoff"

_KIND_OF_LESSON = {
    "decision": Kind.FACT,
    "error": Kind.EPISODE,
    "rule": Kind.FACT,
    "preference": Kind.FACT,
}


def add_task(op: Operation, text: str, scope: str, owner: str | None, due: int | None) -> Record:
    """It is pinned for as long as it is open."""
    extra = {"owner": owner, "due_at": due}
    return storing.store_one(
        op, Draft(text, Kind.EPISODE, scope, pinned=True, label=TASK, extra=extra)
    )


def finish_task(op: Operation, record: Record) -> Record:
    if (record.kind, record.label) != (Kind.EPISODE, TASK):
        raise InvalidInputError(f"{record.id} is not a task")
    if record.noted("done_at") is None:
        done = record._replace(reviewed_at=max(op.now, record.reviewed_at)).noting(done_at=op.now)
        record = supersession.pin(op, op.memories.update(record, done), pinned=False)
        lifecycle.log(op, record, EventKind.EDITED, op.now)
    return record


def tasks(op: Operation, scope: str, *, done: bool) -> list[Record]:
    """Those due soonest first."""
    found = editing.labelled(op, scope, Kind.EPISODE, TASK)
    wanted = [record for record in found if (record.noted("done_at") is not None) == done]
    return sorted(
        wanted, key=lambda record: (record.noted("due_at") is None, record.noted("due_at") or 0)
    )


def as_task(record: Record) -> Task:
    due_at, done_at = (views.optional_moment(record.noted(name)) for name in ("due_at", "done_at"))
    return Task(views.memory(record), record.noted("owner"), due_at, done_at)


def leave(op: Operation, label: str, text: str, scope: str) -> Record:
    """A snapshot or a handoff. It takes the place of the last, and doesn't fade until replaced."""
    return editing.store_labelled(op, Draft(text, Kind.EPISODE, scope, pinned=True, label=label))


def latest(op: Operation, label: str, scope: str) -> Record | None:
    return next(iter(editing.labelled(op, scope, Kind.EPISODE, label, most=1)), None)


def capture(op: Operation, text: str, like: Draft) -> list[Record]:
    """Store the lessons in a conversation. One that is known already is only reinforced."""
    drafts = [
        like._replace(
            text=lesson.text,
            kind=_KIND_OF_LESSON[lesson.kind],
            tags=tuple(dict.fromkeys([lesson.kind, *like.tags])),
            speaker=lesson.speaker if lesson.kind == "preference" else None,
            once=True,
        )
        for lesson in find_lessons(screening.without_credentials(op.config, text))
    ]
    return list(
        op.memories.each(list(dict.fromkeys(record.seq for record in storing.store(op, drafts))))
    )
