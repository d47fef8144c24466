"""FSRS-6's log loss on one card, differentiated by hand, so that fitting needs no library.

The formulas are those of `algorithms.fsrs`. The tests compare this with their finite differences.
"""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from zenbrain_core.algorithms.fsrs import AGAIN, EASY, GOOD, HARD, MIN_STABILITY

SUREST = 1e-6  # one confident miss must not make a loss infinite


class CardStep(NamedTuple):
    grade: int
    days: int  # whole days since the card's last review; 0 for its first
    position: int  # how many of the whole log's scored reviews came before

    @property
    def is_scored(self) -> bool:
        """A same-day repeat moves the card's state, but tests no long-term memory."""
        return self.days >= 1


def add_gradient(
    total: list[float], w: Sequence[float], card: Sequence[CardStep], shares: Sequence[float]
) -> None:
    """Add the slope, by each weight, of the card's losses times `shares[step.position]`.

    `s`, `d` and `r` are stability, difficulty and retention, and `a_b` is the slope of a by b.
    """
    first = card[0].grade
    s, free_first_d = w[first - 1], w[4] - exp(w[5] * (first - 1)) + 1
    d = min(10.0, max(1.0, free_first_d))
    factor = 0.9 ** (-1 / w[20]) - 1
    factor_w20 = (factor + 1) * log(0.9) / w[20] ** 2
    easy_term = exp(w[5] * (EASY - 1))
    easy_d = w[4] - easy_term + 1

    tape = []
    for grade, days, position in card[1:]:
        base = 1 + factor * days / s
        r = base ** -w[20]
        r_s = w[20] * r * (base - 1) / (base * s)
        r_w20 = -r * (log(base) + w[20] * factor_w20 * days / (s * base))
        surprise = 1 / max(1 - r, SUREST) if grade == AGAIN else -1 / max(r, SUREST)
        loss_r = shares[position] * surprise if days else 0.0
        next_s, slopes = _stability(w, s, d, r, grade, days)
        stepped = d + w[6] * (GOOD - grade) * (10 - d) / 9
        free_d = w[7] * easy_d + (1 - w[7]) * stepped
        is_free = next_s > MIN_STABILITY, 1 < free_d < 10
        tape.append((grade, d, stepped, r_s, r_w20, loss_r, slopes, is_free))
        s, d = max(next_s, MIN_STABILITY), min(10.0, max(1.0, free_d))

    loss_s = loss_d = 0.0
    for grade, d, stepped, r_s, r_w20, loss_r, (s_s, s_d, s_r, s_w), is_free in reversed(tape):
        loss_s *= is_free[0]
        loss_d *= is_free[1]
        for index, slope in s_w:
            total[index] += loss_s * slope
        loss_r += loss_s * s_r
        total[20] += loss_r * r_w20
        total[4] += loss_d * w[7]
        total[5] -= loss_d * w[7] * (EASY - 1) * easy_term
        total[6] += loss_d * (1 - w[7]) * (GOOD - grade) * (10 - d) / 9
        total[7] += loss_d * (easy_d - stepped)
        loss_d = loss_d * (1 - w[7]) * (1 - w[6] * (GOOD - grade) / 9) + loss_s * s_d
        loss_s = loss_s * s_s + loss_r * r_s
    total[first - 1] += loss_s
    if 1 < free_first_d < 10:
        total[4] += loss_d
        total[5] -= loss_d * (first - 1) * exp(w[5] * (first - 1))


def _stability(
    w: Sequence[float], s: float, d: float, r: float, grade: int, days: int
) -> tuple[float, tuple[float, float, float, Sequence[tuple[int, float]]]]:
    """The next stability, and its slopes by s, d, r and the weights that bear on it."""
    if not days:
        new = exp(w[17] * (grade - GOOD + w[18])) * s ** (1 - w[19])
        if grade != AGAIN and new < s:
            return s, (1.0, 0.0, 0.0, ())
        by_w = [(17, new * (grade - GOOD + w[18])), (18, new * w[17]), (19, -new * log(s))]
        return new, (new * (1 - w[19]) / s, 0.0, 0.0, by_w)
    if grade == AGAIN:
        scale, power = w[11] * d ** -w[12] * exp(w[14] * (1 - r)), (s + 1) ** w[13]
        new, most = scale * (power - 1), s * exp(-w[17] * w[18])
        if most < new:
            return most, (most / s, 0.0, 0.0, [(17, -most * w[18]), (18, -most * w[17])])
        by_w = [(11, new / w[11]), (12, -new * log(d)), (14, new * (1 - r))]
        by_w.append((13, scale * power * log(s + 1)))
        return new, (scale * power * w[13] / (s + 1), -new * w[12] / d, -new * w[14], by_w)
    bonus_index = 15 if grade == HARD else 16
    bonus = 1.0 if grade == GOOD else w[bonus_index]
    scale, spacing = exp(w[8]) * (11 - d) * s ** (1 - w[9]), exp(w[10] * (1 - r))
    gain, by_spacing = bonus * scale * (spacing - 1), bonus * scale * spacing
    by_w = [(8, gain), (9, -gain * log(s)), (10, by_spacing * (1 - r))]
    if grade != GOOD:
        by_w.append((bonus_index, scale * (spacing - 1)))
    return s + gain, (1 + gain * (1 - w[9]) / s, -gain / (11 - d), -by_spacing * w[10], by_w)
