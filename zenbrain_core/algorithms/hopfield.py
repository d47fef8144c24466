"""A modern Hopfield network (Ramsauer et al., 2021): a partial cue settles on a stored pattern."""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import positive, whole
from zenbrain_core.errors import InvalidInputError

Vector = Sequence[float]


@frozen
class HopfieldParameters:
    beta: float = 24.0  # the higher, the less two like patterns blur into one
    max_steps: int = 8
    settled_below: float = 1e-4

    def __post_init__(self) -> None:
        positive("beta", self.beta)
        whole("max_steps", self.max_steps, 1)
        positive("settled_below", self.settled_below)


DEFAULT = HopfieldParameters()


class Completion(NamedTuple):
    state: list[float]
    attention: list[float]  # each pattern's share in the state
    energies: list[float]  # of the cue, and after each step


def attention(patterns: Sequence[Vector], state: Vector, beta: float) -> list[float]:
    """softmax(beta X^T x)"""
    overlaps = _overlaps(patterns, state, beta)
    total = _log_sum_exp(overlaps)
    return [math.exp(overlap - total) for overlap in overlaps]


def step(patterns: Sequence[Vector], state: Vector, beta: float) -> list[float]:
    """x' = X softmax(beta X^T x)"""
    shares = attention(patterns, state, beta)
    return [math.fsum(map(mul, shares, column)) for column in zip(*patterns, strict=True)]


def energy(patterns: Sequence[Vector], state: Vector, beta: float) -> float:
    """Without the terms that don't depend on the state. No step raises it."""
    return math.hypot(*state) ** 2 / 2 - _log_sum_exp(_overlaps(patterns, state, beta)) / beta


def complete(
    patterns: Sequence[Vector], cue: Vector, parameters: HopfieldParameters = DEFAULT
) -> Completion:
    state, energies = list(cue), [energy(patterns, cue, parameters.beta)]
    for _ in range(parameters.max_steps):
        before, state = state, step(patterns, state, parameters.beta)
        energies.append(energy(patterns, state, parameters.beta))
        if math.dist(before, state) < parameters.settled_below:
            break
    return Completion(state, attention(patterns, state, parameters.beta), energies)


def _overlaps(patterns: Sequence[Vector], state: Vector, beta: float) -> list[float]:
    if not patterns or any(len(pattern) != len(state) for pattern in patterns):
        raise InvalidInputError(f"there must be patterns, each of {len(state)} numbers as the cue")
    overlaps = [positive("beta", beta) * sum(map(mul, pattern, state)) for pattern in patterns]
    if not all(map(math.isfinite, overlaps)):
        raise InvalidInputError("patterns and cue must hold finite numbers")
    return overlaps


def _log_sum_exp(values: Sequence[float]) -> float:
    top = max(values)
    return top + math.log(math.fsum(math.exp(value - top) for value in values))
