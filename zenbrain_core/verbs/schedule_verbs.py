"""How memories age: their schedules, reviews, outcomes and sleep."""

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING

from zenbrain_core._support import inputs, log, times
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.engine import views
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.meaning import backlog
from zenbrain_core.model import Curve, Event, Grade, Health, Inspection, Memory, SleepReport
from zenbrain_core.strength import ageing, lifecycle, outcomes
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.base import Verbs

if TYPE_CHECKING:
    from zenbrain_core.model.reviews import Review


class ScheduleVerbs(Verbs):
    def retention(self, memory_id: str) -> float:
        """The chance, from 0 to 1, that the memory would be recalled now."""
        with self.engine.reading() as op:
            return ageing.retention(op.record(memory_id), op.config, op.now)

    def inspect(self, memory_id: str) -> Inspection:
        from zenbrain_core.reports import inspection

        with self.engine.reading() as op:
            return inspection.inspect(op, op.record(memory_id))

    def history(self, memory_id: str) -> list[Event]:
        with self.engine.reading() as op:
            return views.history(op, op.record(memory_id))

    def curve(
        self,
        memory_id: str,
        *,
        until: datetime | None = None,
        points: int = 60,
        model: str | None = None,
    ) -> Curve:
        """Retention from the memory's start to now, and on to `until` (30 days by default).

        With `model` ("fsrs" or "ebbinghaus"), the same history is lived under that model.
        """
        from zenbrain_core.strength import charting

        end = arguments.instant(until, "until")
        within("points", whole("points", points), 2, 10_000)
        with self.engine.reading() as op:
            return charting.curve(
                op, op.record(memory_id), end, points, inputs.optional_label(model, "model")
            )

    def review_queue(
        self, *, limit: int | None = None, scope: str | None = None, kind: str | None = None
    ) -> list[Memory]:
        """What is due for review, weakest first, from every scope unless one is named."""
        most = None if limit is None else whole("limit", limit)
        with self.engine.reading() as op:
            among = op.everything(inputs.optional_label(scope, "scope"), arguments.kind(kind))
            if most is None or most > among.bit_count() // 8:
                due = lifecycle.review_queue(op, among)[:most]
            else:
                due = lifecycle.weakest_due(op, among, most)
            return list(map(views.memory, op.memories.each(due)))

    def record_review(
        self,
        memory_id: str,
        grade: str | int,
        *,
        context: str | None = None,
        at: datetime | None = None,
    ) -> Memory:
        """Say how well it was remembered: again, hard, good or easy, or 1 to 4.

        `at` is the time of a past review. Give a memory's past reviews oldest first.
        `context` is a few words on the setting. The less like the last, the sooner the next review.
        """
        from zenbrain_core.writing import screening

        checked, when = arguments.grade(grade), arguments.instant(at, "at")
        setting = inputs.optional_text(context, "context")
        with self.engine.writing() as op:
            setting = setting and screening.without_credentials(op.config, setting)
            return views.memory(lifecycle.review(op, op.record(memory_id), checked, setting, when))

    def review_log(self, *, scope: str | None = None) -> list["Review"]:
        """The graded reviews of what FSRS ages, oldest first, for `fit_fsrs` or pandas.

        Storing is a memory's first review, and counts as good unless it had a grade.
        """
        from zenbrain_core.reports import review_history

        with self.engine.reading() as op:
            return review_history.of(op, op.everything(inputs.optional_label(scope, "scope")))

    def preview_review(self, memory_id: str) -> dict[Grade, datetime]:
        """When the next review would fall after each grade, if it were given now."""
        with self.engine.reading() as op:
            record = op.record(memory_id)
            return {one: times.moment(lifecycle.due_if_graded(op, record, one)) for one in Grade}

    def outcome(
        self, result: str, *, ids: str | Iterable[str] | None = None, scope: str | None = None
    ) -> list[Memory]:
        """Say whether the last reinforcing recall, or these memories, did "good" or "bad".

        Where several scopes are in use at once, `scope` says whose recall is meant.
        """
        if inputs.string(result, "the outcome") not in ("good", "bad"):
            raise InvalidInputError(f"unknown outcome {result!r:.60}: use good or bad")
        with self.engine.writing() as op:
            if ids is None:
                records = outcomes.last_recalled(op, inputs.optional_label(scope, "scope"))
            else:
                records = [op.record(one) for one in arguments.ids(ids, "ids")]
            return list(map(views.memory, outcomes.note(op, records, good=result == "good")))

    def sleep(self, *, dry_run: bool = False) -> SleepReport:
        """Consolidate, and report every change. A dry run reports the same and makes none."""
        from zenbrain_core.sleep import cycle  # slow to import, and most processes never sleep

        mode = arguments.mode(dry_run)
        if self.engine.encode is not None and not dry_run:
            backlog.clear(self.engine)
        with self.engine.embedding_after(mode, retry=True):
            report = cycle.sleep(self.engine, dry_run=dry_run)
        if not dry_run:
            log.write(log.INFO, "slept, with %d changes", len(report.changes))
        return report

    def health(self) -> Health:
        """The seven layers at a glance."""
        from zenbrain_core.reports import network

        with self.engine.reading() as op:
            return network.health(op)
