"""The Map view's Bokeh plot."""

import textwrap
from typing import Any

import numpy as np
from bokeh.models import (
    ColumnDataSource,
    CustomJS,
    HoverTool,
    PanTool,
    Range1d,
    TapTool,
    WheelZoomTool,
)
from bokeh.plotting import figure

from zenbrain_playground import markup, wording
from zenbrain_playground.explorer import COLOURS, FONT, INK
from zenbrain_playground.map_layout import MapLayout
from zenbrain_playground.session import Session

LIT = "#12b886"
MOST_EDGES = 150  # more would hide the marks
LABEL_WIDTH = 22
_LABEL_STYLE: dict[str, Any] = {
    "text_align": "center",
    "text_baseline": "middle",
    "text_font_size": "11px",
    "text_font": {"value": FONT},
    "text_color": "ink",
    "background_fill_color": "paper",
    "background_fill_alpha": 0.8,
    "border_radius": 4,
    "padding": (2, 4),
}
# The page's script turns this into a request, as it does a click on a row.
_ON_SELECT = """
    const [row] = source.selected.indices;
    if (row === undefined) return;
    dispatchEvent(new CustomEvent("zenbrain-select", {detail: source.data.id[row]}));
    source.selected.indices = [];
"""


class MemoryMap:
    def __init__(self) -> None:
        self._layout = MapLayout()
        self.plot = figure(
            name="map",
            height=520,
            sizing_mode="stretch_width",
            x_range=Range1d(start=-0.14, end=1.14),
            y_range=Range1d(start=-0.18, end=1.14),
            tools="zoom_in,zoom_out,reset",
            toolbar_location="above",
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
        )
        self.plot.axis.visible = self.plot.grid.visible = False
        self.plot.toolbar.logo = None
        self._edges = _source("map edges", "x0 y0 x1 y1 width colour alpha")
        self._dots = _source("map dots", "id x y size halo ring colour marker text about name rank")
        labels = _source("map labels", "x y name right below ink paper")
        labels.syncable = False
        self.plot.segment(
            "x0",
            "y0",
            "x1",
            "y1",
            source=self._edges,
            line_width="width",
            color="colour",
            alpha="alpha",
        )
        self.plot.scatter(
            "x", "y", source=self._dots, size="halo", color=LIT, alpha=0.35, line_width=0
        )
        self.plot.scatter(
            "x", "y", source=self._dots, size="ring", fill_color=None, line_color=INK, line_width=2
        )
        dots = self.plot.scatter(
            "x", "y", source=self._dots, size="size", marker="marker", color="colour", line_width=0
        )
        self.plot.text(
            "x",
            "y",
            text="name",
            source=labels,
            x_offset="right",
            y_offset="below",
            **_LABEL_STYLE,
        )
        # These need no button. With Ctrl, the wheel still scrolls the page, and a pinch zooms.
        wheel = WheelZoomTool(modifiers="ctrl", visible=False)
        hover = HoverTool(renderers=[dots], tooltips="<b>@text</b><br>@about", visible=False)
        self.plot.add_tools(PanTool(visible=False), TapTool(visible=False), wheel, hover)
        self.plot.toolbar.active_scroll = wheel
        select = CustomJS(args={"source": self._dots}, code=_ON_SELECT)
        self._dots.selected.js_on_change("indices", select)
        name = CustomJS(
            args={"plot": self.plot, "dots": self._dots, "labels": labels},
            code=markup.static("map_names.js"),
        )
        self._dots.js_on_change("data", name)
        self.plot.js_on_change("inner_width", name)
        self.plot.js_on_event("rangesupdate", name)

    def show(self, session: Session) -> None:
        assert session.graph
        world, question = session.world, session.world.journal.question
        memories = sorted(session.graph.memories, key=lambda memory: world.number(memory.id))
        places = self._layout.places([memory.text for memory in memories])
        rows = {memory.id: row for row, memory in enumerate(memories)}
        lit = [rows[id] for id, _ in (question.hits if question else ()) if id in rows]
        chosen = [rows[session.selected]] if session.selected in rows else []
        retentions = np.array([world.brain.retention(memory.id) for memory in memories])
        sizes = (5 + 23 * retentions) * min(1, 7 / len(memories) ** 0.5 + 0.15)
        names = [f"{world.number(one.id)}. {' '.join(one.text[:200].split())}" for one in memories]
        models = ["ebbinghaus" if memory.kind == "episode" else "fsrs" for memory in memories]
        self._dots.data = {
            "id": list(rows),
            "x": places[:, 0].copy(),
            "y": places[:, 1].copy(),
            "size": sizes,
            "halo": np.where(np.isin(range(len(rows)), lit), sizes + 22, 0),
            "ring": np.where(np.isin(range(len(rows)), chosen), sizes + 12, 0),
            "colour": [COLOURS[model] for model in models],
            "marker": ["circle" if model == "fsrs" else "square" for model in models],
            "text": [wording.shortened(name, 60) for name in names],
            "about": [
                f"{memory.kind}, retention {wording.percent(retention)}"
                for memory, retention in zip(memories, retentions, strict=True)
            ],
            "name": [
                textwrap.fill(one, LABEL_WIDTH, max_lines=2, placeholder="…") for one in names
            ],
            "rank": list(dict.fromkeys([*chosen, *lit, *np.argsort(-retentions).tolist()])),
        }
        edges = [one for one in session.graph.edges if one.source in rows and one.target in rows]
        edges.sort(
            key=lambda edge: (
                not {rows[edge.source], rows[edge.target]} & {*chosen, *lit},
                edge.kind == "association",
                -edge.weight,
            )
        )
        del edges[MOST_EDGES:]
        starts = places[[rows[edge.source] for edge in edges]]
        ends = places[[rows[edge.target] for edge in edges]]
        is_lit = [rows[edge.source] in lit and rows[edge.target] in lit for edge in edges]
        faint = min(0.4, 3 / (1 + len(edges)) ** 0.6)
        self._edges.data = {
            "x0": starts[:, 0].copy(),
            "y0": starts[:, 1].copy(),
            "x1": ends[:, 0].copy(),
            "y1": ends[:, 1].copy(),
            "width": [0.5 + min(edge.weight, 2) ** 0.7 * 1.5 for edge in edges],
            "colour": [LIT if one else INK for one in is_lit],
            "alpha": [
                faint if edge.kind == "association" and not one else 0.8
                for edge, one in zip(edges, is_lit, strict=True)
            ],
        }


def _source(name: str, columns: str) -> ColumnDataSource:
    data: dict[str, Any] = {column: [] for column in columns.split()}
    return ColumnDataSource(data, name=name)
