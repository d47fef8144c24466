"""Retention curves and review timelines as plain data, from the engine's own formulas."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from zenbrain_core._support.ranges import whole, within
from zenbrain_core.algorithms import fsrs
from zenbrain_core.algorithms.intervals import retention_interval

Retention = Callable[[float, float], float]
"""A forgetting curve: (days since the last review, stability) to retention."""


class Stretch(NamedTuple):
    """A part of a memory's life under one schedule. It lasts until the next one starts."""

    start: float
    reviewed: float
    stability: float
    rehearsals: int = 0


class Point(NamedTuple):
    day: float
    retention: float
    low: float
    high: float


def point(stretch: Stretch, day: float, retention: Retention) -> Point:
    level = retention(day - stretch.reviewed, stretch.stability)
    return Point(day, level, *retention_interval(level, stretch.rehearsals))


def retention_curve(
    stretches: Sequence[Stretch], first: float, last: float, retention: Retention, points: int = 60
) -> list[Point]:
    """About `points` points from day `first` to day `last`, and both sides of every jump."""
    within("last", last, within("first", first))
    whole("points", points, 2)
    ends = [following.start for _, following in pairwise(stretches)] + [last]
    curve: list[Point] = []
    for number, (stretch, end) in enumerate(zip(stretches, ends, strict=False)):
        start = max(stretch.start, first) if number else first
        end = min(end, last)
        if start > end:
            continue
        steps = max(1, round((points - 1) * (end - start) / (last - first))) if end > start else 0
        # Retention falls fastest just after a review, so the points lie closest there.
        days = [start + (end - start) * (step / steps) ** 2 for step in range(steps)] + [end]
        for day in days:
            sample = point(stretch, day, retention)
            if not curve or sample != curve[-1]:
                curve.append(sample)
    return curve


def review_timeline(
    grades: Sequence[int], parameters: fsrs.FsrsParameters = fsrs.DEFAULT
) -> list[Stretch]:
    """The life of a fact first graded on day 0, and again each time FSRS makes it due."""
    if not grades:
        return []
    state = fsrs.first_review(grades[0], parameters)
    timeline = [Stretch(0.0, 0.0, state.stability)]
    for rehearsals, grade in enumerate(grades[1:], 1):
        wait = fsrs.interval(state.stability, parameters)
        state = fsrs.review(state, grade, wait, parameters)
        day = timeline[-1].start + wait
        timeline.append(Stretch(day, day, state.stability, rehearsals))
    return timeline
