"""The stores that a command or an agent works with: a project's own, and the user's global one."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, tzinfo
from typing import Any, Self, Unpack

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import whole
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.engine import Engine, views
from zenbrain_core.errors import InvalidInputError, NotFoundError, StorageError
from zenbrain_core.model import Context, ForgetPreview, Framing, Hit, Memory, SleepReport, Status
from zenbrain_core.recall import retrieval
from zenbrain_core.recall.request import Request
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT, Filters
from zenbrain_core.verbs.document_verbs import has_document
from zenbrain_core.workspace import locations
from zenbrain_core.workspace.locations import global_store, is_missing, project_store

PROJECT, GLOBAL, NAMED = "project", "global", "named"
_MOST_SEARCHED = 20


class Workspace:
    """`brain` takes the writes. `beside` is the global store, where that is searched with it."""

    def __init__(
        self,
        brain: MemoryCoordinator,
        beside: MemoryCoordinator | None = None,
        places: Mapping[str, str] | None = None,
    ) -> None:
        self.brain, self.beside = brain, beside
        self.places = dict(places or {})
        """Each store's file or URL by its role, `brain`'s first. A URL may hold a password."""

    @classmethod
    def open(
        cls,
        db: str | None = None,
        *,
        only_global: bool = False,
        start: str = os.curdir,
        namespace: str = DEFAULT,
        timezone: str | tzinfo = UTC,
        create: bool = True,
    ) -> Self:
        """A store named in `db` stands alone. Outside a project, so does the global one.

        Without `create`, an empty store in memory stands in for one that doesn't exist yet.
        """

        def opened(place: str) -> MemoryCoordinator:
            found = place if create or not is_missing(place) else None
            settings = settings_for(place)
            return MemoryCoordinator(found, namespace=namespace, timezone=timezone, **settings)

        if db is not None:
            return cls(opened(db), places={NAMED: db})
        project, shared = None if only_global else project_store(start), global_store()
        if project is not None:
            if create and locations.has_only_settings(project):  # a fresh clone
                ignore = os.path.join(os.path.dirname(project), ".gitignore")
                with suppress(OSError), open(ignore, "x", encoding="utf-8") as file:
                    file.write(locations.GITIGNORE)
            brain = opened(project)
            try:
                beside = None if is_missing(shared) else opened(shared)
            except BaseException:
                brain.close()
                raise
            return cls(brain, beside, {PROJECT: project, GLOBAL: shared})
        if create:
            try:
                os.makedirs(os.path.dirname(shared), mode=0o700, exist_ok=True)
            except OSError as error:
                raise StorageError(f"the global store's folder can't be made: {error}") from error
        return cls(opened(shared), places={GLOBAL: shared})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for brain in self.brains:
            brain.close()

    @property
    def brains(self) -> list[MemoryCoordinator]:
        return [self.brain] if self.beside is None else [self.brain, self.beside]

    @property
    def engines(self) -> list[Engine]:
        return [brain.engine for brain in self.brains]

    def role(self, brain: MemoryCoordinator) -> str:
        """`PROJECT`, `GLOBAL` or `NAMED`."""
        return GLOBAL if brain is self.beside else next(iter(self.places), PROJECT)

    def sleep(self, brain: MemoryCoordinator, *, dry_run: bool = False) -> SleepReport:
        """One store's sleep, and after it the backup that the settings may ask for."""
        report, place = brain.sleep(dry_run=dry_run), self.places.get(self.role(brain))
        if report.changes and not dry_run and place and locations.settings_files(place):
            from zenbrain_core.workspace import sleep_backups

            sleep_backups.back_up(brain, place)
        return report

    def scopes(self) -> list[str]:
        return sorted({scope for brain in self.brains for scope in brain.scopes()})

    def owner(self, memory_id: str) -> MemoryCoordinator:
        """The store that has this memory."""
        if self.beside is None:
            return self.brain
        try:
            self.brain.get(memory_id)
        except NotFoundError:
            return self.beside
        return self.brain

    def recall(
        self,
        query: str,
        *,
        limit: int = 5,
        reinforce: bool = True,
        budget: int | None = None,
        **filters: Unpack[Filters],
    ) -> list[Hit]:
        """The best of both stores. With a `budget`, those whose texts fit so many tokens."""
        return retrieval.recall(
            self.engines,
            arguments.request(query, limit, filters),
            reinforce=inputs.flag(reinforce, "reinforce"),
            budget=None if budget is None else whole("budget", budget),
        )

    def context(
        self,
        query: str = "",
        *,
        budget: int = 1500,
        framing: str = "observe",
        reinforce: bool = True,
        **filters: Unpack[Filters],
    ) -> Context:
        """The project's block, then the global one, which has a claim to a third of the budget."""
        return retrieval.context(
            self.engines,
            arguments.request(query, 0, filters),
            whole("budget", budget),
            inputs.choice(framing, Framing, "framing"),
            estimate_tokens,
            reinforce=inputs.flag(reinforce, "reinforce"),
        )

    def outcome(
        self, result: str, *, ids: Iterable[str] | None = None, scope: str | None = None
    ) -> list[Memory]:
        """For these memories, or for those that this workspace's last recall or context showed."""
        if self.beside is None:
            return self.brain.outcome(result, ids=ids, scope=scope)
        scope = inputs.optional_label(scope, "scope")
        named = (
            retrieval.last_shown(self.engines, scope) if ids is None else arguments.ids(ids, "ids")
        )
        if not named:
            return self.brain.outcome(result, ids=None if ids is None else [], scope=scope)
        owners = {one: self.owner(one) for one in named}
        for one, brain in owners.items():
            brain.get(one)  # an unknown id changes neither store
        return [owners[one].outcome(result, ids=one)[0] for one in owners]

    def preview_forget(
        self, ids: Sequence[str] = (), query: str = "", **filters: Unpack[Filters]
    ) -> dict[MemoryCoordinator, ForgetPreview]:
        """What each store would lose, by ids or else by words and filters."""
        if ids:
            return {
                brain: preview_ids(brain, [one for one in ids if self.owner(one) is brain])
                for brain in self.brains
            }
        # Clearing a project's scope must not clear the global store's of the same name.
        brains = self.brains if query else [self.brain]
        return {brain: brain.preview_forget(query, **filters) for brain in brains}

    def forget(self, previews: Mapping[MemoryCoordinator, ForgetPreview]) -> int:
        return sum(
            brain.forget(one) for brain, one in previews.items() if one.memories or one.remnants
        )

    def holder(self, document: str, scope: str | None = None) -> MemoryCoordinator:
        """The store that has this document."""
        if self.beside is None or has_document(self.brain, document, scope):
            return self.brain
        return self.beside

    def twins(
        self, memories: Iterable[Memory], owner: MemoryCoordinator, *, in_history_too: bool = False
    ) -> list[Memory]:
        """What has one of their texts in the other store. Neither follows the other's changes."""
        other = next((one for one in self.brains if one is not owner), None)
        if other is None:
            return []
        texts = {memory.text for memory in memories}
        found = {one.id: one for one in _having(other, texts) if one.text in texts}.values()
        return [one for one in found if in_history_too or one.status != Status.SUPERSEDED]

    def home_of(self, ids: Sequence[str]) -> MemoryCoordinator:
        """The one store that has all of these memories. For none, the one that takes the writes."""
        for one in ids:
            self.owner(one).get(one)
        brain, *others = set(map(self.owner, ids)) or {self.brain}
        if others:
            raise InvalidInputError("the memories to supersede are in two stores: name one's only")
        return brain


def settings_for(store: str) -> dict[str, Any]:
    """The `config`, `embedder` and `llm` to open this store with, if the settings give any."""
    if not locations.settings_files(store):
        return {}
    from zenbrain_core.workspace import settings

    return settings.read(store).keywords


def preview_ids(brain: MemoryCoordinator, ids: Iterable[str]) -> ForgetPreview:
    """These memories and all drawn from them, for one `forget`."""
    from zenbrain_core.writing import erasing

    with brain.engine.reading() as op:
        return erasing.preview(op, [op.record(one).seq for one in ids])


def _having(brain: MemoryCoordinator, texts: set[str]) -> Iterable[Memory]:
    """At least the memories with these texts. For many, one pass beats a search for each."""
    from zenbrain_core.recall import matching

    if len(texts) <= _MOST_SEARCHED and (scopes := brain.scopes()):
        # It is refused if a text has no word to look for.
        with suppress(InvalidInputError), brain.engine.reading() as op:
            found = [matching.exactly(op, Request(text, 0, tuple(scopes))) for text in texts]
            return [views.memory(one) for seqs in found for one in op.memories.each(seqs)]
    return brain.memories()
