"""Sleep replay: which memories are rehearsed, and what that does to them and their links."""

import heapq
import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import positive, whole, within

Key = TypeVar("Key")


@frozen
class ReplayParameters:
    per_sleep: int = 20
    stability_gain: float = 1.5
    emotional_gain: float = 1.2
    emotional_above: float = 0.5
    max_stability: float = 365.0
    link_gain: float = 1.1
    prune_below: float = 0.2
    full_use: int = 10  # the number of uses that earns the whole share for use

    def __post_init__(self) -> None:
        whole("per_sleep", self.per_sleep)
        whole("full_use", self.full_use, 1)
        for gain in ("stability_gain", "emotional_gain", "link_gain"):
            within(gain, getattr(self, gain), 1)
        within("emotional_above", self.emotional_above, 0, 1)
        positive("max_stability", self.max_stability)
        positive("prune_below", self.prune_below)


DEFAULT = ReplayParameters()


class Candidate(NamedTuple):
    key: int
    uses: int
    emotion: float
    age: float
    stability: float


def priority(candidate: Candidate, parameters: ReplayParameters = DEFAULT) -> float:
    """In [0, 1]: highest for what is used, felt, recent and not yet stable."""
    use = min(1.0, within("uses", candidate.uses, 0) / parameters.full_use)
    emotion = within("emotion", candidate.emotion, 0, 1)
    recency = math.exp(-0.1 * max(0.0, within("age", candidate.age)))
    need = max(0.0, 1 - positive("stability", candidate.stability) / parameters.max_stability)
    return 0.3 * use + 0.3 * emotion + 0.2 * recency + 0.2 * need


def select_for_replay(
    candidates: Iterable[Candidate], parameters: ReplayParameters = DEFAULT
) -> list[Candidate]:
    """The candidates of highest priority, best first. Of equals, the higher key wins."""
    return heapq.nlargest(
        parameters.per_sleep, candidates, key=lambda one: (priority(one, parameters), one.key)
    )


def simulate_replay(
    stability: float, emotion: float = 0.0, parameters: ReplayParameters = DEFAULT
) -> float:
    """The stability after one replay, which never lowers it nor lifts it past the maximum."""
    gain = parameters.stability_gain
    if within("emotion", emotion, 0, 1) > parameters.emotional_above:
        gain *= parameters.emotional_gain
    return max(positive("stability", stability), min(stability * gain, parameters.max_stability))


def replay_connection(weight: float, parameters: ReplayParameters = DEFAULT) -> float:
    """The weight of a link after both of its ends were replayed."""
    return within("weight", weight, 0) * parameters.link_gain


def prune_weak_connections(
    weights: Mapping[Key, float], parameters: ReplayParameters = DEFAULT
) -> dict[Key, float]:
    """The connections that are strong enough to survive a sleep."""
    floor = parameters.prune_below
    return {key: weight for key, weight in weights.items() if within("weight", weight) >= floor}
