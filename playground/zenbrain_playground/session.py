"""One tab's state: its world, what is selected and open, and where Undo and Redo lead."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from zenbrain_core import Graph, MemoryCoordinator
from zenbrain_playground import databases, example
from zenbrain_playground.catalogue import Catalogue
from zenbrain_playground.checkpoints import Checkpoint
from zenbrain_playground.imports import Import
from zenbrain_playground.scenario import DEFAULT_SCOPE, Scenario
from zenbrain_playground.stories import Story
from zenbrain_playground.trail import Trail
from zenbrain_playground.twin import Twin
from zenbrain_playground.world import Live, Simulation, World

# The engine lists what is due, but not what will be, so the schedule is read a memory at a time.
MOST_SCHEDULED = 200
# A real store is read again as often as takes this share of the time.
REREADING_SHARE = 0.1


@dataclass(frozen=True)
class Notice:
    """The answer to an action. The page shows it beside that action's control."""

    text: str
    is_error: bool = False


class Session:
    """With a `store` it is a dashboard. `course` says whether the notebooks are served too."""

    world: World
    """What the page shows: the present, or an earlier day of it."""
    present: World
    selected: str | None = None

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
        self._scope = DEFAULT_SCOPE
        self.lesson: str | None = None
        self.guesses: dict[str, int] = {}
        self.night: int | None = None
        self.message: str | None = None
        self.day: str | None = None
        """The night, the message and the calendar's day that are open, if one was chosen."""
        self.outbox: dict[str, Any] = {}
        """What goes out with the next answer alone, such as a text to copy."""
        self.trail = Trail()
        self.story: Story | None = None
        """The one that was just opened, whose hint says what to look for."""
        self.imported: Import | None = None
        """The last import, until it is dismissed or another scenario is opened."""
        self.graph: Graph | None = None
        """As it was last read for the map, whose lists and plot share it."""
        self._twin: Twin | None = None
        self._reread_at = 0.0
        self.present = self.live or Simulation(Scenario(), kept=())
        self._show(self.present)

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
        return self.present.scenario if isinstance(self.present, Simulation) else None

    @property
    def is_past(self) -> bool:
        return self.world is not self.present

    @property
    def suggested_question(self) -> str:
        if self.story:
            return self.story.question
        return example.QUESTION if self.scenario and self.scenario.start == "example" else ""

    @property
    def scopes(self) -> list[str]:
        return sorted({DEFAULT_SCOPE, *self.world.scopes()}, key=lambda one: one != DEFAULT_SCOPE)

    @property
    def scope(self) -> str:
        """Where new texts go, and what the layers, the profile and the map show."""
        is_there = self._scope == DEFAULT_SCOPE or self._scope in self.world.scopes()
        return self._scope if is_there else DEFAULT_SCOPE

    @scope.setter
    def scope(self, name: str) -> None:
        self._scope = name

    def simulation(self) -> Simulation:
        """The world in which time may move: for a real store, a copy made now."""
        if isinstance(self.present, Live):
            self.present = Simulation(Scenario(databases.snapshot(self.present)), kept=())
            self._show(self.present, self.selected)
        assert isinstance(self.present, Simulation)
        return self.present

    def open(
        self, scenario: Scenario, trail: Trail | None = None, kept: Sequence[Checkpoint] = ()
    ) -> None:
        """Show another scenario. If it can't be played, the present one stays."""
        self._replace(Simulation(scenario, kept=kept))
        self.trail, self.scope, self.story = trail or Trail(), DEFAULT_SCOPE, None

    def back_to_store(self) -> None:
        assert self.live
        self._replace(self.live)
        self.trail = Trail()

    def undo(self) -> None:
        scenario, trail = self.trail.back(self.scenario or Scenario())
        self._replace(Simulation(scenario, kept=self.simulation().checkpoints), self.selected)
        self.trail = trail

    def redo(self) -> None:
        scenario, trail = self.trail.forward(self.scenario or Scenario())
        world = self.simulation()
        world.replay(scenario.steps[len(world.scenario.steps) :])
        self.trail = trail
        self.reread()

    def look_back(self, day: int) -> None:
        """Show the scenario as it was on one of its days. The last of them is the present."""
        present = self.simulation()
        until = present.began + timedelta(days=day)
        if day >= (present.clock.now() - present.began).days:
            self.return_to_present()
            return
        past = Simulation(present.scenario, kept=present.checkpoints, until=until)
        if self.is_past:
            self.world.close()
        self._show(past, self.selected)

    def return_to_present(self) -> None:
        if self.is_past:
            self.world.close()
            self._show(self.present, self.selected)

    def reread(self) -> None:
        """Let go of memories that no longer exist."""
        self.catalogue.reread()
        if self.selected not in self.catalogue.ids:
            self.selected = next(reversed(self.catalogue.ids), None)

    def follow_store(self) -> None:
        """Take in what other processes have stored and forgotten."""
        start = time.monotonic()
        if start < self._reread_at:
            self.catalogue.catch_up()
            return
        self.reread()
        if len(self.catalogue.ids) > MOST_SCHEDULED:
            self._reread_at = start + (time.monotonic() - start) / REREADING_SHARE

    def schedule(self) -> list[tuple[datetime, str]]:
        """When each of the newest active memories is due, soonest first."""
        states = map(self.brain.inspect, self.catalogue.ids[-MOST_SCHEDULED:])
        active = (state for state in states if state.memory.status == "active")
        return sorted((state.due_at, state.memory.id) for state in active if state.due_at)

    def twin(self) -> Twin:
        scenario = self.simulation().scenario
        if self._twin is None or not self._twin.can_follow(scenario):
            self._drop_twin()
            self._twin = Twin(scenario)
        self._twin.follow(scenario)
        return self._twin

    def _replace(self, world: World, selected: str | None = None) -> None:
        self._leave()
        self.present, self.imported = world, None
        self._show(world, selected)

    def _show(self, world: World, selected: str | None = None) -> None:
        self.world, self.catalogue = world, Catalogue(world)
        self.night = self.message = self.day = None
        ids = self.catalogue.ids
        wanted = (selected, world.journal.touched, *ids[-1:])
        self.selected = next((one for one in wanted if one in ids), None)

    def _leave(self) -> None:
        self._drop_twin()
        for world in {self.world, self.present} - {self.live}:
            world.close()

    def _drop_twin(self) -> None:
        if self._twin:
            self._twin.world.close()
        self._twin = None
