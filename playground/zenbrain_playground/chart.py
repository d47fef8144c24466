"""A Bokeh chart of retention over time. It is built once; drawing only replaces its data."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from bokeh.models import (
    ColumnDataSource,
    DatetimeTicker,
    DatetimeTickFormatter,
    FixedTicker,
    HoverTool,
    NoOverlap,
    NumeralTickFormatter,
    Range1d,
)
from bokeh.plotting import figure
from numpy.typing import NDArray

from zenbrain_core import Curve, CurvePoint
from zenbrain_playground import wording

# A canvas can't read CSS variables, so these repeat the palette of base.css.
ACCENT = "#4f46e5"
INK = "#1c1b29"
MUTED = "#656478"
QUIET = "#8d8ca1"
FAINT = "#c9c8d6"
RULE = "#ecebf2"
FONT = "Inter, system-ui, sans-serif"
# page.css lines the curves' names up with this frame.
TOP, BORDER_TOP, BORDER_BOTTOM = 1.1, 4, 30
MARKERS = {
    "stored": ("circle", 5),
    "reviewed": ("circle", 11),
    "repeated": ("circle", 11),
    "replayed": ("triangle", 12),
    "recalled": ("square", 9),
    "revived": ("square", 9),
    "dormant": ("x", 9),
}
OTHER_MARKER = ("circle", 5)
TOOLTIP_LENGTH = 60

Columns = dict[str, Any]


@dataclass(frozen=True)
class Line:
    name: str
    curve: Curve
    selected: bool = True
    dormant: bool = False

    @property
    def colour(self) -> str:
        return ACCENT if self.selected else FAINT if self.dormant else QUIET


class RetentionChart:
    """Past solid, forecast dashed, a rule for now, and marks for what happened and what is due.

    A small chart has one line, so it has room for that line's 95% range but not for a date.
    """

    def __init__(self, name: str, *, small: bool) -> None:
        self._small = small
        self._span = Range1d()
        self._sources = {
            part: ColumnDataSource(columns, name=f"{name}.{part}")
            for part, columns in _columns([], []).items()
        }
        self.figure = _frame(name, self._span, ticks=3 if small else 5)
        self._add_glyphs()

    def draw(self, lines: Sequence[Line], now: datetime, until: datetime) -> None:
        first = min(_time(line.curve.past[0].at) for line in lines)
        start, end = first - (_time(until) - first) * 0.025, _time(until)
        self._span.update(start=start, end=end)
        # The selected line goes last, to lie on top.
        ordered = sorted(lines, key=lambda line: line.selected)
        due_at = None if self._small or ordered[-1].dormant else ordered[-1].curve.due_at
        rules = _rules(due_at, now, start, end)
        for part, columns in _columns(ordered, rules).items():
            self._sources[part].data = columns

    def _add_glyphs(self) -> None:
        plot, sources = self.figure, self._sources
        if self._small:
            plot.varea("x", "low", "high", source=sources["band"], color=ACCENT, alpha=0.07)
        plot.segment("x", 0, "x", "top", source=sources["rules"], color="colour", alpha=0.55)
        stroke: dict[str, Any] = {
            "line_color": "colour",
            "line_width": "width",
            "line_join": "round",
        }
        curves = [
            plot.multi_line("x", "y", source=sources["past"], **stroke),
            plot.multi_line("x", "y", source=sources["forecast"], line_dash=[5, 4], **stroke),
        ]
        plot.scatter(
            "x", "y", marker="marker", size="size", color="colour", source=sources["marks"]
        )
        plot.scatter(
            "x",
            "y",
            source=sources["due"],
            marker="diamond",
            size=13,
            fill_color="white",
            line_color="colour",
            line_width=1.5,
        )
        captions = plot.text(
            "x",
            "y",
            source=sources["rules"],
            text="text",
            text_align="align",
            x_offset="offset",
            text_baseline="middle",
            text_color="colour",
            text_font={"value": FONT},
            text_font_size="11px",
            text_font_style="bold",
        )
        captions.glyph.update(background_fill_color="white", background_fill_alpha=0.85)
        # Tooltips given as pairs are written as text nodes, never as HTML.
        tooltips = [("", "@name"), ("", "$snap_y{0.0%} on $snap_x{%d %b %Y}")]
        plot.add_tools(
            HoverTool(
                renderers=[*curves],
                tooltips=tooltips,
                formatters={"$snap_x": "datetime"},
                line_policy="nearest",
                limit=3,
            )
        )


def _frame(name: str, span: Range1d, ticks: int) -> figure:
    plot = figure(
        name=name,
        x_range=span,
        y_range=Range1d(start=0, end=TOP),
        x_axis_type="datetime",
        tools="",
        toolbar_location=None,
        sizing_mode="stretch_both",
        outline_line_color=None,
        min_border_top=BORDER_TOP,
        min_border_bottom=BORDER_BOTTOM,
        min_border_right=0,
        context_menu=None,
    )
    for axis in plot.axis:
        axis.update(
            axis_line_color=None,
            major_tick_line_color=None,
            minor_tick_line_color=None,
            major_label_text_color=MUTED,
            major_label_text_font=FONT,
            major_label_text_font_size="11px",
            major_tick_out=2,
        )
    plot.xaxis.formatter = DatetimeTickFormatter(days="%e %b", months="%b %Y", context=None)
    plot.xaxis.major_label_policy = NoOverlap(min_distance=8)
    plot.xaxis.ticker = DatetimeTicker(desired_num_ticks=ticks)
    plot.yaxis.ticker = FixedTicker(ticks=np.linspace(0, 1, ticks).tolist())
    plot.yaxis.formatter = NumeralTickFormatter(format="0%")
    plot.xgrid.visible = False
    plot.ygrid.grid_line_color = RULE
    return plot


def _rules(due_at: datetime | None, now: datetime, start: float, end: float) -> list[Columns]:
    """The upright lines, each with its caption on the side that has more room."""
    rules = [(now, "now", INK, 1.06, TOP)]
    if due_at:
        caption = f"{'next review' if due_at > now else 'due since'} {wording.date(due_at)}"
        if _time(due_at) <= end:
            rules.append((due_at, caption, ACCENT, 0.03, 1.0))
        else:
            rules.append((due_at, f"{caption} →", ACCENT, 0.03, 0.0))
    records = []
    for moment, text, colour, height, top in rules:
        x = min(_time(moment), end)
        align, offset = ("left", 6) if x < start + (end - start) * 0.55 else ("right", -6)
        place = {"x": x, "y": height, "top": top, "align": align, "offset": offset}
        records.append({**place, "text": text, "colour": colour})
    return records


def _columns(lines: Sequence[Line], rules: Sequence[Columns]) -> dict[str, Columns]:
    """The data of every glyph."""
    stroke = {
        "name": [_shortened(line.name) for line in lines],
        "colour": [line.colour for line in lines],
        "width": [2.75 if line.selected else 1.5 for line in lines],
    }
    band = [point for line in lines if line.selected for point in _points(line.curve)]
    marks = [(line, mark) for line in lines for mark in line.curve.marks]
    shapes = [MARKERS.get(mark.kind, OTHER_MARKER) for _, mark in marks]
    due = [(line, line.curve.due_at) for line in lines if line.curve.due_at and not line.dormant]
    return {
        "past": {**stroke, **_paths([line.curve.past for line in lines])},
        "forecast": {**stroke, **_paths([line.curve.forecast for line in lines])},
        "band": {
            "x": _times(band),
            "low": [point.low for point in band],
            "high": [point.high for point in band],
        },
        "marks": {
            "x": [_time(mark.at) for _, mark in marks],
            "y": [mark.retention for _, mark in marks],
            "marker": [marker for marker, _ in shapes],
            "size": [size for _, size in shapes],
            "colour": [line.colour for line, _ in marks],
        },
        "due": {
            "x": [_time(at) for _, at in due],
            "y": [_height(line.curve, at) for line, at in due],
            "colour": [line.colour for line, _ in due],
        },
        "rules": {
            key: [rule[key] for rule in rules]
            for key in ("x", "y", "top", "align", "offset", "text", "colour")
        },
    }


def _paths(paths: Sequence[Sequence[CurvePoint]]) -> Columns:
    return {"x": [_times(path) for path in paths], "y": [_retentions(path) for path in paths]}


def _height(curve: Curve, at: datetime) -> float:
    """Where the drawn line is at that time; NaN, which is not drawn, beyond its end."""
    points = _points(curve)
    return float(np.interp(_time(at), _times(points), _retentions(points), right=np.nan))


def _points(curve: Curve) -> tuple[CurvePoint, ...]:
    return (*curve.past, *curve.forecast)


def _time(moment: datetime) -> float:
    return moment.timestamp() * 1000


def _times(points: Sequence[CurvePoint]) -> NDArray[np.float64]:
    return np.array([_time(point.at) for point in points], dtype=np.float64)


def _retentions(points: Sequence[CurvePoint]) -> NDArray[np.float64]:
    return np.array([point.retention for point in points], dtype=np.float64)


def _shortened(text: str) -> str:
    return text if len(text) <= TOOLTIP_LENGTH else text[: TOOLTIP_LENGTH - 1] + "…"
