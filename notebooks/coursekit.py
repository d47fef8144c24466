"""What the notebooks share: a fresh store, charts, tables and the marking of exercises.

No memory science is computed here.
"""

import html
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import pygal
from pygal.style import Style

from zenbrain_core import Config, CurvePoint, MemoryCoordinator, SimulatedClock

START = datetime(2026, 1, 5, 9, tzinfo=UTC)

Point = tuple[float, float]

# The playground's accent, then colours that stay apart without colour vision. Dashes back them up.
_COLOURS = ("#4f46e5", "#e69f00", "#009e73", "#1c1b29", "#56b4e9", "#d55e00", "#cc79a7", "#999999")
_DASHES = ("none", "9,6", "2,5", "12,5,2,5", "5,5")


def fresh(config: Config | None = None) -> tuple[MemoryCoordinator, SimulatedClock]:
    """An empty store in memory, and its clock, which stands at `START`."""
    clock = SimulatedClock(START)
    return MemoryCoordinator(clock=clock, config=config, seed=1), clock


def day(moment: datetime) -> float:
    """The days since `START`."""
    return (moment - START) / timedelta(days=1)


def by_day(points: Iterable[CurvePoint]) -> list[Point]:
    return [(day(point.at), point.retention) for point in points]


@dataclass(frozen=True, repr=False)
class Chart:
    """An SVG image with no script or font to fetch."""

    title: str
    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"Chart: {self.title}"


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]

    def _repr_html_(self) -> str:
        def line(tag: str, values: Sequence[object]) -> str:
            cells = (f'<{tag} style="text-align:left">{_cell(one)}</{tag}>' for one in values)
            return f"<tr>{''.join(cells)}</tr>"

        body = "".join(line("td", row) for row in self.rows)
        head = line("th", self.headings)
        return (
            f'<table style="table-layout:auto"><thead>{head}</thead><tbody>{body}</tbody></table>'
        )


def lines(
    title: str,
    series: Mapping[str, Iterable[Point]],
    *,
    x: str,
    y: str,
    y_range: Point | None = None,
    dots: bool = False,
) -> Chart:
    chart = pygal.XY(**_look(title, len(series)), x_title=x, y_title=y, range=y_range)
    for number, (name, points) in enumerate(series.items()):
        stroke = {"width": 2.5, "dasharray": _DASHES[number % len(_DASHES)]}
        chart.add(name, list(points), show_dots=dots, dots_size=3.5, stroke_style=stroke)
    return Chart(title, chart.render(is_unicode=True))


def bars(title: str, rows: Mapping[str, Mapping[str, float]], *, x: str) -> Chart:
    """One bar for each row, stacked from its named parts."""
    parts = list(dict.fromkeys(part for row in rows.values() for part in row))
    look = _look(title, len(parts)) | {"width": 860, "height": 140 + 34 * len(rows)}
    chart = pygal.HorizontalStackedBar(**look, x_title=x)
    chart.x_labels = list(rows)[::-1]
    for part in parts:
        chart.add(part, [row.get(part, 0) for row in rows.values()][::-1])
    return Chart(title, chart.render(is_unicode=True))


def network(title: str, edges: Sequence[tuple[str, str, float]]) -> Chart:
    """Nodes on a circle. The heavier an edge, the thicker its line."""
    names = list(dict.fromkeys(name for one, other, _ in edges for name in (one, other)))
    angles = {name: math.tau * number / len(names) for number, name in enumerate(names)}
    places = {name: (math.cos(angle), math.sin(angle)) for name, angle in angles.items()}
    look = _look(title, 1, ("#a9a5f2",) * len(edges) + _COLOURS)
    frame = {"range": (-1.2, 1.2), "xrange": (-1.4, 1.6), "print_labels": True}
    chart = pygal.XY(**look, **frame, show_x_labels=False, show_y_labels=False)
    heaviest = max(weight for _, _, weight in edges)
    for one, other, weight in edges:
        stroke = {"width": 1 + 7 * weight / heaviest}
        chart.add("", [places[one], places[other]], show_dots=False, stroke_style=stroke)
    nodes = [{"value": place, "label": name} for name, place in places.items()]
    chart.add("", nodes, stroke=False, dots_size=6)
    return Chart(title, chart.render(is_unicode=True))


@dataclass(frozen=True)
class Check:
    """Marks the answers to one exercise."""

    hint: str
    passes: Callable[[Any], object]

    def __call__(self, answer: Any) -> None:
        if answer is None:
            print("Unanswered: put your answer in place of None, and run the cell again.")
        else:
            print(self._fault(answer) or "Correct.")

    def solution(self, answer: Any) -> None:
        """Silent if it passes: under a folded cell, "Correct." would seem to be the reader's."""
        if self._fault(answer):
            print("This solution is for the exercise just above it. Run that cell first.")

    def _fault(self, answer: Any) -> str | None:
        try:
            return None if self.passes(answer) else f"Not yet. {self.hint}"
        except Exception as error:  # noqa: BLE001 (a reader's answer can fail in any way)
            cause = f"{type(error).__name__}: {error}"
            return (
                f"Not yet. {self.hint}\nYour answer, of type {type(answer).__name__}, gave {cause}"
            )


def checker(hint: str) -> Callable[[Callable[[Any], object]], Check]:
    """Turn a test of an answer into the exercise's `check`."""
    return partial(Check, hint)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else html.escape(str(value))


def _look(title: str, series: int, colours: Sequence[str] = _COLOURS) -> dict[str, Any]:
    texts = ("label", "major_label", "legend", "value_label")
    style = Style(
        background="#ffffff",
        plot_background="#ffffff",
        foreground="#1c1b29",
        foreground_subtle="#d9d8e3",
        guide_stroke_color="#ecebf2",
        major_guide_stroke_color="#d9d8e3",
        font_family="system-ui, sans-serif",
        title_font_size=14,
        opacity=1,
        stroke_opacity=1,
        stroke_width="inherit",  # or it overrides each series' own
        colors=colours,
        **{f"{text}_font_size": 12 for text in texts},
    )
    return {
        "title": title,
        "style": style,
        "js": [],  # by default pygal loads its tooltips from another site
        "width": 720,
        "height": 380,
        "explicit_size": True,
        "disable_xml_declaration": True,
        "show_legend": series > 1,
        "legend_at_bottom": True,
        "legend_at_bottom_columns": max(series, 1),
        "truncate_legend": -1,
        "truncate_label": -1,
        "max_scale": 10,
    }
