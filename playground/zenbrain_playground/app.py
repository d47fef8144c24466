"""The Panel component that joins a session, its charts and the page."""

from dataclasses import asdict
from typing import Any

import param
from panel.custom import JSComponent
from panel.io import hold
from panel.pane import Bokeh
from panel.viewable import Child

from zenbrain_playground import markup, views, wording
from zenbrain_playground.chart import Line, RetentionChart
from zenbrain_playground.session import Session


class Playground(JSComponent):
    """The whole page.

    The browser sends each action as one message that carries its own input. Widgets' values would
    be debounced and merged on the way, which loses quick clicks and the last letters typed.
    """

    skeleton = param.String()
    screen = param.Dict(doc="Each region's HTML, the notice, and how many requests are answered.")
    retention = Child()
    fsrs = Child()
    ebbinghaus = Child()

    _esm = "static/page.js"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._answered = 0
        self._charts = {
            "retention": RetentionChart("retention", small=False),
            **{model: RetentionChart(model, small=True) for model in wording.MODELS},
        }
        super().__init__(  # type: ignore[no-untyped-call]
            skeleton=markup.skeleton(),
            stylesheets=[markup.static(name) for name in ("base.css", "page.css", "controls.css")],
            sizing_mode="stretch_width",
            margin=0,
            **{
                name: Bokeh(chart.figure, sizing_mode="stretch_both", margin=0)
                for name, chart in self._charts.items()
            },
        )
        self._draw()

    def _handle_msg(self, data: Any) -> None:
        self._answered += 1
        self._session.handle(data)
        with hold():
            self._draw()

    def _draw(self) -> None:
        view = views.read(self._session)
        lines = [
            Line(
                row.state.memory.text, row.curve, row.selected, row.state.memory.status == "dormant"
            )
            for row in view.rows.values()
        ]
        self._charts["retention"].draw(lines, view.now, view.until)
        for model, curve in view.models.items():
            line = Line(view.selected.state.memory.text, curve)
            self._charts[model].draw([line], view.now, view.until)
        self.screen = {
            "regions": markup.regions(view),
            "notice": asdict(view.notice) if view.notice else {},
            "answered": self._answered,
        }
