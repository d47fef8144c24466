"""The same history, lived under another config."""

from dataclasses import replace

from zenbrain_core import Memory
from zenbrain_playground import fingerprints, knobs
from zenbrain_playground.scenario import Scenario
from zenbrain_playground.world import Simulation


class Twin:
    """It follows a simulation step by step, so a new step doesn't cost a whole replay."""

    def __init__(self, scenario: Scenario) -> None:
        self._seen = replace(scenario, steps=())
        self.world = Simulation(self._seen, knobs.config(*scenario.what_if))

    def can_follow(self, scenario: Scenario) -> bool:
        steps = scenario.steps[: len(self._seen.steps)]
        return replace(scenario, steps=steps, nightly=self._seen.nightly) == self._seen

    def follow(self, scenario: Scenario) -> None:
        self.world.replay(scenario.steps[len(self._seen.steps) :])
        self._seen = scenario

    def counterpart(self, memory: Memory) -> str | None:
        """The id that a memory has here. None if it never came to be."""
        found = fingerprints.find(self.world.brain, fingerprints.of(memory), memory.id)
        return found.id if found else None
