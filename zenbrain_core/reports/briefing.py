"""What an agent needs in order to pick up where work was left."""

from collections.abc import Callable

from zenbrain_core._support import times
from zenbrain_core.content import continuity
from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic
from zenbrain_core.model import Briefing, Kind, Status
from zenbrain_core.model.document import LABEL
from zenbrain_core.recall import prompt
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.truth import conflicts

MOST_NEW = 100
_SNAPSHOT, _HANDOFF, _TASKS, _NEW = "Current task:", "Handoff:", "Open tasks:", "New:"


def brief(
    op: Operation, scope: str, since: int | None, budget: int, count_tokens: Callable[[str], int]
) -> Briefing:
    found = sections(op, scope, since)
    return Briefing(
        text=prompt.render(prompt.gather(op, found, [scope]), budget, count_tokens).text,
        snapshot=next(map(views.memory, found[_SNAPSHOT]), None),
        handoff=next(map(views.memory, found[_HANDOFF]), None),
        tasks=tuple(map(continuity.as_task, found[_TASKS])),
        conflicts=tuple(conflicts.listed(op, scope)),
        new=tuple(map(views.memory, found[_NEW])),
    )


def sections(op: Operation, scope: str, since: int | None) -> dict[str, list[Record]]:
    snapshot = continuity.latest(op, episodic.SNAPSHOT, scope)
    handoff = continuity.latest(op, episodic.HANDOFF, scope)
    tasks = continuity.tasks(op, scope, done=False)
    if since is None:
        since = times.EARLIEST if handoff is None else handoff.created_at
    members = op.index.read_all([facets.scope(scope), facets.status(Status.ACTIVE)])
    members &= op.memories.made_between(since, times.LATEST)
    # Turns are told by their summaries, and the rest has a heading of its own.
    apart = map(facets.label, (episodic.SNAPSHOT, episodic.HANDOFF, episodic.TASK))
    members &= ~op.index.read_any([facets.TURN, facets.kind(Kind.CORE), *apart])
    # A document is looked up, and its chunks would crowd out all else.
    members &= ~op.index.read_range(facets.label(f"{LABEL}0"), facets.label(f"{LABEL}g"))
    new = list(op.memories.of(members, MOST_NEW))[::-1]
    return {
        _SNAPSHOT: [snapshot] if snapshot else [],
        _HANDOFF: [handoff] if handoff else [],
        _TASKS: tasks,
        _NEW: new,
    }
