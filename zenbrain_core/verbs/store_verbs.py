"""Putting things in, layer by layer."""

from collections.abc import Iterable
from datetime import datetime
from typing import Unpack

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import within
from zenbrain_core.content import continuity
from zenbrain_core.engine import views
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import procedural, working
from zenbrain_core.model import (
    Memory,
)
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT, Details
from zenbrain_core.verbs.base import Verbs, record_of
from zenbrain_core.writing import analysing, editing, storing


class Storing(Verbs):
    def store(
        self,
        text: str,
        *,
        supersedes: str | Iterable[str] | None = None,
        **details: Unpack[Details],
    ) -> Memory:
        """Remember a text.

        A fact that is already known is reinforced and returned. One that changes a known fact
        supersedes it, as it does any whose ids are in `supersedes`.
        """
        draft = arguments.draft(details)._replace(text=inputs.text(text))
        ids = [] if supersedes is None else arguments.ids(supersedes, "supersedes")
        with self._storing() as op:
            if not ids:
                return views.memory(storing.store_one(op, draft))
            replaced = [record_of(op, one) for one in ids]
            if "scope" not in details:
                draft = draft._replace(scope=replaced[0].scope)
            return views.memory(editing.store_replacing(op, draft, replaced))

    def store_many(self, texts: Iterable[str], **details: Unpack[Details]) -> list[Memory]:
        """Remember every text in one transaction, or, on an error, none."""
        draft, listed = arguments.draft(details), enumerate(inputs.several(texts, "texts"))
        drafts = [
            analysing.Draft(inputs.text(text, f"texts[{n}]"), *draft[1:]) for n, text in listed
        ]
        with self._storing() as op:
            return storing.store_as_memories(op, drafts)

    def add_turn(
        self,
        speaker: str,
        text: str,
        *,
        session: str = DEFAULT,
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
        at: datetime | None = None,
    ) -> Memory:
        """Remember what someone said in a conversation, as an episode."""
        draft = arguments.draft(
            Details(kind="episode", tags=tags, scope=scope, at=at, source="turn")
        )
        draft = draft._replace(
            text=inputs.text(text),
            speaker=inputs.label(speaker, "speaker"),
            session=inputs.label(session, "session"),
        )
        with self._storing() as op:
            return views.memory(storing.store_one(op, draft))

    def add_procedure(
        self,
        trigger: str,
        steps: Iterable[str],
        *,
        tools: Iterable[str] = (),
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
    ) -> Memory:
        """Remember how to do something. `outcome` gives it a success rate."""
        listed = [inputs.text(step, "a step") for step in inputs.several(steps, "steps")]
        names = [inputs.label(tool, "a tool") for tool in inputs.several(tools, "tools")]
        if not listed:
            raise InvalidInputError("a procedure needs at least one step")
        if any("," in name or "\n" in name for name in names):
            raise InvalidInputError("a tool's name can't have a comma or a line break")
        text = procedural.write(inputs.text(trigger, "trigger"), listed, names)
        return self.store(text, kind="procedure", tags=tags, scope=scope)

    def set_core(self, label: str, text: str, *, scope: str = DEFAULT) -> Memory:
        """Write the core block with this label. The block it replaces stays in history."""
        draft = arguments.draft(Details(kind="core", scope=scope))
        draft = draft._replace(text=inputs.text(text), label=inputs.label(label, "label"))
        with self._storing() as op:
            return views.memory(editing.store_labelled(op, draft))

    def capture(
        self,
        text: str,
        *,
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
        at: datetime | None = None,
        source: str = "capture",
    ) -> list[Memory]:
        """Remember the decisions, rules, errors and preferences in a conversation."""
        like = arguments.draft(Details(tags=tags, scope=scope, at=at, source=source))
        with self._storing() as op:
            return list(map(views.memory, continuity.capture(op, inputs.text(text), like)))

    def focus(self, text: str, *, importance: float = 0.5, scope: str = DEFAULT) -> None:
        """Hold a text in working memory, which is in every context for the next two hours."""
        text, scope = inputs.text(text, longest=working.LONGEST), arguments.scope(scope)
        with self._writing() as op:
            working.focus(op, scope, text, within("importance", importance, 0, 1))

    def unfocus(self, text: str | None = None, *, scope: str = DEFAULT) -> None:
        """Drop a text from working memory, or all of it."""
        with self._writing() as op:
            working.unfocus(
                op, arguments.scope(scope), None if text is None else [inputs.text(text)]
            )

    def reembed(self) -> None:
        """Replace the store's vectors with those of this coordinator's embedder."""
        if self._embeddings is None:
            raise InvalidInputError("there is no embedder: open the store with embedder=")
        self._embeddings.start_over()
