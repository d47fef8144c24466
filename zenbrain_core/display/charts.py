"""Lines, stacked bars and networks, as SVG with no script or font to fetch."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import within
from zenbrain_core.display.canvas import (
    INK,
    LETTER,
    MUTED,
    WIDTH,
    Axis,
    Canvas,
    Point,
    colour,
    dashes,
    path,
)
from zenbrain_core.display.escaping import shortened

_TOP, _RIGHT = 52, WIDTH - 24
_BAR_ROW = 30


@frozen
class Chart:
    title: str
    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Chart {self.title!r}>"


def lines(
    title: str,
    series: Mapping[str, Iterable[Point]],
    *,
    x: str,
    y: str,
    y_range: Point | None = None,
    dots: bool = False,
    band: Sequence[Point] = (),
    marks: Sequence[tuple[str, Point]] = (),
) -> Chart:
    """`x` and `y` name the axes. `band` is the outline of a shaded area; `marks` name points."""
    drawn = [
        [(within(x, float(a)), within(y, float(b))) for a, b in line] for line in series.values()
    ]
    every, left, bottom = [point for points in drawn for point in points], 72, 310
    across = Axis.over((one for one, _ in every), left, _RIGHT)
    up = Axis.over(y_range or (other for _, other in every), bottom, _TOP)
    canvas = Canvas(title)
    canvas.x_axis(across, _TOP, bottom, x)
    canvas.y_axis(up, left, _RIGHT, y)

    def placed(points: Iterable[Point]) -> list[Point]:
        return [(across.place(a), min(bottom, max(_TOP, up.place(b)))) for a, b in points]

    if band:
        canvas.add("polygon", points=path(placed(band)), fill=colour(0), opacity=0.1)
    for number, points in enumerate(map(placed, drawn)):
        canvas.line(points, colour(number), 2.5, stroke_dasharray=dashes(number), class_="series")
        for cx, cy in points if dots or len(points) == 1 else ():
            canvas.add("circle", cx=cx, cy=cy, r=3.5, fill=colour(number))
    _mark(canvas, [name for name, _ in marks], placed(point for _, point in marks))
    return Chart(title, canvas.svg(canvas.legend(list(series), bottom + 48, dashed=True)))


def _mark(canvas: Canvas, names: Sequence[str], places: Sequence[Point]) -> None:
    """A label that would overlap an earlier one is left out."""
    taken: list[tuple[float, float, float]] = []
    for name, (cx, cy) in zip(names, places, strict=True):
        canvas.add("circle", cx=cx, cy=cy, r=3.5, fill="#fff", stroke=INK, stroke_width=1.5)
        half = LETTER * len(name) / 2
        middle = min(cx, WIDTH - 4 - half)
        if all(abs(middle - x) > half + other or abs(cy - y) > 12 for x, y, other in taken):
            canvas.text(middle, cy - 7, name, "middle", fill=MUTED, font_size=11)
            taken.append((middle, cy, half))


def bars(title: str, rows: Mapping[str, Mapping[str, float]], *, x: str) -> Chart:
    """One bar for each row, stacked from its named parts. Those below zero stack to the left."""
    parts = list(dict.fromkeys(part for row in rows.values() for part in row if row[part]))
    names = [shortened(name, 52) for name in rows]
    values = [[within(part, float(row.get(part, 0))) for part in parts] for row in rows.values()]
    # For each row, where each part ends on the side above zero and on the side below.
    ends = [
        [list(accumulate((side(one, 0) for one in row), initial=0.0)) for side in (max, min)]
        for row in values
    ]
    left, bottom = 24 + LETTER * max(map(len, names), default=0), _TOP + _BAR_ROW * len(rows)
    across = Axis.over((end for row in ends for side in row for end in side), left, _RIGHT - 36)
    canvas = Canvas(title)
    canvas.x_axis(across, _TOP, bottom, x)
    for number, (name, row, sides) in enumerate(zip(names, values, ends, strict=True)):
        y = _TOP + _BAR_ROW * (number + 0.5)
        canvas.text(left - 8, y + 4, name, "end")
        for part, value in enumerate(row):
            span = [(across.place(end), y) for end in sides[value < 0][part : part + 2]]
            canvas.line(span, colour(part), 18, class_="series")
        total = f"{sum(row):,.0f}" if abs(sum(row)) >= 100 else f"{sum(row):.3g}"
        canvas.text(across.place(sides[0][-1]) + 6, y + 4, total, fill=MUTED)
    return Chart(title, canvas.svg(canvas.legend(parts, bottom + 48)))


def network(
    title: str, edges: Sequence[tuple[str, str, float]], *, labels: Mapping[str, str] | None = None
) -> Chart:
    """The heavier an edge, the thicker its line. `labels` names nodes, and adds lone ones."""
    names = {node: node for one, other, _ in edges for node in (one, other)} | dict(labels or {})
    nodes, rows = _neighbours_together(list(names), edges), (len(names) + 1) // 2
    height = max(220, 26 * rows)
    # Nodes go round an oval at even steps of height, so that their labels never overlap.
    places = {}
    for number, node in enumerate(nodes):
        side, row = (1, number) if number < rows else (-1, 2 * rows - 1 - number)
        level = (2 * row + 1) / rows - 1
        bulge = side * 120 * math.sqrt(1 - level**2)
        places[node] = WIDTH / 2 + bulge, _TOP + height * (level + 1) / 2
    canvas = Canvas(title)
    heaviest = max((within("a weight", weight) for _, _, weight in edges), default=0) or 1
    for one, other, weight in edges:
        (x1, y1), (x2, y2) = places[one], places[other]
        # Bent towards the middle, an edge doesn't pass through the nodes between its ends.
        pull = min(1, rows / 12) * (WIDTH - x1 - x2) / 3
        bend = (x1 + x2) / 2 + pull, (y1 + y2) / 2
        curve = f"M{path([(x1, y1)])} Q{path([bend, (x2, y2)])}"
        look = {"stroke": colour(0), "stroke_width": 1 + 4 * max(0, weight) / heaviest}
        canvas.add("path", d=curve, fill="none", opacity=0.35, class_="series", **look)
    for node, (cx, cy) in places.items():
        canvas.add("circle", cx=cx, cy=cy, r=5, fill=colour(0))
        offset, anchor = (11, "start") if cx > WIDTH / 2 else (-11, "end")
        canvas.text(cx + offset, cy + 4, shortened(names[node], 36), anchor)
    return Chart(title, canvas.svg(_TOP + height + 8))


def _neighbours_together(nodes: list[str], edges: Sequence[tuple[str, str, float]]) -> list[str]:
    """Depth first, along the heaviest edges."""
    neighbours: dict[str, list[str]] = {node: [] for node in nodes}
    for one, other, _ in sorted(edges, key=lambda edge: edge[2]):
        neighbours[one].append(other)
        neighbours[other].append(one)
    seen, waiting = dict[str, None](), nodes[::-1]
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen[node] = None
            waiting += neighbours[node]
    return list(seen)
