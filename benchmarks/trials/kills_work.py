"""The work that is killed. With a simulated clock and a seed, it gives the same rows each time."""

import json
import random
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

from zenbrain_core import ImportReport, MemoryCoordinator, SimulatedClock
from zenbrain_core.engine import operation
from zenbrain_core.storage import migrations
from zenbrain_core.storage.protocol import Mode

START = datetime(2026, 1, 5, 9, tzinfo=UTC)
Signal = Callable[[], None]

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


class Opening(Work):
    """The steps are those that an opening takes, and only its return acknowledges them."""

    acknowledges_each_step = False

    def run(self, place: str, begin: Signal, acknowledge: Signal, done: int = 0) -> None:
        begin()
        with opened(place):
            acknowledge()


class Migrating(Opening):
    def __init__(self, version: int) -> None:
        self._version = version
        self.name = f"migration from {f'format {version}' if version else 'nothing'}"

    def prepare(self, place: str) -> None:
        if self._version:
            with patch.object(migrations, "STEPS", migrations.STEPS[: self._version]):
                super().prepare(place)

    def run_stepwise(self, place: str, after_step: Signal) -> None:
        for version in range(self._version, len(migrations.STEPS)):
            with patch.object(migrations, "STEPS", migrations.STEPS[: version + 1]):
                self.run(place, nothing, after_step)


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
