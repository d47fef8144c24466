"""Carrying on: conversations, tasks, snapshots, handoffs and briefings."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import whole
from zenbrain_core.content import continuity
from zenbrain_core.engine import views
from zenbrain_core.layers import short_term
from zenbrain_core.model import (
    Briefing,
    Conversation,
    Memory,
    Task,
)
from zenbrain_core.recall import briefing
from zenbrain_core.storage.protocol import Access
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.verbs.base import Verbs, record_of


class Continuing(Verbs):
    def short_term(self, session: str = DEFAULT, *, scope: str = DEFAULT) -> list[Memory]:
        """The last 50 turns of a running conversation, oldest first."""
        with self._reading() as op:
            turns = short_term.running(op, arguments.scope(scope), inputs.label(session, "session"))
        return list(map(views.memory, turns))

    def complete(self, cue: str, *, session: str = DEFAULT, scope: str = DEFAULT) -> Memory | None:
        """The turn of a running conversation that a half-remembered fragment belongs to."""
        cue, session = inputs.text(cue, "cue", inputs.MAX_SOURCE), inputs.label(session, "session")
        with self._reading() as op:
            turn = short_term.complete(op, arguments.scope(scope), session, cue)
        return views.memory(turn) if turn else None

    def end_conversation(self, session: str = DEFAULT, *, scope: str = DEFAULT) -> Memory | None:
        """Empty its short-term memory, and return its summary. The turns stay as episodes."""
        end = partial(
            short_term.end, scope=arguments.scope(scope), session=inputs.label(session, "session")
        )
        summary = self._author.run(end, Access.WRITE)
        return views.memory(summary) if summary else None

    def conversations(self, *, scope: str = DEFAULT) -> list[Conversation]:
        """The one last spoken in comes first."""
        with self._reading() as op:
            found = short_term.conversations(op, arguments.scope(scope))
            return sorted(found, key=lambda one: (one.last_at, one.session), reverse=True)

    def add_task(
        self,
        text: str,
        *,
        owner: str | None = None,
        due: datetime | None = None,
        scope: str = DEFAULT,
    ) -> Task:
        details = inputs.optional_label(owner, "owner"), arguments.instant(due, "due")
        with self._storing() as op:
            task = continuity.add_task(op, inputs.text(text), arguments.scope(scope), *details)
        return continuity.as_task(task)

    def finish_task(self, memory_id: str) -> Task:
        with self._writing() as op:
            return continuity.as_task(continuity.finish_task(op, record_of(op, memory_id)))

    def tasks(self, *, done: bool = False, scope: str = DEFAULT) -> list[Task]:
        """The open tasks, or the finished ones, those due soonest first."""
        with self._reading() as op:
            found = continuity.tasks(op, arguments.scope(scope), done=inputs.flag(done, "done"))
        return list(map(continuity.as_task, found))

    def snapshot(self, text: str, *, scope: str = DEFAULT) -> Memory:
        """Note where the task in hand stands, in place of the last such note."""
        return self._leave(continuity.SNAPSHOT, text, scope)

    def handoff(self, text: str, *, scope: str = DEFAULT) -> Memory:
        """Leave a note for whoever comes next, in place of the last."""
        return self._leave(continuity.HANDOFF, text, scope)

    def briefing(
        self,
        *,
        since: datetime | None = None,
        budget: int = 1500,
        count_tokens: Callable[[str], int] = estimate_tokens,
        scope: str = DEFAULT,
    ) -> Briefing:
        """Where work stands, and what is new since a time: by default, the last handoff's."""
        start, count = arguments.instant(since, "since"), inputs.counter(count_tokens)
        with self._reading() as op:
            return briefing.brief(op, arguments.scope(scope), start, whole("budget", budget), count)

    def _leave(self, label: str, text: str, scope: str) -> Memory:
        with self._storing() as op:
            return views.memory(
                continuity.leave(op, label, inputs.text(text), arguments.scope(scope))
            )
