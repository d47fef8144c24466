"""The public face of the engine. It checks arguments, opens a transaction and delegates."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, tzinfo
from typing import TYPE_CHECKING, Any, Self, Unpack

from zenbrain_core import arguments, inputs, times
from zenbrain_core.algorithms._checks import whole, within
from zenbrain_core.arguments import DEFAULT
from zenbrain_core.clock import Clock, SystemClock
from zenbrain_core.config import Config
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import ageing, associations, charting, encoding, lifecycle, views, working
from zenbrain_core.layers.operation import Brain, Operation
from zenbrain_core.model import (
    Association,
    Context,
    Curve,
    Event,
    FocusItem,
    Framing,
    Grade,
    Hit,
    Inspection,
    Kind,
    Memory,
    SleepReport,
)
from zenbrain_core.recall import prompt, search
from zenbrain_core.recall.meaning import Meaning
from zenbrain_core.recall.request import Found, Request
from zenbrain_core.sleep import cycle
from zenbrain_core.storage.opening import open_store
from zenbrain_core.storage.protocol import Access
from zenbrain_core.storage.records import Record
from zenbrain_core.text.quoting import estimate_tokens

if TYPE_CHECKING:
    from zenbrain_core.layers.vectors import Embeddings


class MemoryCoordinator:
    """A memory that fades, strengthens with use and consolidates in sleep.

    `path` is a SQLite file, made if it is missing; with none, the store lives in memory.
    `namespace` is a user or tenant. `timezone` says when "yesterday" was. With a `SimulatedClock`
    and a `seed`, a run repeats exactly. Threads may share one coordinator, and processes one file.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        clock: Clock | None = None,
        config: Config | None = None,
        namespace: str = DEFAULT,
        timezone: str | tzinfo = UTC,
        seed: int | None = None,
        embedder: Callable[[list[str]], Any] | None = None,
    ) -> None:
        clock = SystemClock() if clock is None else clock
        config = Config() if config is None else config
        if not callable(getattr(clock, "now", None)):
            raise InvalidInputError("clock must have a now() method, as SimulatedClock has")
        if not isinstance(config, Config):
            raise InvalidInputError(f"config must be a Config, not {type(config).__name__}")
        times.instant(clock.now(), "the clock's time")
        namespace, zone = inputs.label(namespace, "namespace"), inputs.zone(timezone)
        seed = None if seed is None else whole("seed", seed)
        if embedder is not None and not callable(embedder):
            raise InvalidInputError("embedder must be a callable from a list of texts to vectors")
        self._brain = Brain(open_store(path), namespace, config, clock, zone, seed)
        self._embeddings: Embeddings | None = None
        try:
            self._brain.update_index()
            if embedder is not None:
                from zenbrain_core.layers import vectors

                self._embeddings = vectors.Embeddings(self._brain, embedder)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._brain.store.close()

    def store(self, text: str, **details: Unpack[arguments.Details]) -> Memory:
        """Remember a text. A fact that is already known is reinforced, and returned."""
        return self._store([arguments.draft(details)._replace(text=inputs.text(text))])[0]

    def store_many(
        self, texts: Iterable[str], **details: Unpack[arguments.Details]
    ) -> list[Memory]:
        """Remember every text in one transaction, or, on an error, none."""
        draft, listed = arguments.draft(details), enumerate(inputs.several(texts, "texts"))
        return self._store([draft._replace(text=inputs.text(t, f"texts[{n}]")) for n, t in listed])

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
        details = arguments.Details(kind="episode", tags=tags, scope=scope, at=at, source="turn")
        draft = arguments.draft(details)._replace(
            text=inputs.text(text),
            speaker=inputs.label(speaker, "speaker"),
            session=inputs.label(session, "session"),
        )
        return self._store([draft])[0]

    def recall(
        self,
        query: str,
        *,
        limit: int = 5,
        reinforce: bool = True,
        **filters: Unpack[arguments.Filters],
    ) -> list[Hit]:
        """The best matches, best first. They count as used unless `reinforce` is False."""
        inputs.flag(reinforce, "reinforce")
        with self._searching(arguments.request(query, limit, filters)) as (_, found):
            records = [one.record for one in found]
        memories = self._used(records, reinforce)
        return [Hit(memory, *one[1:]) for memory, one in zip(memories, found, strict=True)]

    def context(
        self,
        query: str = "",
        *,
        budget: int = 1500,
        framing: str = "observe",
        count_tokens: Callable[[str], int] = estimate_tokens,
        reinforce: bool = True,
        **filters: Unpack[arguments.Filters],
    ) -> Context:
        """A block for a prompt: core memory, working memory and the best hits that fit."""
        inputs.flag(reinforce, "reinforce")
        style = inputs.choice(framing, Framing, "framing")
        if not callable(count_tokens):
            raise InvalidInputError("count_tokens must be a callable from a text to a number")
        request = arguments.request(query, prompt.hits_for(whole("budget", budget)), filters)
        with self._searching(request) as (op, found):
            text, records = prompt.compose(op, found, request.scopes, budget, style, count_tokens)
        core = [views.memory(record) for record in records if record.kind == Kind.CORE]
        hits = self._used([record for record in records if record.kind != Kind.CORE], reinforce)
        return Context(text, count_tokens(text) if text else 0, (*core, *hits))

    def focus(self, text: str, *, importance: float = 0.5, scope: str = DEFAULT) -> None:
        """Hold a text in working memory, which is in every context for the next two hours."""
        text, scope = inputs.text(text, longest=working.LONGEST), inputs.label(scope, "scope")
        with self._brain.operation(Access.WRITE) as op:
            working.focus(op, scope, text, within("importance", importance, 0, 1))

    def unfocus(self, text: str | None = None, *, scope: str = DEFAULT) -> None:
        """Drop a text from working memory, or all of it."""
        with self._brain.operation(Access.WRITE) as op:
            working.unfocus(op, inputs.label(scope, "scope"), text)

    def working_memory(self, *, scope: str = DEFAULT) -> list[FocusItem]:
        with self._brain.operation(Access.READ) as op:
            return working.items(op, [inputs.label(scope, "scope")])

    def scopes(self) -> list[str]:
        """The scopes that hold a memory. Pass them as `scope=` to recall across all."""
        with self._brain.operation(Access.READ) as op:
            return op.scopes.names()

    def reembed(self) -> None:
        """Replace the store's vectors with those of this coordinator's embedder."""
        if self._embeddings is None:
            raise InvalidInputError("there is no embedder: open the store with embedder=")
        self._embeddings.start_over()

    def get(self, memory_id: str) -> Memory:
        with self._memory(memory_id) as (_, record):
            return views.memory(record)

    def memories(self) -> Iterator[Memory]:
        """Every memory, whatever its status, in the order stored."""
        last = -1
        while True:
            with self._brain.operation(Access.READ) as op:
                page = op.memories.page(last)
            if not page:
                return
            yield from map(views.memory, page)
            last = page[-1].seq

    def retention(self, memory_id: str) -> float:
        """The chance, from 0 to 1, that the memory would be recalled now."""
        with self._memory(memory_id) as (op, record):
            return ageing.retention(record, op.config, op.now)

    def inspect(self, memory_id: str) -> Inspection:
        with self._memory(memory_id) as (op, record):
            return views.inspection(op, record)

    def history(self, memory_id: str) -> list[Event]:
        with self._memory(memory_id) as (op, record):
            return views.history(op, record)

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
        end = None if until is None else times.instant(until, "until")
        within("points", whole("points", points), 2, 10_000)
        with self._memory(memory_id) as (op, record):
            return charting.curve(op, record, end, points, model)

    def associations(self, memory_id: str) -> list[Association]:
        """The memories that were stored or recalled with this one, strongest link first."""
        with self._memory(memory_id) as (op, record):
            linked = associations.linked_to(op, record.seq)
        return [Association(views.memory(other), weight) for other, weight in linked]

    def review_queue(
        self, *, limit: int | None = None, scope: str | None = None, kind: str | None = None
    ) -> list[Memory]:
        """What is due for review, weakest first, from every scope unless one is named."""
        most = None if limit is None else whole("limit", limit)
        with self._brain.operation(Access.READ) as op:
            due = lifecycle.review_queue(
                op, arguments.kind(kind), inputs.optional_label(scope, "scope")
            )
        return [views.memory(record) for record in due[:most]]

    def record_review(self, memory_id: str, grade: str) -> Memory:
        """Say how well it was remembered: again, hard, good or easy."""
        checked = inputs.choice(grade, Grade, "grade")
        with self._memory(memory_id, Access.WRITE) as (op, record):
            return views.memory(lifecycle.review(op, record, checked))

    def sleep(self, *, dry_run: bool = False) -> SleepReport:
        """Consolidate, and report every change. A dry run reports the same and makes none."""
        access = Access.REHEARSE if inputs.flag(dry_run, "dry_run") else Access.WRITE
        if not dry_run and self._embeddings is not None and self._embeddings.check():
            self._embeddings.catch_up(retry=True)
        with self._brain.operation(access) as op:
            return SleepReport(times.moment(op.now), dry_run, tuple(cycle.sleep(op)))

    def forget(self, memory_id: str) -> None:
        """Destroy a memory, leaving no trace of it in the database's files."""
        with self._memory(memory_id, Access.WRITE) as (op, record):
            lifecycle.forget(op, record)
        self._brain.store.scrub()

    def _store(self, drafts: list[encoding.Draft]) -> list[Memory]:
        embeddings = self._embeddings if self._embeddings and self._embeddings.check() else None
        with self._brain.operation(Access.WRITE) as op:
            stored = [views.memory(record) for record in encoding.store(op, drafts)]
        if embeddings is not None:
            embeddings.catch_up()
        return stored

    @contextmanager
    def _searching(self, request: Request) -> Iterator[tuple[Operation, list[Found]]]:
        embeddings, vector = self._embeddings, None
        if embeddings is not None and self._brain.config.ranking.meaning and request.query.strip():
            vector = embeddings.embed_query(request.query)
        with self._brain.operation(Access.READ) as op:
            meaning = None
            if embeddings is not None and vector is not None:
                meaning = Meaning(embeddings.similarities(op, vector))
            yield op, search.search(op, request, meaning)

    def _used(self, records: list[Record], reinforce: bool) -> list[Memory]:
        used: dict[int, Record] = {}
        if reinforce and records:
            with self._brain.operation(Access.WRITE) as op:
                used = search.reinforce(op, records)
        return [views.memory(used.get(record.seq, record)) for record in records]

    @contextmanager
    def _memory(
        self, memory_id: str, access: Access = Access.READ
    ) -> Iterator[tuple[Operation, Record]]:
        with self._brain.operation(access) as op:
            yield op, op.memories.by_id(inputs.label(memory_id, "the memory's id"))
