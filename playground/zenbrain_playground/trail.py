"""Where Undo and Redo lead within one scenario."""

from dataclasses import replace
from typing import NamedTuple

from zenbrain_core import ZenBrainError
from zenbrain_playground.scenario import Scenario, Step


class Trail(NamedTuple):
    marks: tuple[int, ...] = ()
    """How many steps there were before each action."""
    undone: tuple[tuple[Step, ...], ...] = ()
    """The steps of each action that was taken back, the latest last."""

    def marked(self, count: int) -> "Trail":
        return Trail((*self.marks, count))

    def back(self, now: Scenario) -> tuple[Scenario, "Trail"]:
        if not self.marks:
            raise ZenBrainError("There is nothing to undo.")
        count = self.marks[-1]
        trail = Trail(self.marks[:-1], (*self.undone, now.steps[count:]))
        return replace(now, steps=now.steps[:count]), trail

    def forward(self, now: Scenario) -> tuple[Scenario, "Trail"]:
        if not self.undone:
            raise ZenBrainError("There is nothing to redo.")
        trail = Trail((*self.marks, len(now.steps)), self.undone[:-1])
        return replace(now, steps=now.steps + self.undone[-1]), trail
