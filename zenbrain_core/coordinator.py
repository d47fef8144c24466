"""The public face of the engine. It checks arguments, opens a transaction and delegates."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, tzinfo
from typing import Self

from zenbrain_core import inputs, times
from zenbrain_core.algorithms._checks import whole, within
from zenbrain_core.clock import Clock, SystemClock
from zenbrain_core.config import Config
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import ageing, associations, charting, encoding, lifecycle, views
from zenbrain_core.layers.operation import Brain, Operation
from zenbrain_core.model import (
    Association,
    Curve,
    Event,
    Grade,
    Hit,
    Inspection,
    Kind,
    Memory,
    SleepReport,
)
from zenbrain_core.recall import search
from zenbrain_core.sleep import cycle
from zenbrain_core.storage.opening import open_store
from zenbrain_core.storage.protocol import Access
from zenbrain_core.storage.records import Record

DEFAULT = "default"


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
        self._brain = Brain(open_store(path), namespace, config, clock, zone, seed)
        try:
            self._brain.update_index()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._brain.store.close()

    def store(
        self,
        text: str,
        *,
        kind: str = "auto",
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
        at: datetime | None = None,
        importance: float = 0.5,
        pinned: bool = False,
    ) -> Memory:
        """Remember a text. A fact that is already known is reinforced, and returned."""
        draft = _draft(kind, tags, scope, at, importance, pinned)
        return self._store([draft._replace(text=inputs.text(text))])[0]

    def store_many(
        self,
        texts: Iterable[str],
        *,
        kind: str = "auto",
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
        at: datetime | None = None,
        importance: float = 0.5,
        pinned: bool = False,
    ) -> list[Memory]:
        """Remember every text in one transaction, or, on an error, none."""
        draft = _draft(kind, tags, scope, at, importance, pinned)
        listed = enumerate(inputs.several(texts, "texts"))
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
        draft = _draft(Kind.EPISODE, tags, scope, at, 0.5, False)._replace(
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
        scope: str = DEFAULT,
        kind: str | None = None,
        reinforce: bool = True,
    ) -> list[Hit]:
        """The best matches, best first. They count as used unless `reinforce` is False."""
        request = search.Request(
            inputs.string(query, "query"),
            whole("limit", limit),
            inputs.label(scope, "scope"),
            _kind(kind),
        )
        inputs.flag(reinforce, "reinforce")
        with self._brain.operation(Access.READ) as op:
            found = search.search(op, request)
        if reinforce and found:
            with self._brain.operation(Access.WRITE) as op:
                found = search.reinforce(op, found)
        return [Hit(views.memory(one.record), one.score, one.why) for one in found]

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
            due = lifecycle.review_queue(op, _kind(kind), inputs.optional_label(scope, "scope"))
        return [views.memory(record) for record in due[:most]]

    def record_review(self, memory_id: str, grade: str) -> Memory:
        """Say how well it was remembered: again, hard, good or easy."""
        checked = inputs.choice(grade, Grade, "grade")
        with self._memory(memory_id, Access.WRITE) as (op, record):
            return views.memory(lifecycle.review(op, record, checked))

    def sleep(self, *, dry_run: bool = False) -> SleepReport:
        """Consolidate, and report every change. A dry run reports the same and makes none."""
        access = Access.REHEARSE if inputs.flag(dry_run, "dry_run") else Access.WRITE
        with self._brain.operation(access) as op:
            return SleepReport(times.moment(op.now), dry_run, tuple(cycle.sleep(op)))

    def forget(self, memory_id: str) -> None:
        """Destroy a memory, leaving no trace of it in the database's files."""
        with self._memory(memory_id, Access.WRITE) as (op, record):
            lifecycle.forget(op, record)
        self._brain.store.scrub()

    def _store(self, drafts: list[encoding.Draft]) -> list[Memory]:
        with self._brain.operation(Access.WRITE) as op:
            return [views.memory(record) for record in encoding.store(op, drafts)]

    @contextmanager
    def _memory(
        self, memory_id: str, access: Access = Access.READ
    ) -> Iterator[tuple[Operation, Record]]:
        with self._brain.operation(access) as op:
            yield op, op.memories.by_id(inputs.label(memory_id, "the memory's id"))


def _kind(kind: str | None) -> Kind | None:
    return None if kind in (None, "auto") else inputs.choice(kind, Kind, "kind", also="auto")


def _draft(
    kind: str,
    tags: Iterable[str] | None,
    scope: str,
    at: datetime | None,
    importance: float,
    pinned: bool,
) -> encoding.Draft:
    return encoding.Draft(
        text="",
        kind=_kind(kind),
        scope=inputs.label(scope, "scope"),
        tags=inputs.tags(tags),
        at=None if at is None else times.instant(at, "at"),
        importance=float(within("importance", importance, 0, 1)),
        pinned=inputs.flag(pinned, "pinned"),
    )
