"""Searches for the weights with the least log loss, by Adam (Kingma and Ba, 2015).

As in fsrs-rs, recent reviews count for more, and a Gaussian prior pulls towards the defaults, so
that a weight on which the log says little stays where it was.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence

from zenbrain_core.algorithms import fsrs
from zenbrain_core.fitting.gradient import CardStep, add_gradient

Card = Sequence[CardStep]

_BATCH = 512  # scored reviews
_LEAST_STEPS, _LEAST_PASSES = 120, 3
_RATE = 0.1  # in standard deviations of the prior
_SPREADS_IN_RANGE = 8  # the prior's standard deviation is this part of a weight's range
_STABILITIES = 4  # the first weights are days, so they move by factors


def descend(cards: Sequence[Card], progress: Callable[[float], object]) -> tuple[float, ...]:
    count = sum(step.is_scored for card in cards for step in card)
    shares = [0.25 + 0.75 * (position / count) ** 3 for position in range(count)]
    steps = max(_LEAST_STEPS, _LEAST_PASSES * count // _BATCH)
    offsets, mean, square = ([0.0] * len(fsrs.BOUNDS) for _ in range(3))
    weights = list(fsrs.DEFAULT.weights)
    for number, (batch, size) in zip(range(1, steps + 1), _batches(cards), strict=False):
        slopes = [0.0] * len(weights)
        for card in batch:
            add_gradient(slopes, weights, card, shares)
        rate = _RATE * (1 + math.cos(math.pi * (number - 1) / steps)) / 2
        for index, (low, high) in enumerate(fsrs.BOUNDS):
            default, is_days = fsrs.DEFAULT.weights[index], index < _STABILITIES
            unit = weights[index] if is_days else (high - low) / _SPREADS_IN_RANGE
            slope = slopes[index] * unit / size + offsets[index] / count
            mean[index] += 0.1 * (slope - mean[index])
            square[index] += 0.01 * (slope * slope - square[index])
            spread = math.sqrt(square[index] / (1 - 0.99**number)) + 1e-12
            offset = offsets[index] - rate * mean[index] / (1 - 0.9**number) / spread
            free = default * math.exp(offset) if is_days else default + unit * offset
            weights[index] = min(high, max(low, free))
            if weights[index] == free:
                offsets[index] = offset
        progress(number / steps)
    # No reviews may say so, but a better first grade can't mean a sooner review.
    weights[:_STABILITIES] = _rising(weights[:_STABILITIES], cards)
    return tuple(round(weight, 4) for weight in weights)


def _batches(cards: Sequence[Card]) -> Iterator[tuple[list[Card], int]]:
    """Whole cards, without end, and how many scored reviews each batch has."""
    shuffled, dice = list(cards), random.Random(0)
    batch, size = list[Card](), 0
    while True:
        dice.shuffle(shuffled)
        for card in shuffled:
            batch.append(card)
            size += sum(step.is_scored for step in card)
            if size >= _BATCH:
                yield batch, size
                batch, size = [], 0


def _rising(stabilities: list[float], cards: Sequence[Card]) -> list[float]:
    """Where two are out of order, the grade that more cards began with keeps its value."""
    firsts = [card[0].grade - 1 for card in cards]
    kept: dict[int, float] = {}
    for index in sorted(range(_STABILITIES), key=firsts.count, reverse=True):
        low = max((value for other, value in kept.items() if other < index), default=0.0)
        high = min((value for other, value in kept.items() if other > index), default=math.inf)
        kept[index] = min(high, max(low, stabilities[index]))
    return [kept[index] for index in range(_STABILITIES)]
