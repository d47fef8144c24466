"""Exponential forgetting, R = exp(-t/S), after Ebbinghaus (1885), and Wozniak's SM-2 (1990)."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import clamp, fraction, positive, whole, within
from zenbrain_core.algorithms import fsrs

LN2 = math.log(2)
MIN_MULTIPLIER, MAX_MULTIPLIER = 0.5, 3.0
MIN_EASE, FIRST_EASE, MAX_EASE = 1.3, 2.5, 3.7


@frozen
class EbbinghausParameters:
    half_life: float = 7.0
    recall_gain: float = 2.0  # days of half-life that one spaced recall adds
    spacing: float = 1.0  # the gap from which a recall counts in full
    due_retention: float = 0.3
    dormant_retention: float = 0.1
    reviews_to_fit: int = 10  # fewer would fit the personal multiplier to noise

    def __post_init__(self) -> None:
        within("half_life", self.half_life, 0.001, 36500)
        within("recall_gain", self.recall_gain, 0, 36500)
        positive("spacing", self.spacing)
        fraction("due_retention", self.due_retention)
        fraction("dormant_retention", self.dormant_retention)
        whole("reviews_to_fit", self.reviews_to_fit, 1)


DEFAULT = EbbinghausParameters()


def retention(days: float, stability: float) -> float:
    return math.exp(-max(0.0, within("days", days)) / positive("stability", stability))


def days_until(level: float, stability: float) -> float:
    """The days from the last use until retention falls to `level`."""
    return -positive("stability", stability) * math.log(fraction("level", level))


def half_life(stability: float) -> float:
    return positive("stability", stability) * LN2


def stability_for(half_life: float) -> float:
    return positive("half_life", half_life) / LN2


def review(
    stability: float, grade: int, days: float, parameters: EbbinghausParameters = DEFAULT
) -> float:
    """The stability after a recall `days` after the last one, graded 1 (again) to 4 (easy).

    "Good" adds the recall gain, "hard" half of it, "easy" one and a half, and "again" nothing.
    The gain shrinks with the gap, so a burst of recalls is worth about one.
    """
    effort = (within("grade", grade, fsrs.AGAIN, fsrs.EASY) - fsrs.AGAIN) / 2
    spaced = clamp(within("days", days) / parameters.spacing, 0.0, 1.0)
    return positive("stability", stability) + parameters.recall_gain * effort * spaced / LN2


def fit_multiplier(reviews: Iterable[tuple[float, bool]]) -> float:
    """The multiplier of stability, in [0.5, 3], under which the reviews are most likely.

    A review is (days elapsed / stability, whether it was recalled). The log likelihood is concave
    in 1/multiplier, so its slope has one zero, which bisection finds.
    """
    informative = [(age, recalled) for age, recalled in reviews if within("age", age, 0) > 0]
    if not informative:
        return 1.0
    survived = sum(age for age, recalled in informative if recalled)
    # Past 300 stabilities a lapse says nothing, and exp() would overflow.
    lapses = [age for age, recalled in informative if not recalled and age < 300]
    low, high = MIN_MULTIPLIER, MAX_MULTIPLIER
    for _ in range(40):
        middle = (low + high) / 2
        if sum(age / math.expm1(max(age / middle, 1e-300)) for age in lapses) > survived:
            high = middle
        else:
            low = middle
    return round((low + high) / 2, 9)


class Sm2State(NamedTuple):
    repetitions: int = 0
    interval: int = 0
    ease: float = FIRST_EASE


def sm2_review(state: Sm2State, quality: int) -> Sm2State:
    """One SM-2 step. Quality runs from 0 to 5; under 3 the repetitions start again."""
    within("quality", whole("quality", quality), 0, 5)
    if quality < 3:
        return Sm2State(0, 1, state.ease)
    interval = {0: 1, 1: 6}.get(state.repetitions) or round(state.interval * state.ease)
    miss = 5 - quality
    ease = max(MIN_EASE, state.ease + 0.1 - miss * (0.08 + 0.02 * miss))
    return Sm2State(state.repetitions + 1, interval, ease)


def sm2_to_fsrs(state: Sm2State) -> fsrs.State:
    """Read the interval as the time to 90%, and map ease 1.3 to 3.7 onto difficulty 10 to 1."""
    easiness = (within("ease", state.ease) - MIN_EASE) / (MAX_EASE - MIN_EASE)
    stability = max(within("interval", state.interval, 0), fsrs.MIN_STABILITY)
    return fsrs.State(stability, clamp(10 - 9 * easiness, 1.0, 10.0))


def fsrs_to_sm2(state: fsrs.State) -> Sm2State:
    """The inverse of `sm2_to_fsrs`. Repetitions are those SM-2 needs to reach the interval."""
    easiness = (10 - within("difficulty", state.difficulty, 1, 10)) / 9
    ease = MIN_EASE + easiness * (MAX_EASE - MIN_EASE)
    interval = max(1, round(positive("stability", state.stability)))
    repetitions = 1 if interval < 6 else 2 + round(math.log(interval / 6, ease))
    return Sm2State(repetitions, interval, ease)
