"""An SVG image in the making, and the axes and the legend that charts share."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from zenbrain_core.display.escaping import escaped, shortened

Point = tuple[float, float]

WIDTH = 760
LETTER = 6.8  # the width of an average one, in pixels
INK, MUTED, GRID = "#1c1b29", "#5d5b70", "#e6e5ee"
# The playground's accent, then colours that stay apart without colour vision. Dashes back them up.
_COLOURS = ("#4f46e5", "#e69f00", "#009e73", "#1c1b29", "#56b4e9", "#d55e00", "#cc79a7", "#999999")
_DASHES = ("none", "9,6", "2,5", "12,5,2,5", "5,5")


def colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def dashes(number: int) -> str:
    return _DASHES[number % len(_DASHES)]


class Axis(NamedTuple):
    """Maps values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def over(cls, values: Iterable[float], start: float, end: float) -> "Axis":
        listed = list(values) or [0.0]
        low, high = min(listed), max(listed)
        return cls(low, high if high > low else low + max(1, abs(low)), start, end)

    def place(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self) -> list[tuple[float, str]]:
        """At most eight round values, as places and labels."""
        least = (self.high - self.low) / 7
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * times for times in (1, 2, 5, 10, 20) if power * times >= least)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [(self.place(n * step), f"{n * step:,.8g}") for n in range(first, last + 1)]


class Canvas:
    """It has its own white ground, so it reads the same in a dark notebook."""

    def __init__(self, title: str) -> None:
        self._title, self._parts = title, list[str]()
        self.text(16, 24, shortened(title, 88), font_size=14, font_weight=600)

    def add(self, tag: str, content: str = "", /, **attributes: object) -> None:
        """`font_size=12` is written as font-size, and `class_` as class."""
        written = "".join(
            f' {name.strip("_").replace("_", "-")}="{_attribute(value)}"'
            for name, value in attributes.items()
        )
        self._parts.append(f"<{tag}{written}>{escaped(content)}</{tag}>")

    def text(self, x: float, y: float, text: str, anchor: str = "start", **more: object) -> None:
        self.add("text", text, x=x, y=y, text_anchor=anchor, **more)

    def line(self, points: Iterable[Point], stroke: str, width: float = 1, **more: object) -> None:
        self.add(
            "polyline", points=path(points), fill="none", stroke=stroke, stroke_width=width, **more
        )

    def x_axis(self, axis: Axis, top: float, bottom: float, name: str) -> None:
        for x, label in axis.ticks():
            self.line([(x, top), (x, bottom)], GRID)
            self.text(x, bottom + 17, label, "middle", fill=MUTED)
        self.text((axis.start + axis.end) / 2, bottom + 37, name, "middle")

    def y_axis(self, axis: Axis, left: float, right: float, name: str) -> None:
        for y, label in axis.ticks():
            self.line([(left, y), (right, y)], GRID)
            self.text(left - 8, y + 4, label, "end", fill=MUTED)
        self.text(-(axis.start + axis.end) / 2, 22, name, "middle", transform="rotate(-90)")

    def legend(self, names: Sequence[str], y: float, *, dashed: bool = False) -> float:
        """Draws it from this height down, if there are several names. Returns where it ends."""
        if len(names) < 2:
            return y
        x = 16.0
        for number, name in enumerate(shortened(name, 60) for name in names):
            width = 52 + LETTER * len(name)
            if x + width > WIDTH:
                x, y = 16, y + 20
            look = {"stroke_dasharray": dashes(number)} if dashed else {}
            self.line([(x, y + 8), (x + 26, y + 8)], colour(number), 2.5 if dashed else 10, **look)
            self.text(x + 32, y + 12, name)
            x += width
        return y + 24

    def svg(self, height: float) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height:.0f}" '
            f'viewBox="0 0 {WIDTH} {height:.0f}" role="img" font-family="system-ui, sans-serif" '
            f'font-size="12" fill="{INK}"><title>{escaped(self._title)}</title>'
            f'<rect width="100%" height="100%" fill="#fff"/>{"".join(self._parts)}</svg>'
        )


def path(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _attribute(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else escaped(value)
