"""A fact reviewed in a changed context is due again sooner; in the same one, later."""

import math
from collections.abc import Sequence

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import clamp, within
from zenbrain_core.algorithms.similarity import cosine


@frozen
class VmpfcParameters:
    strength: float = 0.6
    steepness: float = 6.0
    expected_error: float = 0.5

    def __post_init__(self) -> None:
        within("strength", self.strength, 0, 1)
        within("steepness", self.steepness, 0, 100)
        within("expected_error", self.expected_error, 0, 1)


DEFAULT = VmpfcParameters()


def prediction_error(then: Sequence[float], now: Sequence[float]) -> float:
    """The cosine distance between two contexts, in [0, 1]."""
    return clamp(1 - cosine(then, now), 0.0, 1.0)


def interval_factor(error: float, parameters: VmpfcParameters = DEFAULT) -> float:
    excess = within("error", error, 0, 1) - parameters.expected_error
    return 1 + parameters.strength * (0.5 - 1 / (1 + math.exp(-parameters.steepness * excess)))
