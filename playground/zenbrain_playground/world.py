"""A coordinator and its clock, on which steps are carried out."""

import tempfile
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any, Self, TypeVar

from zenbrain_core import (
    Clock,
    Config,
    Memory,
    MemoryCoordinator,
    Receipt,
    SimulatedClock,
    StorageError,
    SystemClock,
    ZenBrainError,
)
from zenbrain_playground import checkpoints, example, fingerprints, store_files, talk
from zenbrain_playground.checkpoints import Checkpoint
from zenbrain_playground.journal import Journal, Night, Question
from zenbrain_playground.released_ids import ReleasedIds
from zenbrain_playground.scenario import DAY, DEFAULT_SCOPE, Database, Scenario, Step

# What the first release lacked. Both change how many memories a step makes, and so their ids.
RELEASED_RULES: dict[str, Any] = {"user_profile": False, "junk_filter": False}

T = TypeVar("T")


class World:
    """What the page reads from: a simulation, or a real store."""

    brain: MemoryCoordinator
    clock: Clock
    receipt: Receipt
    """What the last step that wrote a text did."""
    retired: tuple[int, ...] = ()
    """Numbers that belonged to memories which were forgotten before the start."""

    def __init__(self) -> None:
        self._resources = ExitStack()
        self.journal = Journal()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def timeless(self, key: Hashable, caller: Callable[[], T]) -> T:
        """What `caller` reads, which time alone doesn't change. It suits a Jinja call block."""
        return caller()  # another process may have changed the store

    def scopes(self) -> list[str]:
        return self.timeless("scopes", self.brain.scopes) or [DEFAULT_SCOPE]

    def number(self, memory_id: str) -> int:
        """The short name by which the page points at a memory. It never changes."""
        if memory_id not in self.journal.numbers:
            self._number_the_newest()
            self.give_numbers([memory_id])
        return self.journal.numbers[memory_id]

    def give_numbers(self, ids: Iterable[str]) -> None:
        numbers = self.journal.numbers
        last = next(reversed(numbers.values()), 0)
        for memory_id in ids:
            while memory_id not in numbers:
                last += 1
                if last not in self.retired:
                    numbers[memory_id] = last

    def unused_numbers(self) -> tuple[int, ...]:
        """Those of forgotten memories, which a copy of the store must pass over."""
        used = {self.number(memory.id) for memory in self.brain.memories()}
        return tuple(sorted({*self.retired, *self.journal.numbers.values()} - used))

    def do(self, verb: str, *values: str | int, scope: str = DEFAULT_SCOPE) -> Any:
        """Carry out a step, and return what the coordinator returned."""
        return self._call(Step(verb, values, scope))

    def ask(self, query: str, *, reinforce: bool = False) -> Question:
        hits = self.brain.recall(query, scope=self.scopes(), reinforce=reinforce)
        self.journal.question = Question.of(query, hits)
        if hits:
            self.journal.touched = hits[0].memory.id
        return self.journal.question

    def _number_the_newest(self) -> None:
        newest = (memory.id for memory in self.brain.memories(newest_first=True))
        numbers = self.journal.numbers
        self.give_numbers(list(takewhile(lambda one: one not in numbers, newest))[::-1])

    def _call(self, step: Step) -> Any:
        journal = self.journal
        if step.verb == "recall":  # searching a real store must not change it
            return self.ask(str(step.values[0]), reinforce=isinstance(self, Simulation))
        if step.verb == "say":
            message = talk.say(self.brain, str(step.values[0]), step.scope)
            journal.messages.append(message)
            journal.question, journal.touched = message.question, [message.id, *message.learned][-1]
            return message
        destroys = step.verb in ("forget", "edit")
        if destroys:
            self._number_the_newest()
        if write := getattr(self.brain.with_receipts, step.verb, None):
            self.receipt = write(**step.arguments)
            result = self.receipt.memory
        else:
            result = getattr(self.brain, step.verb)(**step.arguments)
        if isinstance(result, Memory):
            journal.touched = result.id
        if destroys:
            journal.drop_quotations()
        return result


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
    """A scenario, played to its end or `until` a time. Steps that no longer apply are skipped.

    With a list of checkpoints, even an empty one, it starts from the latest that fits and makes
    more. It then lives in a temporary file, as it does if it starts from a database.
    """

    clock: SimulatedClock
    scenario: Scenario

    def __init__(
        self,
        scenario: Scenario,
        config: Config | None = None,
        *,
        kept: Sequence[Checkpoint] | None = None,
        until: datetime | None = None,
    ) -> None:
        super().__init__()
        self.readings: dict[Hashable, Any] = {}
        """What was read since anything but the time last changed."""
        self.checkpoints = [
            one for one in kept or () if one.leads_to(scenario) and (not until or one.at <= until)
        ]
        self._keeps, self._until = kept is not None, until
        self._path: Path | None = None
        self._since_checkpoint, self._stopped = 0, False
        self._ids_trusted_up_to: int | None = None
        try:
            self._begin(scenario, config or Config())
            self._released_ids = ReleasedIds(self.brain, self.journal)
            self.replay(scenario.steps[len(self.scenario.steps) :])
        except BaseException:
            self.close()
            raise

    def timeless(self, key: Hashable, caller: Callable[[], T]) -> T:
        if key not in self.readings:
            self.readings[key] = caller()
        reading: T = self.readings[key]
        return reading

    def do(self, verb: str, *values: str | int, scope: str = DEFAULT_SCOPE) -> Any:
        step = Step.of(verb, *values, scope=scope)
        step = fingerprints.noted(step, fingerprints.named(self.brain, step))
        longer = self.scenario.plus(step)
        self._keep_up(self.scenario.steps)
        result = self._play(step)
        self.scenario = longer
        return result

    def wait(self, days: int) -> None:
        self.do("advance", days * DAY, False)

    def go_on(self, seconds: int) -> None:
        """Lengthen the last step if it is a like wait, so that Play doesn't use up the scenario."""
        step, steps = Step.of("advance", seconds, self.scenario.nightly), self.scenario.steps
        last = steps[-1] if steps else Step.of("sleep")
        if last.verb != "advance" or last.seconds % DAY or last.values[1] != step.values[1]:
            self.do(step.verb, *step.values)
            return
        joined = Step.of("advance", last.seconds + seconds, last.values[1])
        longer = replace(self.scenario, steps=(*steps[:-1], joined))
        self._play(step)
        self.scenario = longer

    def replay(self, steps: Iterable[Step]) -> None:
        played = list(self.scenario.steps)
        for step in takewhile(lambda _: not self._stopped, steps):
            self._keep_up(played)
            played.append(self._replay(step, len(played)))
        self.scenario = replace(self.scenario, steps=tuple(played))

    def content(self) -> bytes:
        """The store as a file."""
        assert self._path
        return store_files.copy_of(self._path)

    def _begin(self, scenario: Scenario, config: Config) -> None:
        start, namespace, content = scenario.start, "default", b""
        self.began = example.START
        if isinstance(start, Database):
            self.began, namespace, content = start.at, start.namespace, start.content
            self.retired = start.retired
        self.clock, self.scenario = SimulatedClock(self.began), replace(scenario, steps=())
        if self.checkpoints:
            steps, at, content, journal = self.checkpoints[-1]
            self.clock.set(at)
            self.scenario, self.journal = replace(scenario, steps=steps), journal.copy()
        if content or self._keeps:
            self._path = Path(self._resources.enter_context(tempfile.TemporaryDirectory()), "copy")
            self._path.write_bytes(content)
        config = replace(config, **RELEASED_RULES) if scenario.released_rules else config
        self.brain = self._resources.enter_context(
            MemoryCoordinator(
                self._path, clock=self.clock, config=config, namespace=namespace, seed=example.SEED
            )
        )
        if start == "example" and not self.checkpoints:
            self._live_the_example()

    def _live_the_example(self) -> None:
        for day in takewhile(lambda _: not self._stopped, range(example.DAYS)):
            example.live(self.brain, day)
            if day == example.SLEEPS_ON:
                self._sleep()
            self._tick(DAY)
        self.journal.touched = next(self.brain.memories()).id

    def _replay(self, step: Step, place: int) -> Step:
        """Give the step as it should be kept from now on."""
        is_watched = self.scenario.released_rules and self._ids_trusted_up_to is None
        last_number = self._last_number() if is_watched else 0
        try:
            step = self._with_fingerprints(step)
            if step.about:
                step = fingerprints.aimed(self.brain, step)
            result = self._play(step)
        except StorageError:
            raise
        except ZenBrainError as error:
            self.journal.skipped.append((place, str(error)))
            may_have_shifted = step.verb in ("store", "share", "add_turn")
        else:
            may_have_shifted = is_watched and self._released_ids.may_have_shifted(step, result)
        if is_watched and may_have_shifted:
            self._ids_trusted_up_to = last_number
        return step

    def _with_fingerprints(self, step: Step) -> Step:
        """A step of the first release has none, so its ids count only while they must be right."""
        if step.about:
            return step
        try:
            named = fingerprints.named(self.brain, step)
        except StorageError:
            raise
        except ZenBrainError:
            return step._replace(about=(fingerprints.NOBODY,))
        most = self._ids_trusted_up_to
        if most is not None and any(self.number(one.id) > most for one in named):
            return step._replace(about=(fingerprints.NOBODY,))
        return fingerprints.noted(step, named)

    def _last_number(self) -> int:
        self._number_the_newest()
        return next(reversed(self.journal.numbers.values()), 0)

    def _keep_up(self, played: Sequence[Step]) -> None:
        if self._keeps and not self._until and self._since_checkpoint >= checkpoints.EVERY:
            made = Checkpoint(tuple(played), self.clock.now(), self.content(), self.journal.copy())
            self.checkpoints = checkpoints.thinned([*self.checkpoints, made])
            self._since_checkpoint = 0

    def _play(self, step: Step) -> Any:
        if cost := step.nights if step.verb == "advance" else 1:
            self.readings.clear()
            self._since_checkpoint += cost
        if step.verb == "sleep":
            return self._sleep()
        if step.verb != "advance":
            return self._call(step)
        nights = [self._sleep() for _ in range(step.nights) if self._tick(DAY)]
        self._tick(step.seconds - step.nights * DAY)
        return nights

    def _sleep(self) -> Night:
        report = self.brain.sleep()
        self.journal.nights.append(Night(report.at, report.changes))
        return self.journal.nights[-1]

    def _tick(self, seconds: int) -> bool:
        """Move the clock, and say whether it got all the way."""
        later = self.clock.advance(seconds=seconds)
        if self._until and later > self._until:
            self.clock.set(self._until)
            self._stopped = True
        return not self._stopped
