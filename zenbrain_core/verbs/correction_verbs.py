"""Keeping it true and safe: edits, conflicts, quarantine and forgetting."""

from collections.abc import Iterable
from datetime import datetime
from typing import Unpack

from zenbrain_core._support import inputs
from zenbrain_core.engine import views
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import core
from zenbrain_core.model import Conflict, ForgetPreview, Memory, Status
from zenbrain_core.truth import conflicts, supersession
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT, Filters
from zenbrain_core.verbs.base import Verbs


class CorrectionVerbs(Verbs):
    def pin(self, memory_id: str, pinned: bool = True) -> Memory:
        """A pinned memory never fades, and no capacity evicts it."""
        inputs.flag(pinned, "pinned")
        with self.engine.writing() as op:
            return views.memory(supersession.pin(op, op.record(memory_id), pinned=pinned))

    def conflicts(self, *, scope: str | None = None) -> list[Conflict]:
        """The open ones, oldest first, from every scope unless one is named."""
        with self.engine.reading() as op:
            return list(conflicts.listed(op, inputs.optional_label(scope, "scope")))

    def resolve(self, conflict_id: str, keep: str) -> None:
        """Keep the "newer", the "older", "both", or the one with this id."""
        with self.engine.writing() as op:
            conflicts.resolve(op, inputs.label(conflict_id, "the conflict's id"), keep)

    def invalidate(
        self,
        pattern: str,
        reason: str,
        *,
        scope: str = DEFAULT,
        before: datetime | None = None,
        keep: Iterable[str] = (),
        dry_run: bool = False,
    ) -> list[Memory]:
        """Supersede, with no successor, what has this phrase or tag. The pattern is plain text.

        What was stated at or after `before` stays, and so do the ids in `keep`.
        """
        from zenbrain_core.writing import editing

        pattern = inputs.text(pattern, "pattern", inputs.MAX_SOURCE)
        reason = inputs.text(reason, "reason", inputs.MAX_SOURCE)
        bound, kept = arguments.instant(before, "before"), set(arguments.ids(keep, "keep"))
        opened = self.engine.reading if inputs.flag(dry_run, "dry_run") else self.engine.writing
        with opened() as op:
            found = [
                record
                for record in editing.with_phrase(op, pattern, arguments.scope(scope))
                if record.id not in kept
                and (bound is None or supersession.stated_at(record) < bound)
            ]
            return list(map(views.memory, found if dry_run else editing.retire(op, found, reason)))

    def reinstate(self, memory_id: str) -> Memory:
        """Make a superseded memory current again, beside its successor."""
        with self.engine.writing() as op:
            record = supersession.reinstate(op, op.record(memory_id))
            core.check_bounds(op, record)
            return views.memory(record)

    def quarantined(self) -> list[Memory]:
        """What waits for review, in every scope. `inspect` gives the reason."""
        with self.engine.reading() as op:
            return list(map(views.memory, op.memories.of(op.everything(status=Status.QUARANTINED))))

    def release(self, memory_id: str) -> Memory:
        """Let a memory out of quarantine."""
        from zenbrain_core.writing import editing

        with self.engine.writing() as op:
            return views.memory(editing.release(op, op.record(memory_id)))

    def preview_forget(self, query: str = "", **filters: Unpack[Filters]) -> ForgetPreview:
        """What passes the filters and has all of the query's words, in its text or in one field.

        Nothing is destroyed yet.
        """
        from zenbrain_core.recall import matching
        from zenbrain_core.writing import erasing

        request = arguments.request(query, 0, filters)
        if request.as_of is not None or request.task is not None:
            raise InvalidInputError("forgetting has no as_of or task: use the other filters")
        if request == arguments.request("", 0, {}) and not filters.get("scope"):
            raise InvalidInputError("give a query or a filter; to forget a whole scope, name it")
        with self.engine.reading() as op:
            return erasing.preview(op, *matching.everywhere(op, request))

    def forget(self, target: str | ForgetPreview) -> int:
        """Destroy a memory and all drawn from it, or exactly what a preview showed.

        No trace stays in the database's files. Returns the number of memories destroyed.
        """
        from zenbrain_core.writing import erasing

        with self.engine.erasing() as op:
            if isinstance(target, ForgetPreview):
                return erasing.forget_previewed(op, target)
            return erasing.forget_for_good(op, [op.record(target).seq])

    def forget_scope(self, scope: str) -> int:
        """Destroy all that a scope has: its memories and their copies, its focus and its entries.

        No trace stays in the database's files. Returns the number of memories destroyed.
        """
        from zenbrain_core.writing import erasing

        name = inputs.label(scope, "scope")
        with self.engine.erasing() as op:
            return erasing.forget_scope(op, name)
