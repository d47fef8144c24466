"""The History view's Bokeh plot: both models on one pair of axes, to zoom into and read off."""

from datetime import datetime

import numpy as np
from bokeh.models import (
    BoxZoomTool,
    ColumnDataSource,
    DatetimeTicker,
    DatetimeTickFormatter,
    HoverTool,
    NumeralTickFormatter,
    Range1d,
)
from bokeh.models.annotations.geometry import Span
from bokeh.plotting import figure

from zenbrain_core import Curve
from zenbrain_core.display import plain_names
from zenbrain_playground import views
from zenbrain_playground.session import Session

POINTS = 200
# A canvas can't follow the page's colours, so these read on light and on dark.
INK = "#80809a"
FONT = "Inter, system-ui, sans-serif"
COLOURS = {"fsrs": "#7168f0", "ebbinghaus": "#d9730d"}
DASHES = {"fsrs": "solid", "ebbinghaus": "dashed"}
ALPHAS = {"past": 1.0, "forecast": 0.6}


class Explorer:
    def __init__(self) -> None:
        self._days, self._now = Range1d(start=0, end=1), Span(dimension="height", line_color=INK)
        self.plot = figure(
            name="explorer",
            height=300,
            sizing_mode="stretch_width",
            x_axis_type="datetime",
            x_range=self._days,
            y_range=Range1d(start=0, end=1.05),
            tools=[BoxZoomTool(dimensions="width", visible=False), "reset"],
            toolbar_location="above",
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
        )
        self._sources = {
            (model, part): self._add_line(model, part) for model in COLOURS for part in ALPHAS
        }
        self.plot.add_layout(self._now)
        tips = [("Day", "@at{%d %b %Y}"), ("Retention", "@retention{0.0%}")]
        self.plot.add_tools(HoverTool(tooltips=tips, formatters={"@at": "datetime"}, visible=False))
        self.plot.toolbar.logo = None
        self.plot.xaxis.ticker = DatetimeTicker(desired_num_ticks=4)
        self.plot.xaxis.formatter = DatetimeTickFormatter(
            days="%-d %b", months="%b %Y", context=None
        )
        self.plot.yaxis.formatter = NumeralTickFormatter(format="0%")
        for axis in self.plot.axis:
            axis.update(
                axis_line_color=None,
                major_tick_line_color=None,
                minor_tick_line_color=None,
                major_label_text_color=INK,
                major_label_text_font=FONT,
            )
        for grid in self.plot.grid:
            grid.update(grid_line_color=INK, grid_line_alpha=0.2)
        [legend] = self.plot.legend
        self.plot.add_layout(legend, "below")
        legend.update(
            location="left",
            orientation="horizontal",
            spacing=16,
            margin=0,
            label_text_font=FONT,
            label_text_color=INK,
            background_fill_color=None,
            border_line_color=None,
        )

    def show(self, session: Session) -> None:
        screen = views.read(session)
        if screen.selected is None:
            return
        memory = screen.selected.state.memory
        for model in COLOURS:
            curve = session.brain.curve(memory.id, until=screen.until, points=POINTS, model=model)
            self._draw(model, curve)
        start, end = _milliseconds(curve.past[0].at), _milliseconds(screen.until)
        self._days.update(start=start, end=end, reset_start=start, reset_end=end)
        self._now.location = _milliseconds(screen.now)

    def _add_line(self, model: str, part: str) -> ColumnDataSource:
        source = ColumnDataSource({"at": [], "retention": []}, name=f"{model} {part}")
        self.plot.line(
            "at",
            "retention",
            source=source,
            line_color=COLOURS[model],
            line_width=2.5,
            line_dash=DASHES[model],
            line_alpha=ALPHAS[part],
            legend_label=plain_names.MODELS[model],
        )
        return source

    def _draw(self, model: str, curve: Curve) -> None:
        for part, points in (("past", curve.past), ("forecast", curve.forecast)):
            self._sources[model, part].data = {
                "at": np.array([_milliseconds(point.at) for point in points]),
                "retention": np.array([point.retention for point in points]),
            }


def _milliseconds(at: datetime) -> float:
    return 1000 * at.timestamp()
