"""The stores that a command or an agent works with: a project's own, and the user's global one."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, tzinfo
from itertools import pairwise
from typing import Any, Self, Unpack

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import whole
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.engine import views
from zenbrain_core.engine.operation import SYMPTOMS
from zenbrain_core.errors import InvalidInputError, NotFoundError, StorageError
from zenbrain_core.model import Context, ForgetPreview, Framing, Hit, Kind, Memory
from zenbrain_core.recall import search
from zenbrain_core.recall.request import Found, Request
from zenbrain_core.storage.opening import is_address
from zenbrain_core.storage.protocol import UnwritableError
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import outcomes
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT, Filters
from zenbrain_core.verbs.base import record_of

FOLDER, FILE = ".zenbrain", "brain.db"
PROJECT, GLOBAL, NAMED = "project", "global", "named"
_SHOWN_BESIDE = "last_recall_beside"
_MOST_SEARCHED = 20
_SPARE = 5  # hits beyond the limit, as the common scale may change a store's order


def global_store() -> str:
    home = os.environ.get("ZENBRAIN_HOME") or os.path.join("~", FOLDER)
    return os.path.join(os.path.abspath(os.path.expanduser(home)), FILE)


def project_store(start: str = os.curdir) -> str | None:
    """The store in the nearest `.zenbrain` folder, from `start` upward.

    A git worktree that has none shares its main checkout's.
    """
    folder, shared = os.path.abspath(start), os.path.realpath(global_store())
    while True:
        for root in filter(None, [folder, _main_checkout(folder)]):
            store = os.path.join(root, FOLDER, FILE)
            if os.path.isdir(os.path.dirname(store)) and os.path.realpath(store) != shared:
                return store
        if folder == (folder := os.path.dirname(folder)):
            return None


def _main_checkout(folder: str) -> str | None:
    if not os.path.isfile(link := os.path.join(folder, ".git")):
        return None
    with suppress(OSError), open(link, "rb") as file:
        target = os.fsdecode(file.readline(4096)).removeprefix("gitdir: ")
        main, is_worktree, _ = target.rpartition("/.git/worktrees/")
        return os.path.normpath(os.path.join(folder, main)) if is_worktree else None
    return None


def is_missing(place: str) -> bool:
    """Whether opening this store would make a file."""
    is_file = bool(place.strip()) and not is_address(place) and place != ":memory:"
    return is_file and not os.path.exists(os.path.expanduser(place))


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
            return MemoryCoordinator(found, namespace=namespace, timezone=timezone)

        if db is not None:
            return cls(opened(db), places={NAMED: db})
        project, shared = None if only_global else project_store(start), global_store()
        if project is not None:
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

    def role(self, brain: MemoryCoordinator) -> str:
        """`PROJECT`, `GLOBAL` or `NAMED`."""
        return GLOBAL if brain is self.beside else next(iter(self.places), PROJECT)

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
        inputs.flag(reinforce, "reinforce")
        best = self._search(arguments.request(query, limit, filters))
        if budget is not None:
            best = _fitting(best, whole("budget", budget))
        memories = self._used([(brain, one.record) for brain, one in best], reinforce)
        return [
            Hit(memory, one.score, one.why) for memory, (_, one) in zip(memories, best, strict=True)
        ]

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
        from zenbrain_core.recall import prompt

        inputs.flag(reinforce, "reinforce")
        heading = prompt.HEADINGS[inputs.choice(framing, Framing, "framing")]
        request = arguments.request(query, prompt.hits_for(whole("budget", budget)), filters)
        best = self._search(request)

        def block(brain: MemoryCoordinator, tokens: int) -> prompt.Block:
            sections = {heading: [one.record for owner, one in best if owner is brain]}
            with brain._reading() as op:
                return prompt.compose(op, sections, request.scopes, tokens, estimate_tokens)

        def left_by(other: prompt.Block) -> int:
            return budget - estimate_tokens(other.text) - 1 if other.text else budget

        if self.beside is None:
            blocks = {self.brain: block(self.brain, budget)}
        else:
            own = block(self.brain, left_by(block(self.beside, budget // 3)))
            shared = block(self.beside, left_by(own))
            told = {(one.label, one.text) for one in own.records}
            rest = [one for one in shared.records if (one.label, one.text) not in told]
            shared = prompt.Block(without_repeats(shared.text, own.text), rest)
            blocks = {self.brain: own, self.beside: shared}
        text = "\n".join(one.text for one in blocks.values() if one.text)
        shown = [(brain, record) for brain, one in blocks.items() for record in one.records]
        core = [views.memory(record) for _, record in shown if record.kind == Kind.CORE]
        hits = self._used([pair for pair in shown if pair[1].kind != Kind.CORE], reinforce)
        return Context(text, estimate_tokens(text), (*core, *hits))

    def outcome(self, result: str, *, ids: Iterable[str] | None = None) -> list[Memory]:
        """For these memories, or for those that this workspace's last recall or context showed."""
        if self.beside is None:
            return self.brain.outcome(result, ids=ids)
        named = self._last_shown(self.beside) if ids is None else arguments.ids(ids, "ids")
        if not named:
            return self.brain.outcome(result, ids=None if ids is None else [])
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

    def twins(self, memories: Iterable[Memory], owner: MemoryCoordinator) -> list[Memory]:
        """What has one of their texts in the other store. Neither follows the other's changes."""
        other = next((one for one in self.brains if one is not owner), None)
        if other is None:
            return []
        texts = {memory.text for memory in memories}
        return list({one.id: one for one in _having(other, texts) if one.text in texts}.values())

    def _search(self, request: Request) -> list[tuple[MemoryCoordinator, Found]]:
        if self.beside is None:
            with self.brain._searching(request) as (_, found):
                return [(self.brain, one) for one in found]
        from zenbrain_core.recall import pooling

        searches = []
        for brain in self.brains:
            with brain._searching(request._replace(limit=request.limit + _SPARE)) as (op, found):
                searches.append(pooling.describe(op, request, found))
        own, shared = pooling.on_one_scale(searches)
        told = {one.record.text for one in own}
        best = [(self.brain, one) for one in own]
        best += [(self.beside, one) for one in shared if one.record.text not in told]
        return sorted(best, key=lambda pair: -pair[1].score)[: request.limit]

    def _used(
        self, shown: Sequence[tuple[MemoryCoordinator, Record]], reinforce: bool
    ) -> list[Memory]:
        used: dict[MemoryCoordinator, dict[int, Record]] = {brain: {} for brain in self.brains}
        if reinforce:
            shared = [record for brain, record in shown if brain is self.beside]
            if self.beside is not None and shared:
                with suppress(UnwritableError), self.beside._writing() as op:
                    used[self.beside] = search.reinforce(op, shared)
            with suppress(UnwritableError), self.brain._writing() as op:
                own = [record for brain, record in shown if brain is self.brain]
                used[self.brain] = search.reinforce(op, own)
                # The global store's own note of its last recall may be another project's by then.
                note = [list(used[self.brain]), [record.id for record in shared]]
                op.state.set(_SHOWN_BESIDE, note if shared else None)
        try:
            return [views.memory(used[brain].get(one.seq, one)) for brain, one in shown]
        except SYMPTOMS as error:
            for brain in self.brains:
                brain._brain.blame(brain._brain, error)
            raise

    def _last_shown(self, beside: MemoryCoordinator) -> list[str]:
        with self.brain._reading() as op:
            seqs = op.state.get(outcomes.LAST_RECALL, list[int]())
            own = [record.id for record in op.memories.each(seqs)]
            noted_with, shared = op.state.get(_SHOWN_BESIDE, list[Any]()) or (None, [])
        with beside._reading() as op:
            return own + (list(op.memories.by_ids(shared)) if noted_with == seqs else [])


def preview_ids(brain: MemoryCoordinator, ids: Iterable[str]) -> ForgetPreview:
    """These memories and all drawn from them, for one `forget`."""
    from zenbrain_core.writing import erasing

    with brain._reading() as op:
        doomed = erasing.with_derived(op, [record_of(op, one).seq for one in ids])
        return ForgetPreview(tuple(map(views.memory, op.memories.each(doomed))))


def without_repeats(block: str, earlier: str) -> str:
    """A block for a prompt, less what an earlier one says, and the headings that leaves bare."""

    def said(line: str) -> str:
        return line.partition("] ")[2] if line.startswith("- [") else line[2:]

    told = {said(line) for line in earlier.split("\n") if line.startswith("- ")}
    lines = [one for one in block.split("\n") if not (one.startswith("- ") and said(one) in told)]
    body = [
        line
        for line, following in pairwise(lines[2:])
        if line.startswith("- ") or following.startswith("- ")
    ]
    return "\n".join([*lines[:2], *body, lines[-1]]) if body else ""


def next_number(brain: MemoryCoordinator) -> int:
    """Memories are numbered as they are stored. Pass this to `stored_since` after a write."""
    with brain._reading() as op:
        return op.state.get("memories", 0)


def stored_since(brain: MemoryCoordinator, number: int, ids: Iterable[str]) -> set[str]:
    """Those of the ids that are new, and not of a memory that was known and only reinforced."""
    with brain._reading() as op:
        return {one.id for one in op.memories.by_ids(ids).values() if one.seq >= number}


def _having(brain: MemoryCoordinator, texts: set[str]) -> Iterable[Memory]:
    """At least the memories with these texts. For many, one pass beats a search for each."""
    if len(texts) <= _MOST_SEARCHED and (scopes := brain.scopes()):
        with suppress(InvalidInputError):  # a text has no word to look for
            return [m for text in texts for m in brain.preview_forget(text, scope=scopes).memories]
    return brain.memories()


def _fitting(
    best: Iterable[tuple[MemoryCoordinator, Found]], budget: int
) -> list[tuple[MemoryCoordinator, Found]]:
    fitting = []
    for brain, one in best:
        if (tokens := estimate_tokens(one.record.text)) <= budget:
            fitting.append((brain, one))
            budget -= tokens
    return fitting
