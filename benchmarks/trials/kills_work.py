"""The work that is killed. With a simulated clock and a seed, it gives the same rows each time."""

import json
import random
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from unittest.mock import patch

from zenbrain_core import Config, ImportReport, MemoryCoordinator, SimulatedClock
from zenbrain_core.algorithms.replay import ReplayParameters
from zenbrain_core.engine import operation
from zenbrain_core.meaning import backlog
from zenbrain_core.sleep import night
from zenbrain_core.storage import migrations
from zenbrain_core.storage.opening import open_store
from zenbrain_core.storage.postgres.postgres_store import PostgresStore
from zenbrain_core.storage.protocol import Mode, placeholders
from zenbrain_core.storage.sqlite import SqliteStore
from zenbrain_core.writing import reindexing

START = datetime(2026, 1, 5, 9, tzinfo=UTC)
Signal = Callable[[], None]

_OLD_STORES = Path(__file__).parents[2] / "tests" / "storage"
_PEOPLE = ("Ann", "Ben", "Chloe", "David", "Emma", "Farid")
_CITIES = ("Berlin", "Lisbon", "Oslo", "Vienna", "Dublin", "Prague")
_THINGS = ("billing service", "search index", "mail queue", "login page", "backup job")
_FAULTS = ("timed out", "ran out of memory", "lost its certificate", "was rolled back")


def texts(number: int, seed: int) -> list[str]:
    """Facts that repeat and supersede each other, and events that sleep draws facts from."""
    pick = random.Random(seed).choice
    wordings = (
        lambda: f"{pick(_PEOPLE)} lives in {pick(_CITIES)}",
        lambda: f"The {pick(_THINGS)} listens on port {pick(range(8000, 8004))}",
        lambda: f"Today the {pick(_THINGS)} {pick(_FAULTS)} during the deploy",
        lambda: f"Yesterday {pick(_PEOPLE)} closed ticket {pick(range(999))} in {pick(_CITIES)}",
    )
    return [pick(wordings)() for _ in range(number)]


def opened(place: str, clock: SimulatedClock | None = None) -> MemoryCoordinator:
    return MemoryCoordinator(place, clock=clock or SimulatedClock(START), seed=0)


@contextmanager
def small_steps() -> Iterator[None]:
    """So that a small store takes several."""
    with (
        patch.multiple(night, STEP=8, COMPARED=4),
        patch.object(reindexing, "STEP", 5),
        patch.object(backlog, "STEP_MEMORIES", 8),
    ):
        yield


def nothing() -> None:
    pass


class Work:
    """Steps, each of which must be wholly there or wholly absent."""

    name: str
    acknowledges_each_step = True

    def prepare(self, place: str) -> None:
        with opened(place) as brain:
            brain.store_many(texts(12, seed=0))

    def run(self, place: str, begin: Signal, acknowledge: Signal, done: int = 0) -> None:
        """Do what is left after `done` steps."""
        raise NotImplementedError

    def run_stepwise(self, place: str, after_step: Signal) -> None:
        self.run(place, nothing, after_step)


class LongCall(Work):
    """One call that commits many times. Only its return acknowledges, and it is called again."""

    acknowledges_each_step = False

    def call(self, place: str, begin: Signal) -> None:
        raise NotImplementedError

    def run(self, place: str, begin: Signal, acknowledge: Signal, done: int = 0) -> None:
        with small_steps():
            self.call(place, begin)
        acknowledge()

    def run_stepwise(self, place: str, after_step: Signal) -> None:
        def watched(plain: Callable[..., Any]) -> Callable[..., Any]:
            @contextmanager
            def transaction(*arguments: object, **options: object) -> Iterator[object]:
                with plain(*arguments, **options) as sql:
                    yield sql
                if Mode.WRITE in arguments:
                    after_step()

            return transaction

        with (
            patch.object(SqliteStore, "transaction", watched(SqliteStore.transaction)),
            patch.object(PostgresStore, "_begun", watched(PostgresStore._begun)),
        ):
            self.run(place, nothing, nothing)


class OverdueSleep(LongCall):
    name = "overdue sleep"

    def prepare(self, place: str) -> None:
        with opened(place) as brain:
            brain.store_many(texts(44, seed=0), kind="episode", at=START - timedelta(days=400))

    def call(self, place: str, begin: Signal) -> None:
        config = Config(replay_parameters=ReplayParameters(per_sleep=1))
        with MemoryCoordinator(place, clock=SimulatedClock(START), seed=0, config=config) as brain:
            begin()
            brain.sleep()


class Encoding(LongCall):
    name = "missing vectors"

    def prepare(self, place: str) -> None:
        config = Config(builtin_meaning=False)
        with MemoryCoordinator(place, clock=SimulatedClock(START), seed=0, config=config) as brain:
            brain.store_many(texts(40, seed=0))

    def call(self, place: str, begin: Signal) -> None:
        with opened(place) as brain:
            begin()
            backlog.clear(brain.engine)


class Calls(Work):
    """A step is a call on the coordinator, on a day of its own."""

    steps: int

    def call(self, brain: MemoryCoordinator, step: int) -> object:
        raise NotImplementedError

    def run(self, place: str, begin: Signal, acknowledge: Signal, done: int = 0) -> None:
        clock = SimulatedClock(START)
        with opened(place, clock) as brain:
            begin()
            for step in range(done, self.steps):
                clock.set(START + timedelta(days=1 + step))
                self.call(brain, step)
                acknowledge()


class Storing(Calls):
    name, steps = "store", 8

    def call(self, brain: MemoryCoordinator, step: int) -> object:
        match step % 4:
            case 0:
                return brain.store(f"Greta lives in {_CITIES[step // 4]}")  # supersedes the last
            case 1:
                return brain.store_many(texts(5, seed=step))
            case 2:
                return brain.add_turn("Ann", f"We shipped release {step}!", session="standup")
            case _:
                old = next(brain.memories(kind="fact", status="active"))
                return brain.store(f"Note {step} replaces an older one", supersedes=old.id)


class Sleeping(Calls):
    name, steps = "sleep", 1

    def prepare(self, place: str) -> None:
        with opened(place) as brain:
            brain.store_many(texts(6, seed=0), at=START - timedelta(days=400))  # these fade
            brain.store_many(texts(24, seed=1))

    def call(self, brain: MemoryCoordinator, step: int) -> object:
        return brain.sleep()


class Importing(Work):
    """A step is a batch, which a report of progress acknowledges."""

    name = "import"

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "to import"
        self._folder.mkdir(exist_ok=True)
        for number in range(3):
            lines = (json.dumps({"text": text}) for text in texts(10, seed=10 + number))
            (self._folder / f"{number}.jsonl").write_text("\n".join(lines))

    def run(self, place: str, begin: Signal, acknowledge: Signal, done: int = 0) -> None:
        totals = {0}

        def progress(report: ImportReport) -> None:
            if report.added + report.known not in totals:  # the last report repeats a total
                totals.add(report.added + report.known)
                acknowledge()

        with opened(place) as brain:
            begin()
            brain.import_file(self._folder, progress=progress)  # all of it, as a user would


class Opening(LongCall):
    def call(self, place: str, begin: Signal) -> None:
        begin()
        opened(place).close()


class Migrating(Opening):
    """From the rows that the code of that format wrote. The new index is a part of it."""

    def __init__(self, version: int) -> None:
        self._version = version
        self.name = f"migration from {f'format {version}' if version else 'nothing'}"

    def prepare(self, place: str) -> None:
        if not self._version:
            return
        with (
            patch.object(migrations, "STEPS", migrations.STEPS[: self._version]),
            closing(open_store(place, "default")) as store,
            closing(sqlite3.connect(":memory:")) as old,
            store.transaction(Mode.WRITE) as sql,
        ):
            old.executescript((_OLD_STORES / f"format_{self._version}.sql").read_text("utf-8"))
            tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            for table in {name for (name,) in tables} - {"zenbrain_format"}:
                if rows := old.execute(f"SELECT * FROM {table}").fetchall():
                    sql.run_many(f"INSERT INTO {table} VALUES ({placeholders(len(rows[0]))})", rows)


class Reindexing(Opening):
    name = "re-index"

    def prepare(self, place: str) -> None:
        with (
            patch.object(operation, "TEXT_VERSION", operation.TEXT_VERSION - 1),
            opened(place) as brain,
        ):
            brain.store_many(texts(40, seed=0))
            # The index of an earlier analyser differs, or a re-index would change no row.
            with brain.engine.store.transaction(Mode.WRITE) as sql:
                sql.run("UPDATE postings SET term = term || '~' WHERE substr(term, 1, 1) <> '@'")
                sql.run("UPDATE memories SET terms = replace(terms, ' ', '~ ') || '~'")
