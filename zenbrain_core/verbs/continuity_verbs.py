"""Carrying on: conversations, tasks, snapshots, handoffs and briefings."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from typing import Any

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import whole
from zenbrain_core.engine import views
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import short_term, working
from zenbrain_core.model import Briefing, Conversation, Memory, Task
from zenbrain_core.storage.protocol import Mode
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.verbs.base import Verbs


class ContinuityVerbs(Verbs):
    def focus(self, text: str, *, importance: float = 0.5, scope: str = DEFAULT) -> None:
        """Hold a text in working memory, which is in every context for the next two hours."""
        from zenbrain_core.writing import screening

        text, scope = inputs.text(text, longest=working.LONGEST), arguments.scope(scope)
        text = screening.without_credentials(self.engine.config, text)
        if reason := screening.suspicion(self.engine.config, text):
            raise InvalidInputError(
                f"the text can't be put in focus, which has no quarantine: {reason}"
            )
        with self.engine.writing() as op:
            screening.check_names(op, scope)
            working.focus(op, scope, text, arguments.importance(importance))

    def unfocus(self, text: str | None = None, *, scope: str = DEFAULT) -> None:
        """Drop a text from working memory, or all of it."""
        with self.engine.writing() as op:
            working.unfocus(
                op, arguments.scope(scope), None if text is None else [inputs.text(text)]
            )

    def short_term(self, session: str = DEFAULT, *, scope: str = DEFAULT) -> list[Memory]:
        """The last 50 turns of a running conversation, oldest first."""
        with self.engine.reading() as op:
            turns = short_term.running(op, arguments.scope(scope), inputs.label(session, "session"))
        return list(map(views.memory, turns))

    def complete(self, cue: str, *, session: str = DEFAULT, scope: str = DEFAULT) -> Memory | None:
        """The turn of a running conversation that a half-remembered fragment belongs to."""
        cue, session = inputs.text(cue, "cue", inputs.MAX_SOURCE), inputs.label(session, "session")
        with self.engine.reading() as op:
            turn = short_term.complete(op, arguments.scope(scope), session, cue)
        return views.memory(turn) if turn else None

    def end_conversation(self, session: str = DEFAULT, *, scope: str = DEFAULT) -> Memory | None:
        """Empty its short-term memory, and return its summary. The turns stay as episodes."""
        from zenbrain_core.content import summaries
        from zenbrain_core.truth import extraction

        end = partial(
            summaries.end, scope=arguments.scope(scope), session=inputs.label(session, "session")
        )
        summary = self.engine.consulting(end, Mode.WRITE)
        if self.engine.llm is not None:
            self.engine.consulting(extraction.extract, Mode.WRITE)
        return views.memory(summary) if summary else None

    def conversations(self, *, scope: str = DEFAULT) -> list[Conversation]:
        """The one last spoken in comes first."""
        with self.engine.reading() as op:
            found = short_term.conversations(op, arguments.scope(scope))
            return sorted(found, key=lambda one: (one.last_at, one.session), reverse=True)

    def add_task(
        self,
        text: str,
        *,
        owner: str | None = None,
        due: datetime | None = None,
        scope: str = DEFAULT,
        metadata: Mapping[str, Any] | None = None,
    ) -> Task:
        from zenbrain_core.content import continuity

        details = (
            inputs.optional_label(owner, "owner"),
            arguments.instant(due, "due"),
            arguments.metadata(metadata),
        )
        with self.engine.storing() as op:
            task = continuity.add_task(op, inputs.text(text), arguments.scope(scope), *details)
        return continuity.as_task(task)

    def finish_task(self, memory_id: str) -> Task:
        from zenbrain_core.content import continuity

        with self.engine.writing() as op:
            return continuity.as_task(continuity.finish_task(op, op.record(memory_id)))

    def tasks(self, *, done: bool = False, scope: str = DEFAULT) -> list[Task]:
        """The open tasks, or the finished ones, those due soonest first."""
        from zenbrain_core.content import continuity

        with self.engine.reading() as op:
            found = continuity.tasks(op, arguments.scope(scope), done=inputs.flag(done, "done"))
        return list(map(continuity.as_task, found))

    def briefing(
        self,
        *,
        since: datetime | None = None,
        budget: int = 1500,
        count_tokens: Callable[[str], int] = estimate_tokens,
        scope: str = DEFAULT,
    ) -> Briefing:
        """Where work stands, and what is new since a time: by default, the last handoff's."""
        from zenbrain_core.reports import briefing

        start, count = arguments.instant(since, "since"), inputs.counter(count_tokens)
        with self.engine.reading() as op:
            return briefing.brief(op, arguments.scope(scope), start, whole("budget", budget), count)
