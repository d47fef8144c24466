"""95% intervals by Wilson's score method (1927), which keeps a width at 0 and at 1."""

import math
from typing import NamedTuple

from zenbrain_core._support.ranges import positive, whole, within

Z_95 = 1.959963984540054


class Interval(NamedTuple):
    low: float
    high: float


def wilson(proportion: float, observations: float, z: float = Z_95) -> Interval:
    """The interval around a proportion. With no observation it is all of [0, 1]."""
    within("proportion", proportion, 0, 1)
    if within("observations", observations, 0) == 0:
        return Interval(0.0, 1.0)
    square = positive("z", z) ** 2
    centre = observations * proportion + square / 2
    reach = z * math.sqrt(observations * proportion * (1 - proportion) + square / 4)
    low, high = ((centre + side) / (observations + square) for side in (-reach, reach))
    # Rounding must not push the estimate out of its own interval.
    return Interval(max(0.0, min(low, proportion)), min(1.0, max(high, proportion)))


def retention_interval(retention: float, rehearsals: int) -> Interval:
    """Learning a memory is one observation of it, and each spaced rehearsal is another."""
    return wilson(retention, 1 + whole("rehearsals", rehearsals))


def confidence_interval(confidence: float, sources: int) -> Interval:
    """A propagated confidence rests on its prior and on each source that moved it."""
    return wilson(confidence, 1 + whole("sources", sources))
