"""The same history, lived under another config."""

from zenbrain_core import NotFoundError, ZenBrainError
from zenbrain_playground import knobs
from zenbrain_playground.scenario import VERBS, Scenario
from zenbrain_playground.world import Simulation

_IDS = {"memory_id", "source_id", "target_id", "target"}


class Twin:
    """It follows a simulation step by step, so a new step doesn't cost a whole replay."""

    def __init__(self, scenario: Scenario) -> None:
        self.skipped = 0
        """Steps that made no sense here, such as resolving a conflict that never opened."""
        self.world = Simulation(Scenario(scenario.start), knobs.config(*scenario.what_if))
        self._seen = Scenario(scenario.start, what_if=scenario.what_if)
        self._ids: dict[str, str] = {}

    def can_follow(self, scenario: Scenario) -> bool:
        seen = self._seen
        same = (seen.start, seen.what_if) == (scenario.start, scenario.what_if)
        return same and scenario.steps[: len(seen.steps)] == seen.steps

    def follow(self, original: Simulation) -> None:
        done = len(self._seen.steps)
        self._seen = original.scenario
        for step, result in zip(self._seen.steps[done:], original.results[done:], strict=True):
            values = [
                self._ids.get(str(value), value) if name in _IDS else value
                for name, value in zip(VERBS[step.verb], step.values, strict=True)
            ]
            try:
                made = self.world.do(step.verb, *values)
            except ZenBrainError:
                self.skipped += 1
            else:
                if result:
                    self._ids[result] = made.id

    def counterpart(self, memory_id: str, text: str) -> str | None:
        """The id that a memory has here. None if it never came to be."""
        try:
            memory = self.world.brain.get(self._ids.get(memory_id, memory_id))
        except NotFoundError:
            return None
        return memory.id if memory_id in self._ids or memory.text == text else None
