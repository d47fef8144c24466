"""The methods that write a text. They are defined once, and return a memory or a receipt."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any, Generic, TypeVar, Unpack

from zenbrain_core._support import inputs, log
from zenbrain_core.engine import Engine, views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import episodic
from zenbrain_core.model import Kind, Memory, Receipt, Status
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT, Details
from zenbrain_core.verbs.base import Verbs
from zenbrain_core.writing.draft import Draft, Written

MemoryOrReceipt = TypeVar("MemoryOrReceipt", Memory, Receipt)
Write = Callable[[Operation], list[Written]]


class WriteVerbs(Verbs, Generic[MemoryOrReceipt]):
    def store(
        self,
        text: str,
        *,
        supersedes: str | Iterable[str] | None = None,
        **details: Unpack[Details],
    ) -> MemoryOrReceipt:
        """Remember a text.

        A fact that is already known is reinforced and returned. One that changes a known fact
        supersedes it, as it does any whose ids are in `supersedes`.
        """
        from zenbrain_core.writing import editing, storing

        draft = arguments.draft(details)._replace(text=inputs.text(text))
        ids = [] if supersedes is None else arguments.ids(supersedes, "supersedes")

        def write(op: Operation) -> Written:
            if not ids:
                return storing.store_one(op, draft)
            replaced = list(map(op.record, ids))
            scope = draft.scope if "scope" in details else replaced[0].scope
            return editing.store_replacing(op, draft._replace(scope=scope), replaced)

        return self._write_one(write)

    def store_many(self, texts: Iterable[str], **details: Unpack[Details]) -> list[MemoryOrReceipt]:
        """Remember every text in one transaction, or, on an error, none."""
        from zenbrain_core.writing import storing

        draft, listed = arguments.draft(details), enumerate(inputs.several(texts, "texts"))
        drafts = [Draft(inputs.text(text, f"texts[{n}]"), *draft[1:]) for n, text in listed]
        return self._write(lambda op: storing.store_all(op, drafts))

    def add_turn(
        self,
        speaker: str,
        text: str,
        *,
        session: str = DEFAULT,
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
        at: datetime | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> MemoryOrReceipt:
        """Remember what someone said in a conversation, as an episode.

        What the speaker "user" says about themselves also joins their `profile`.
        """
        from zenbrain_core.truth import extraction, profile

        details = Details(
            kind="episode", tags=tags, scope=scope, at=at, source="turn", metadata=metadata
        )
        draft = arguments.draft(details)._replace(
            text=inputs.text(text),
            speaker=inputs.label(speaker, "speaker"),
            session=inputs.label(session, "session"),
        )
        written = self._write_one(lambda op: profile.store_turn(op, draft))
        extraction.catch_up_if_due(self.engine, draft.speaker)
        return written

    def add_procedure(
        self,
        trigger: str,
        steps: Iterable[str],
        *,
        tools: Iterable[str] = (),
        supersedes: str | Iterable[str] | None = None,
        **details: Unpack[Details],
    ) -> MemoryOrReceipt:
        """Remember how to do something. `outcome` gives it a success rate."""
        if arguments.kind(details.get("kind")) not in (None, "procedure"):
            raise InvalidInputError(
                f"steps make a procedure, so the kind can't be {details['kind']}"
            )
        details["kind"] = "procedure"
        text = arguments.procedure(trigger, steps, tools)
        return self.store(text, supersedes=supersedes, **details)

    def set_core(
        self,
        label: str,
        text: str,
        *,
        scope: str = DEFAULT,
        metadata: Mapping[str, Any] | None = None,
    ) -> MemoryOrReceipt:
        """Write the core block with this label. The block it replaces stays in history."""
        from zenbrain_core.writing import editing

        draft = arguments.draft(Details(kind="core", scope=scope, metadata=metadata))
        draft = draft._replace(text=inputs.text(text), label=inputs.label(label, "label"))
        return self._write_one(lambda op: editing.store_labelled(op, draft))

    def capture(
        self,
        text: str,
        *,
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
        at: datetime | None = None,
        source: str = "capture",
        metadata: Mapping[str, Any] | None = None,
    ) -> list[MemoryOrReceipt]:
        """Remember the decisions, rules, errors and preferences in a conversation."""
        from zenbrain_core.content import lessons

        like = arguments.draft(
            Details(tags=tags, scope=scope, at=at, source=source, metadata=metadata)
        )
        [found] = lessons.read(self.engine, [inputs.text(text)])
        return self._write(lambda op: lessons.keep(op, found, like))

    def snapshot(self, text: str, *, scope: str = DEFAULT) -> MemoryOrReceipt:
        """Note where the task in hand stands, in place of the last such note."""
        return self._leave(episodic.SNAPSHOT, text, scope)

    def handoff(self, text: str, *, scope: str = DEFAULT) -> MemoryOrReceipt:
        """Leave a note for whoever comes next, in place of the last."""
        return self._leave(episodic.HANDOFF, text, scope)

    def edit(
        self,
        memory_id: str,
        text: str | None = None,
        *,
        tags: Iterable[str] | None = None,
        importance: float | None = None,
        confidence: str | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> MemoryOrReceipt:
        """Mend a memory in place. Its old words go, and so does what sleep drew from them."""
        from zenbrain_core.truth import profile
        from zenbrain_core.writing import editing

        changes = (
            inputs.optional_text(text, "text", inputs.MAX_TEXT),
            None if tags is None else inputs.tags(tags),
            None if importance is None else arguments.importance(importance),
            None if confidence is None else arguments.confidence(confidence),
            None if metadata is None else arguments.metadata(metadata) or "",
        )

        def write(op: Operation) -> Written:
            before = op.record(memory_id)
            written = editing.edit(op, before, *changes)
            if written.record.text != before.text:
                profile.learn_from(op, written.record)
            return written

        return self._write_one(write)

    def share(self, memory_id: str, to: str) -> MemoryOrReceipt:
        """Copy a memory into another scope. The copy follows its origin's edits and its end."""
        from zenbrain_core.writing import storing

        scope = inputs.label(to, "the scope")
        return self._write_one(lambda op: storing.store_copy(op, op.record(memory_id), scope))

    def _leave(self, label: str, text: str, scope: str) -> MemoryOrReceipt:
        """A note takes the place of the last, and doesn't fade until it is replaced."""
        from zenbrain_core.writing import editing

        draft = Draft(
            inputs.text(text), Kind.EPISODE, arguments.scope(scope), pinned=True, label=label
        )
        return self._write_one(lambda op: editing.store_labelled(op, draft))

    def _write_one(self, write: Callable[[Operation], Written]) -> MemoryOrReceipt:
        return self._write(lambda op: [write(op)])[0]

    def _write(self, write: Write) -> list[MemoryOrReceipt]:
        raise NotImplementedError


class MemoryVerbs(WriteVerbs[Memory]):
    def _write(self, write: Write) -> list[Memory]:
        with self.engine.storing() as op:
            written = write(op)
        for one in written:
            _log(one.record.id, one.record.status, one.known)
        return [views.memory(one.record) for one in written]


class ReceiptVerbs(WriteVerbs[Receipt]):
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def _write(self, write: Write) -> list[Receipt]:
        from zenbrain_core.writing import receipts

        written = receipts.of_write(self.engine, write)
        for one in written:
            _log(one.memory.id, one.memory.status, one.known)
        return written


def _log(memory_id: str, status: str, known: bool) -> None:
    level = log.INFO if status == Status.QUARANTINED else log.DEBUG
    log.write(level, "%s %s, which is %s", "repeated" if known else "wrote", memory_id, status)
