"""A running trace of how much better or worse than expected a memory has served, in [-1, 1]."""

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import clamp, within


@frozen
class SurpriseParameters:
    rate: float = 0.1
    on_score: float = 0.1
    on_interval: float = 0.2

    def __post_init__(self) -> None:
        within("rate", self.rate, 0, 1)
        within("on_score", self.on_score, 0, 0.9)
        within("on_interval", self.on_interval, 0, 0.9)


DEFAULT = SurpriseParameters()


def update(
    trace: float, error: float, confidence: float, parameters: SurpriseParameters = DEFAULT
) -> float:
    """`error` is signed: the result less the result expected."""
    jolt = within("error", error, -1, 1) * within("confidence", confidence, 0, 1)
    kept = (1 - parameters.rate) * within("trace", trace, -1, 1)
    return clamp(kept + parameters.rate * jolt, -1.0, 1.0)


def score_factor(trace: float, parameters: SurpriseParameters = DEFAULT) -> float:
    return 1 + parameters.on_score * within("trace", trace, -1, 1)


def interval_factor(trace: float, parameters: SurpriseParameters = DEFAULT) -> float:
    """A surprise either way brings the next review closer."""
    return 1 - parameters.on_interval * abs(within("trace", trace, -1, 1))
