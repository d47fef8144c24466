"""Links that grow between memories used together, and fade when they are not (Hebb, 1949)."""

import math
from collections.abc import Sequence

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import fraction, positive, within


@frozen
class HebbianParameters:
    first_weight: float = 1.0
    max_weight: float = 10.0
    learning_rate: float = 0.1
    daily_decay: float = 0.02
    prune_below: float = 0.1
    max_total: float = 50.0  # homeostasis: the most that one node's links may weigh together

    def __post_init__(self) -> None:
        positive("max_weight", self.max_weight)
        within("first_weight", positive("first_weight", self.first_weight), 0, self.max_weight)
        within("learning_rate", self.learning_rate, 0, self.max_weight)
        fraction("daily_decay", self.daily_decay)
        positive("prune_below", self.prune_below)
        positive("max_total", self.max_total)


DEFAULT = HebbianParameters()


def strengthen(weight: float, parameters: HebbianParameters = DEFAULT) -> float:
    """The weight after one more use together. Steps shrink towards the maximum."""
    room = max(0.0, 1 - within("weight", weight, 0) / parameters.max_weight)
    return weight + parameters.learning_rate * room


def decay(weight: float, days: float, parameters: HebbianParameters = DEFAULT) -> float:
    kept = math.pow(1 - parameters.daily_decay, max(0.0, within("days", days)))
    return within("weight", weight, 0) * kept


def days_until(level: float, weight: float, parameters: HebbianParameters = DEFAULT) -> float:
    """The days of disuse after which `weight` has decayed to `level`."""
    if within("weight", weight, 0) <= positive("level", level):
        return 0.0
    return math.log(level / weight) / math.log1p(-parameters.daily_decay)


def is_pruned(weight: float, parameters: HebbianParameters = DEFAULT) -> bool:
    return within("weight", weight, 0) < parameters.prune_below


def homeostasis(weights: Sequence[float], parameters: HebbianParameters = DEFAULT) -> list[float]:
    """One node's weights, scaled down in proportion if together they pass the maximum."""
    total = math.fsum(within("weight", weight, 0) for weight in weights)
    # The margin keeps rounding from making a second scaling out of the first.
    if total <= parameters.max_total * (1 + 1e-9):
        return list(weights)
    return [weight * parameters.max_total / total for weight in weights]
