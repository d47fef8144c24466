"""A coordinator and its clock, on which steps are carried out."""

import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from zenbrain_core import (
    Clock,
    Config,
    Curve,
    Hit,
    Memory,
    MemoryCoordinator,
    Receipt,
    SimulatedClock,
    SleepReport,
    SystemClock,
    ZenBrainError,
)
from zenbrain_playground import example
from zenbrain_playground.scenario import DAY, Database, Scenario, Step


class World:
    """What the page reads from: a simulation, or a real store."""

    brain: MemoryCoordinator
    clock: Clock
    receipt: Receipt
    """What the last step that wrote a text did."""

    def __init__(self) -> None:
        self._resources = ExitStack()
        self.report: SleepReport | None = None
        self.query = ""
        self.hits: list[Hit] = []
        self.touched: str | None = None
        """The id of the memory that was last stored or used."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def scopes(self) -> list[str]:
        return self.brain.scopes() or ["default"]

    def do(self, verb: str, *values: str | int) -> Any:
        """Carry out a step, and return what the coordinator returned."""
        return self._call(Step(verb, values))

    def _call(self, step: Step) -> Any:
        if step.verb == "recall":
            return self._recall(str(step.values[0]))
        if write := getattr(self.brain.with_receipts, step.verb, None):
            self.receipt = write(**step.keywords)
            result = self.receipt.memory
        else:
            result = getattr(self.brain, step.verb)(**step.keywords)
        if isinstance(result, Memory):
            self.touched = result.id
        if isinstance(result, SleepReport):
            self.report = result
        if step.verb in ("forget", "edit"):  # hits hold the words that just went
            self.query, self.hits = "", []
        return result

    def _recall(self, query: str) -> list[Hit]:
        # Searching a real store must not change it.
        counts = isinstance(self, Simulation)
        self.hits = self.brain.recall(query, scope=self.scopes(), reinforce=counts)
        self.query = query
        if self.hits:
            self.touched = self.hits[0].memory.id
        return self.hits


class Live(World):
    """The user's own store, in real time: a file, or a server's URL.

    `settings` are further arguments for its coordinator.
    """

    def __init__(
        self, path: Path | str, namespace: str, settings: dict[str, Any] | None = None
    ) -> None:
        super().__init__()
        if isinstance(path, Path) and not (path.is_file() and path.stat().st_size):
            raise ZenBrainError(f"there is no store at {str(path)!r}")
        self.name = path.name if isinstance(path, Path) else "PostgreSQL"  # a URL has a password
        self.path, self.namespace, self.clock = path, namespace, SystemClock()
        self.brain = self._resources.enter_context(
            MemoryCoordinator(path, namespace=namespace, **settings or {})
        )


class Simulation(World):
    """A scenario, played from its start. It lives in memory unless it has a database or a path."""

    clock: SimulatedClock

    def __init__(
        self, scenario: Scenario, config: Config | None = None, path: Path | None = None
    ) -> None:
        super().__init__()
        self.scenario = replace(scenario, steps=())
        self.results: list[str | None] = []
        """For each step, the id of the memory that it returned."""
        self.curves: dict[str, Curve] = {}
        """Those read since anything but the time last changed, by memory id."""
        try:
            self._begin(config, path)
            for step in scenario.steps:
                self._play(step)
        except BaseException:
            self.close()
            raise
        self.scenario = scenario

    def do(self, verb: str, *values: str | int) -> Any:
        step = Step.of(verb, *values)
        longer = self.scenario.plus(step)
        result = self._play(step)
        self.scenario = longer
        return result

    def wait(self, days: int) -> None:
        self.do("advance", days * DAY, False)

    def join_last_advances(self) -> None:
        """Make one step of two, so that playing doesn't use up the scenario."""
        *earlier, first, second = self.scenario.steps
        if first.seconds and not first.seconds % DAY and first.values[1] == second.values[1]:
            joined = Step.of("advance", first.seconds + second.seconds, second.values[1])
            self.scenario = replace(self.scenario, steps=(*earlier, joined))
            self.results.pop()

    def _begin(self, config: Config | None, path: Path | None) -> None:
        start, namespace = self.scenario.start, "default"
        self.clock = SimulatedClock(start.at if isinstance(start, Database) else example.START)
        self.began = self.clock.now()
        if isinstance(start, Database):
            if path is None:
                path = Path(self._resources.enter_context(tempfile.TemporaryDirectory()), "copy")
            path.write_bytes(start.content)
            namespace = start.namespace
        # Steps name memories by their seeded ids, which facts drawn in another way would shift.
        config = replace(config or Config(), user_profile=False, junk_filter=False)
        self.brain = self._resources.enter_context(
            MemoryCoordinator(
                path, clock=self.clock, config=config, namespace=namespace, seed=example.SEED
            )
        )
        if start == "example":
            self.touched = example.play(self.brain, self.clock).id

    def _play(self, step: Step) -> Any:
        if step.verb != "advance" or step.nights:
            self.curves.clear()
        result = self._advance(step) if step.verb == "advance" else self._call(step)
        self.results.append(result.id if isinstance(result, Memory) else None)
        return result

    def _advance(self, step: Step) -> list[SleepReport]:
        reports = []
        for _ in range(step.nights):
            self.clock.advance(days=1)
            reports.append(self.brain.sleep())
        self.clock.advance(seconds=step.seconds - step.nights * DAY)
        # Most nights change nothing, and their reports would hide the one that did.
        self.report = next((one for one in reversed(reports) if one.changes), self.report)
        return reports
