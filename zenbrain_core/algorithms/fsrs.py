"""FSRS-6, the Free Spaced Repetition Scheduler of the Open Spaced Repetition project.

Stability is the number of days until retention falls to 90%. Difficulty, from 1 to 10, is how
hard stability is to raise. The formulas and default weights are those of the project's py-fsrs.
"""

import math
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import clamp, fraction, positive, whole, within
from zenbrain_core.errors import InvalidInputError

AGAIN, HARD, GOOD, EASY = 1, 2, 3, 4
MIN_STABILITY = 0.001

# Each weight's default, lowest and highest value.
_WEIGHTS = (
    (0.212, 0.001, 100.0),  # 0-3: the first stability, by grade
    (1.2931, 0.001, 100.0),
    (2.3065, 0.001, 100.0),
    (8.2956, 0.001, 100.0),
    (6.4133, 1.0, 10.0),  # 4-5: the first difficulty
    (0.8334, 0.001, 4.0),
    (3.0194, 0.001, 4.0),  # 6-7: the step in difficulty, and its pull to the mean
    (0.001, 0.001, 0.75),
    (1.8722, 0.0, 4.5),  # 8-10: growth after a success
    (0.1666, 0.0, 0.8),
    (0.796, 0.001, 3.5),
    (1.4835, 0.001, 5.0),  # 11-14: what is left after a lapse
    (0.0614, 0.001, 0.25),
    (0.2629, 0.001, 0.9),
    (1.6483, 0.0, 4.0),
    (0.6014, 0.0, 1.0),  # 15-16: the "hard" penalty and the "easy" bonus
    (1.8729, 1.0, 6.0),
    (0.5425, 0.0, 2.0),  # 17-19: same-day reviews
    (0.0912, 0.0, 2.0),
    (0.0658, 0.0, 0.8),
    (0.1542, 0.1, 0.8),  # 20: the curve's decay
)
BOUNDS = tuple((low, high) for _, low, high in _WEIGHTS)


@frozen
class FsrsParameters:
    weights: tuple[float, ...] = tuple(default for default, _, _ in _WEIGHTS)
    desired_retention: float = 0.9
    dormant_retention: float = 0.5
    maximum_interval: int = 36500

    def __post_init__(self) -> None:
        if not isinstance(self.weights, tuple | list) or len(self.weights) != len(_WEIGHTS):
            raise InvalidInputError(f"weights must be {len(_WEIGHTS)} numbers for FSRS-6")
        object.__setattr__(self, "weights", tuple(self.weights))
        for number, (low, high) in enumerate(BOUNDS):
            within(f"weights[{number}]", self.weights[number], low, high)
        fraction("desired_retention", self.desired_retention)
        fraction("dormant_retention", self.dormant_retention)
        whole("maximum_interval", self.maximum_interval, 1)


DEFAULT = FsrsParameters()


class State(NamedTuple):
    stability: float
    difficulty: float


def retention(days: float, stability: float, parameters: FsrsParameters = DEFAULT) -> float:
    """The chance of recall `days` after the last review."""
    age = max(0.0, within("days", days)) / positive("stability", stability)
    return math.pow(1 + _curve_factor(parameters) * age, -parameters.weights[20])


def days_until(level: float, stability: float, parameters: FsrsParameters = DEFAULT) -> float:
    """The days from the last review until retention falls to `level`."""
    stretch = math.pow(fraction("level", level), -1 / parameters.weights[20]) - 1
    return positive("stability", stability) / _curve_factor(parameters) * stretch


def interval(stability: float, parameters: FsrsParameters = DEFAULT) -> int:
    """The whole days until the next review."""
    days = round(days_until(parameters.desired_retention, stability, parameters))
    return min(max(days, 1), parameters.maximum_interval)


def first_review(grade: int, parameters: FsrsParameters = DEFAULT) -> State:
    _check_grade(grade)
    difficulty = clamp(_first_difficulty(grade, parameters.weights), 1.0, 10.0)
    return State(parameters.weights[grade - 1], difficulty)


def review(state: State, grade: int, days: float, parameters: FsrsParameters = DEFAULT) -> State:
    """The state after a review `days` after the last. Only whole days count."""
    _check_grade(grade)
    within("difficulty", state.difficulty, 1, 10)
    whole_days = math.floor(within("days", days))
    recalled = retention(whole_days, state.stability, parameters)
    w = parameters.weights
    if whole_days < 1:
        stability = _same_day_stability(state, grade, w)
    elif grade == AGAIN:
        stability = _lapse_stability(state, recalled, w)
    else:
        stability = _success_stability(state, grade, recalled, w)
    return State(max(stability, MIN_STABILITY), _next_difficulty(state, grade, w))


def _check_grade(grade: int) -> None:
    within("grade", whole("grade", grade, AGAIN), AGAIN, EASY)


def _curve_factor(parameters: FsrsParameters) -> float:
    """Makes the curve pass through 90% after one stability."""
    return math.pow(0.9, -1 / parameters.weights[20]) - 1


def _first_difficulty(grade: int, w: tuple[float, ...]) -> float:
    return w[4] - math.exp(w[5] * (grade - 1)) + 1


def _next_difficulty(state: State, grade: int, w: tuple[float, ...]) -> float:
    stepped = state.difficulty + w[6] * (GOOD - grade) * (10 - state.difficulty) / 9
    return clamp(w[7] * _first_difficulty(EASY, w) + (1 - w[7]) * stepped, 1.0, 10.0)


def _same_day_stability(state: State, grade: int, w: tuple[float, ...]) -> float:
    growth = math.exp(w[17] * (grade - GOOD + w[18])) * math.pow(state.stability, -w[19])
    return state.stability * (growth if grade == AGAIN else max(growth, 1.0))


def _success_stability(state: State, grade: int, recalled: float, w: tuple[float, ...]) -> float:
    ease = math.exp(w[8]) * (11 - state.difficulty) * {HARD: w[15], GOOD: 1.0, EASY: w[16]}[grade]
    spacing = math.expm1(w[10] * (1 - recalled))
    return state.stability * (1 + ease * spacing * math.pow(state.stability, -w[9]))


def _lapse_stability(state: State, recalled: float, w: tuple[float, ...]) -> float:
    savings = math.pow(state.stability + 1, w[13]) - 1
    relearned = (
        w[11] * math.pow(state.difficulty, -w[12]) * savings * math.exp(w[14] * (1 - recalled))
    )
    return min(relearned, state.stability * math.exp(-w[17] * w[18]))
