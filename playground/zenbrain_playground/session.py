"""One tab's state: its world, what is selected and open, and what Undo goes back to."""

from collections import deque
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from zenbrain_core import MemoryCoordinator, ZenBrainError
from zenbrain_playground import databases
from zenbrain_playground.catalogue import Catalogue
from zenbrain_playground.imports import Import
from zenbrain_playground.scenario import Scenario
from zenbrain_playground.twin import Twin
from zenbrain_playground.world import Live, Simulation, World

UNDO_DEPTH = 50
# The engine lists what is due, but not what will be, so the schedule is read a memory at a time.
MOST_SCHEDULED = 200


@dataclass(frozen=True)
class Notice:
    """The answer to an action. The page shows it beside that action's control."""

    text: str
    is_error: bool = False


class Session:
    """With a `store` it is a dashboard. `course` says whether the notebooks are served too."""

    world: World
    selected: str | None

    def __init__(
        self,
        store: Path | str | None = None,
        namespace: str = "default",
        *,
        course: bool = True,
        settings: dict[str, Any] | None = None,
    ) -> None:
        self.course = course
        self.live = None if store is None else Live(store, namespace, settings)
        self.view = "memories"
        self.scope = "default"
        self.lesson: str | None = None
        self.guesses: dict[str, int] = {}
        self.handout: dict[str, str] = {}
        """A text to copy or a file to save, which goes out with the next answer."""
        self.earlier: deque[Scenario] = deque(maxlen=UNDO_DEPTH)
        self._twin: Twin | None = None
        self._show(self.live or Simulation(Scenario()))

    def close(self) -> None:
        self._leave()
        if self.live:
            self.live.close()

    @property
    def brain(self) -> MemoryCoordinator:
        return self.world.brain

    @property
    def scenario(self) -> Scenario | None:
        """None while a real store is shown."""
        return self.world.scenario if isinstance(self.world, Simulation) else None

    @property
    def can_undo(self) -> bool:
        return self.scenario is not None and bool(self.earlier or self.scenario.steps)

    def simulation(self) -> Simulation:
        """The world in which time may move: for a real store, a copy made now."""
        if isinstance(self.world, Live):
            self.world = Simulation(Scenario(databases.snapshot(self.world)))
            self.catalogue = Catalogue(self.world)
        assert isinstance(self.world, Simulation)
        return self.world

    def open(self, scenario: Scenario) -> None:
        """Show another scenario. If it can't be played, the present one stays."""
        world = Simulation(scenario)
        self._leave()
        self._show(world)

    def back_to_store(self) -> None:
        assert self.live
        self._leave()
        self.earlier.clear()
        self._show(self.live)

    def undo(self) -> None:
        now, selected = self.scenario, self.selected
        if now is None or not self.can_undo:
            raise ZenBrainError("There is nothing to undo.")
        before = self.earlier.pop() if self.earlier else replace(now, steps=now.steps[:-1])
        self.open(replace(before, nightly=now.nightly, what_if=now.what_if))
        if selected in self.catalogue.numbers:
            self.selected = selected

    def reread(self) -> None:
        """Let go of memories that no longer exist."""
        self.catalogue.reread()
        ids = set(self.catalogue.ids)
        self.world.hits = [hit for hit in self.world.hits if hit.memory.id in ids]
        if self.selected not in ids:
            self.selected = next(reversed(self.catalogue.ids), None)

    def schedule(self) -> list[tuple[datetime, str]]:
        """When each of the newest active memories is due, soonest first."""
        states = map(self.brain.inspect, self.catalogue.ids[-MOST_SCHEDULED:])
        active = (state for state in states if state.memory.status == "active")
        return sorted((state.due_at, state.memory.id) for state in active if state.due_at)

    def twin(self, original: Simulation) -> Twin:
        if self._twin is None or not self._twin.can_follow(original.scenario):
            self._drop_twin()
            self._twin = Twin(original.scenario)
        self._twin.follow(original)
        return self._twin

    def _show(self, world: World) -> None:
        self.world = world
        self.imported: Import | None = None
        """The last import, until it is dismissed or another world is shown."""
        self.catalogue = Catalogue(world)
        self.selected = world.touched
        if self.selected not in self.catalogue.numbers:
            self.selected = next(reversed(self.catalogue.ids), None)

    def _leave(self) -> None:
        self._drop_twin()
        if self.world is not self.live:
            self.world.close()

    def _drop_twin(self) -> None:
        if self._twin:
            self._twin.world.close()
        self._twin = None
