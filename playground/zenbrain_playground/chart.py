"""The geometry of a retention chart. Places are percentages of its frame, from the top left.

It is drawn as SVG by templates/chart.html, so it takes the page's colours and any width.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from zenbrain_core import Curve, CurvePoint
from zenbrain_core.display import curve_shapes
from zenbrain_playground import wording

LABEL_GAP = 0.115
ALIKE = 0.008  # curves that differ by less retention than this are drawn side by side
SIDE_BY_SIDE = 3  # pixels
MOST_MARKS = 40
MOST_TICKS = 6
TICK_DAYS = (1, 2, 7, 14, 28)
TICK_MONTHS = (2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12000, 24000)
# The shapes are in page.html. Any other event is a dot.
SHAPES = {
    "reviewed": "review",
    "repeated": "review",
    "replayed": "replay",
    "recalled": "recall",
    "revived": "recall",
    "dormant": "cross",
    "superseded": "cross",
}


class Line(NamedTuple):
    """`style` is selected, other (its rival in a comparison), quiet or faint."""

    name: str
    curve: Curve
    style: str
    id: str = ""
    number: int = 0
    status: str = "active"
    origin: "Line | None" = None
    """The episode that it was drawn from. Its curve leads into this one, and goes no further."""


class Drawn(NamedTuple):
    line: Line
    past: str
    forecast: str
    marks: list[tuple[str, str, str]]
    end: str
    label: str
    """The height of its name, which is moved aside from its neighbours'."""
    shift: float
    """In pixels, so that it doesn't lie on an equal curve."""
    lead_in: str


@dataclass(frozen=True)
class Chart:
    start: datetime
    until: datetime
    now: float
    lines: list[Drawn]
    ticks: list[tuple[str, str]]
    band: str
    """The outline of the 95% range, if it was asked for."""
    due: tuple[float, str] | None


def draw(lines: Sequence[Line], now: datetime, until: datetime, *, band: bool = False) -> Chart:
    first = min(((line.origin or line).curve.past[0].at for line in lines), default=now)
    start = first - (until - first) * 0.02
    span = (until - start) / 100

    def x(at: datetime) -> float:
        return (at - start) / span

    def path(points: Sequence[CurvePoint]) -> str:
        return " ".join(
            [f"{(one.at - start) / span:.2f},{100 - one.retention * 100:.2f}" for one in points]
        )

    ordered = sorted(lines, key=lambda line: (line.curve.forecast[-1].retention, -line.number))
    ends = [line.curve.forecast[-1].retention for line in ordered]
    drawn, due, outline = [], None, ""
    places = zip(ordered, ends, spread(ends, LABEL_GAP), _shifts(ordered), strict=True)
    for line, end, label, shift in places:
        curve, lead_in = line.curve, ""
        if line.origin:
            born = curve.past[0]
            before = [point for point in line.origin.curve.past if point.at <= born.at]
            lead_in = path([*before, curve_shapes.point_at(line.origin.curve, born.at), born])
        marks = [
            (SHAPES.get(mark.kind, "dot"), f"{x(mark.at):.2f}", _y(mark.retention))
            for mark in curve.marks[-MOST_MARKS:]
        ]
        due_at = None if line.style == "faint" else curve.due_at
        if due_at and first <= due_at <= until:
            level = curve_shapes.point_at(curve, due_at).retention
            marks.append(("due", f"{x(due_at):.2f}", _y(level)))
        if due_at and line.style == "selected":
            caption = f"{'next review' if due_at > now else 'due since'} {wording.date(due_at)}"
            due = (min(x(due_at), 100), caption if due_at <= until else f"{caption} →")
        if band:
            outline = " ".join(f"{x(at):.2f},{_y(share)}" for at, share in curve_shapes.band(curve))
        past, forecast = path(curve.past), path(curve.forecast)
        drawn.append(Drawn(line, past, forecast, marks, _y(end), _y(label), shift, lead_in))
    # The selected line goes last, to lie on top.
    drawn.sort(key=lambda one: (one.line.style == "selected", one.line.number))
    ticks = [(f"{x(at):.2f}", text) for at, text in _ticks(start, until) if 3 < x(at) < 97]
    return Chart(start, until, x(now), drawn, ticks, outline, due)


def spread(heights: list[float], gap: float) -> list[float]:
    """Move ascending heights until they are `gap` apart, keeping them between 0 and 1."""
    moved: list[float] = []
    for height in heights:
        moved.append(max(height, moved[-1] + gap) if moved else height)
    ceiling = 1.0
    for index in reversed(range(len(moved))):
        moved[index] = min(moved[index], ceiling)
        ceiling = max(moved[index] - gap, 0.0)
    return moved


def _shifts(ordered: list[Line]) -> list[float]:
    runs: list[list[Curve]] = []
    for line in ordered:
        if runs and _are_alike(runs[-1][0], line.curve):
            runs[-1].append(line.curve)
        else:
            runs.append([line.curve])
    return [
        ((len(run) - 1) / 2 - place) * SIDE_BY_SIDE for run in runs for place in range(len(run))
    ]


def _are_alike(one: Curve, other: Curve) -> bool:
    gaps = (one.forecast[end].retention - other.forecast[end].retention for end in (0, -1))
    return all(abs(gap) < ALIKE for gap in gaps)


def _y(retention: float) -> str:
    return f"{100 - retention * 100:.2f}"


def _ticks(start: datetime, end: datetime) -> list[tuple[datetime, str]]:
    days, midnight = (end - start).days, start.replace(hour=0, minute=0, second=0, microsecond=0)
    if step := next((one for one in TICK_DAYS if days < one * MOST_TICKS), None):
        moments = (midnight + timedelta(days=day) for day in range(1 + step // 4, days + 1, step))
        return [(at, f"{at.day} {at:%b}") for at in moments]
    step = next(one for one in TICK_MONTHS if days / 30 < one * MOST_TICKS)
    first, last = (at.year * 12 + at.month for at in (start, end))
    moments = (
        midnight.replace(year=month // 12, month=month % 12 + 1, day=1)
        for month in range(first + -first % step, last, step)
    )
    return [(at, f"{at:%b %Y}" if step < 12 else str(at.year)) for at in moments]
