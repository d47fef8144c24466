"""What the page is told after each request: only what differs from what it has."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from zenbrain_core import ZenBrainError
from zenbrain_playground import databases, markup, packing, requests
from zenbrain_playground.scenario import Database
from zenbrain_playground.session import Notice, Session


class Answers:
    def __init__(self, session: Session, explore: Callable[[Session], None] | None = None) -> None:
        self._session, self._explore = session, explore
        self._regions: dict[str, str] = {}
        self._scenario = session.scenario

    def to(self, request: Mapping[str, object]) -> dict[str, Any]:
        session, before = self._session, self._session.scenario
        answer: dict[str, Any] = {}
        try:
            notice = requests.handle(session, request)
            if not notice.is_error or session.scenario is not before:
                answer = self.screen()
        except ZenBrainError as error:  # a store that can no longer be read
            notice = Notice(str(error), is_error=True)
        except databases.SIGNS_OF_DAMAGE as error:
            # Not all damage shows when a file is opened. Without a file, this is a bug.
            if session.scenario and not isinstance(session.scenario.start, Database):
                raise
            notice = Notice(f"The database seems to be damaged ({error!r:.80}).", is_error=True)
        answer["notice"] = asdict(notice)
        if session.handout:
            answer["handout"], session.handout = session.handout, {}
        if work := self._work():
            answer["work"] = work
        return answer

    def screen(self) -> dict[str, Any]:
        session, had = self._session, self._regions
        self._regions = markup.regions(session)
        is_exploring = session.view == "history" and "data-model" in self._regions["view"]
        if is_exploring and self._explore:
            self._explore(session)
        return {
            "regions": {one: html for one, html in self._regions.items() if had.get(one) != html},
            "state": {
                "view": session.view,
                "exploring": is_exploring,
                "undo": session.can_undo,
                "nightly": bool(session.scenario and session.scenario.nightly),
                "copy": bool(session.live and session.scenario),
            },
        }

    def _work(self) -> dict[str, str]:
        """What the browser should save, if that changed. A real store never goes there."""
        before, now = self._scenario, self._session.scenario
        if self._session.live or before is None or now is None or now == before:
            return {}
        self._scenario = now
        work = {"line": packing.pack(now)}
        if now.start != before.start:
            content = now.start.content if isinstance(now.start, Database) else b""
            work["database"] = base64.b64encode(content).decode()
        return work
