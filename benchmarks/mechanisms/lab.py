"""What the workloads share: a fresh seeded store, and the description of an experiment."""

import random
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from statistics import fmean
from typing import Any, NamedTuple

from zenbrain_core import Config, Memory, MemoryCoordinator, SimulatedClock, Status

START = datetime(2026, 1, 5, 9, tzinfo=UTC)


class Lab:
    def __init__(self, config: Config, seed: int) -> None:
        self.clock, self.chance = SimulatedClock(START), random.Random(seed)
        self.config = config
        self.brain = MemoryCoordinator(clock=self.clock, config=config, seed=seed)
        self._used: set[str] = set()

    def word(self, syllables: int = 3) -> str:
        """A made-up word that this run has not used."""
        while True:
            pairs = (
                self.chance.choice("bdfgklmnprtvz") + self.chance.choice("aiou")
                for _ in range(syllables)
            )
            if (word := "".join(pairs) + "k") not in self._used:
                self._used.add(word)
                return word

    def words(self, count: int) -> list[str]:
        return [self.word() for _ in range(count)]

    def shuffled(self, *items: str) -> list[str]:
        return self.chance.sample(items, len(items))

    def store_apart(self, text: str, **details: Any) -> Memory:
        """Late enough that it isn't linked to the memory before it."""
        self.clock.advance(minutes=11)
        return self.brain.store(text, **details)

    def found(self, query: str, limit: int = 1, task: str | None = None) -> list[str]:
        hits = self.brain.recall(query, limit=limit, reinforce=False, task=task)
        return [hit.memory.text for hit in hits]

    def nights(self, count: int) -> None:
        for _ in range(count):
            self.brain.sleep()
            self.clock.advance(days=1)

    def is_active(self, memory: Memory) -> bool:
        return self.brain.get(memory.id).status == Status.ACTIVE


Workload = Callable[[Lab, bool], float]
"""A measure, on a workload that has the condition a mechanism is for, or on one without it."""


class Experiment(NamedTuple):
    switch: str
    measure: str
    workload: Workload
    positive: str
    negative: str
    lower_is_better: bool = False
    capacity: int | None = None

    def run(self, *, on: bool, planted: bool, seeds: range) -> float:
        switch: dict[str, Any] = {self.switch: on}
        config, results = replace(Config(capacity=self.capacity), **switch), []
        for seed in seeds:
            lab = Lab(config, seed)
            with lab.brain:
                results.append(self.workload(lab, planted))
        return fmean(results)

    def verdict(self, on: float, off: float) -> str:
        if abs(on - off) < 5e-4:  # less than the table shows
            return "no change"
        return "gain" if (on < off) == self.lower_is_better else "LOSS"
