"""The stores that a command or an agent works with: a project's own, and the user's global one."""

import os
from collections.abc import Iterable
from datetime import UTC, tzinfo
from typing import Self, Unpack

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import NotFoundError, StorageError
from zenbrain_core.model import Context, Hit, Memory
from zenbrain_core.verbs.arguments import DEFAULT, Filters

FOLDER, FILE = ".zenbrain", "brain.db"


def global_store() -> str:
    home = os.environ.get("ZENBRAIN_HOME") or os.path.join("~", FOLDER)
    return os.path.join(os.path.abspath(os.path.expanduser(home)), FILE)


def project_store(start: str = os.curdir) -> str | None:
    """The store in the nearest `.zenbrain` folder, from `start` upward."""
    folder, shared = os.path.abspath(start), os.path.realpath(global_store())
    while True:
        store = os.path.join(folder, FOLDER, FILE)
        if os.path.isdir(os.path.dirname(store)) and os.path.realpath(store) != shared:
            return store
        if folder == (folder := os.path.dirname(folder)):
            return None


class Workspace:
    """`brain` takes the writes. `beside` is the global store, where that is searched with it."""

    def __init__(self, brain: MemoryCoordinator, beside: MemoryCoordinator | None = None) -> None:
        self.brain, self.beside = brain, beside

    @classmethod
    def open(
        cls,
        db: str | None = None,
        *,
        only_global: bool = False,
        start: str = os.curdir,
        namespace: str = DEFAULT,
        timezone: str | tzinfo = UTC,
    ) -> Self:
        """A store named in `db` stands alone. Outside a project, so does the global one."""

        def opened(place: str) -> MemoryCoordinator:
            return MemoryCoordinator(place, namespace=namespace, timezone=timezone)

        if db is not None:
            return cls(opened(db))
        project, shared = None if only_global else project_store(start), global_store()
        if project is not None:
            return cls(opened(project), opened(shared) if os.path.exists(shared) else None)
        try:
            os.makedirs(os.path.dirname(shared), mode=0o700, exist_ok=True)
        except OSError as error:
            raise StorageError(f"the global store's folder can't be made: {error}") from error
        return cls(opened(shared))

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
        self, query: str, *, limit: int = 5, reinforce: bool = True, **filters: Unpack[Filters]
    ) -> list[Hit]:
        if self.beside is None:
            return self.brain.recall(query, limit=limit, reinforce=reinforce, **filters)
        found = [
            (hit, brain)
            for brain in self.brains
            for hit in brain.recall(query, limit=limit, reinforce=False, **filters)
        ]
        best = sorted(found, key=lambda one: -one[0].score)[:limit]
        if reinforce:  # only what is shown counts as used
            for brain in self.brains:
                brain.recall(query, limit=sum(owner is brain for _, owner in best), **filters)
        return [hit for hit, _ in best]

    def context(
        self,
        query: str = "",
        *,
        budget: int = 1500,
        framing: str = "observe",
        reinforce: bool = True,
        **filters: Unpack[Filters],
    ) -> Context:
        """The project's block, then the global one, which gets at most a third of the budget."""

        def block(brain: MemoryCoordinator, tokens: int) -> Context:
            return brain.context(
                query, budget=tokens, framing=framing, reinforce=reinforce, **filters
            )

        if self.beside is None:
            return block(self.brain, budget)
        shared = block(self.beside, budget // 3)
        if not shared.text:
            return block(self.brain, budget)
        own = block(self.brain, budget - shared.tokens - 1)
        if not own.text:
            return shared
        text, tokens = f"{own.text}\n{shared.text}", own.tokens + 1 + shared.tokens
        return Context(text, tokens, own.memories + shared.memories)

    def outcome(self, result: str, *, ids: Iterable[str] | None = None) -> list[Memory]:
        if self.beside is None:
            return self.brain.outcome(result, ids=ids)
        if ids is None:
            return [memory for brain in self.brains for memory in brain.outcome(result)]
        owners = {one: self.owner(one) for one in ids}
        for one, brain in owners.items():
            brain.get(one)  # an unknown id changes neither store
        return [owners[one].outcome(result, ids=one)[0] for one in owners]
