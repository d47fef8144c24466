"""Meetings, and what was decided in them."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.verbs.base import Verbs

if TYPE_CHECKING:
    from zenbrain_core.engine.language_model import Ask
    from zenbrain_core.engine.operation import Operation
    from zenbrain_core.model.meeting import Meeting, MeetingHeading, MeetingReport


class MeetingVerbs(Verbs):
    def add_meeting(
        self,
        text: str,
        *,
        title: str | None = None,
        at: date | None = None,
        name: str | None = None,
        date_order: str | None = None,
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
        dry_run: bool = False,
    ) -> "MeetingReport":
        """Store a transcript's turns, a summary, its decisions, and its action items as tasks.

        `at` is its date or start. Without it, that is read from the header or the file's `name`.
        """
        from zenbrain_core.content import meetings
        from zenbrain_core.exchange.importing import date_values, import_limits
        from zenbrain_core.model import ImportProblem
        from zenbrain_core.model.meeting import MeetingReport

        date_values.check_order(date_order)
        if at is not None and not isinstance(at, date):
            raise InvalidInputError(f"at must be a date or a datetime, not {type(at).__name__}")
        request = meetings.MeetingRequest(
            meetings.read(
                inputs.string(text, "the transcript", import_limits.TEXT_BYTES), date_order
            ),
            inputs.optional_text(name, "name"),
            arguments.scope(scope),
            inputs.tags(tags),
            date_order,
            inputs.optional_label(title, "title"),
            at,
        )
        problems = tuple(
            ImportProblem(name or "", f"line {line}", reason)
            for line, reason in request.transcript.faults
        )

        def add(op: "Operation", ask: "Ask") -> MeetingReport:
            outcome = meetings.add(op, ask, request)
            meeting = meetings.view(op, request.scope, outcome.id)
            return MeetingReport(meeting, outcome.added, problems, outcome.notes, dry_run)

        mode = arguments.mode(dry_run)
        with self.engine.embedding_after(mode):
            return self.engine.consulting(add, mode)

    def meetings(self, *, scope: str = DEFAULT) -> "list[MeetingHeading]":
        """The latest comes first."""
        from zenbrain_core.content import meetings

        with self.engine.reading() as op:
            found = meetings.headings(op, arguments.scope(scope))
            return sorted(found, key=lambda one: (one.started_at, one.id), reverse=True)

    def meeting(self, meeting_id: str, *, scope: str = DEFAULT) -> "Meeting":
        from zenbrain_core.content import meetings

        with self.engine.reading() as op:
            return meetings.view(op, arguments.scope(scope), _id(meeting_id))

    def forget_meeting(self, meeting_id: str, *, scope: str = DEFAULT) -> int:
        """Destroy its turns and all that was drawn from them, and return how many that is."""
        from zenbrain_core.content import meetings
        from zenbrain_core.writing import erasing

        with self.engine.erasing() as op:
            turns = meetings.turns_of(op, arguments.scope(scope), _id(meeting_id))
            return erasing.forget_for_good(op, turns)


def _id(meeting_id: str) -> str:
    return inputs.label(meeting_id, "the meeting's id")
