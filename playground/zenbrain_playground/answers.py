"""What the page is told after each request: only what differs from what it has."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from zenbrain_core import ZenBrainError
from zenbrain_playground import checkpoints, databases, markup, packing, requests, wording
from zenbrain_playground.scenario import Database
from zenbrain_playground.session import Notice, Session


class Answers:
    """`plot` draws the Bokeh plot with a name, if the open view has one."""

    def __init__(self, session: Session, plot: Callable[[str], None] | None = None) -> None:
        self._session, self._plot = session, plot
        self._regions: dict[str, str] = {}
        self._saved = session.scenario, session.trail
        self._checkpoint: checkpoints.Checkpoint | None = None

    def to(self, request: Mapping[str, object]) -> dict[str, Any]:
        session = self._session
        before = session.scenario, session.world
        answer: dict[str, Any] = {}
        try:
            notice = requests.handle(session, request)
            if not notice.is_error or session.live or (session.scenario, session.world) != before:
                answer = self.screen()
        except ZenBrainError as error:  # a store that can no longer be read
            notice = Notice(str(error), is_error=True)
        except databases.SIGNS_OF_DAMAGE as error:
            # Not all damage shows when a file is opened. Without a file, this is a bug.
            if session.scenario and not isinstance(session.scenario.start, Database):
                raise
            notice = Notice(f"The database seems to be damaged ({error!r:.80}).", is_error=True)
        answer |= {"notice": asdict(notice), **session.outbox}
        session.outbox = {}
        if "resumed" in answer:
            self._saved, self._checkpoint = (session.scenario, session.trail), self._worth_saving()
        elif work := self._work(is_new="shelve" in answer):
            answer["work"] = work
        return answer

    def screen(self) -> dict[str, Any]:
        session, had = self._session, self._regions
        self._regions = markup.regions(session)
        plot = session.view if "data-plotted" in self._regions["view"] else ""
        if plot and self._plot:
            self._plot(plot)
        scenario = session.scenario
        return {
            "regions": {one: html for one, html in self._regions.items() if had.get(one) != html},
            "state": {
                "view": session.view,
                "tab": wording.VIEWS[session.view].tab,
                "plot": plot,
                "undo": bool(session.trail.marks),
                "redo": bool(session.trail.undone),
                "past": session.is_past,
                "example": bool(scenario and scenario.start == "example"),
                "question": session.suggested_question or wording.ANY_QUESTION,
                "nightly": bool(scenario and scenario.nightly),
                "copy": bool(session.live and scenario),
            },
        }

    def _work(self, *, is_new: bool) -> dict[str, object]:
        """What the browser should save, if that changed. A real store never goes there."""
        session, scenario = self._session, self._session.scenario
        is_same = (scenario, session.trail) == self._saved
        if session.live or scenario is None or (is_same and not is_new):
            return {}
        self._saved = scenario, session.trail
        world = session.simulation()
        memories = wording.counted(len(session.catalogue.ids), "memory", "memories")
        work: dict[str, object] = {
            "line": packing.pack(scenario, session.trail),
            "summary": f"{memories}, day {(world.clock.now() - world.began).days}",
            "touched": session.trail != ((), ()),
        }
        if is_new:
            content = scenario.start.content if isinstance(scenario.start, Database) else b""
            work["database"] = base64.b64encode(content).decode()
        if (checkpoint := self._worth_saving()) is not self._checkpoint or is_new:
            self._checkpoint = checkpoint
            work["checkpoint"] = checkpoints.as_text(checkpoint) if checkpoint else ""
        return work

    def _worth_saving(self) -> checkpoints.Checkpoint | None:
        """The last but one, so that the first Undo after a reload is quick too."""
        return next(iter(self._session.simulation().checkpoints[-2:]), None)
