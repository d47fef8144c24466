"""How well each forgetting curve predicts real reviews: fitted on earlier ones, scored on later.

Every review moves its card's state. Only those a day or more after the card's last are fitted to
or scored, as a same-day repeat tests no long-term memory. Any grade but "again" is a success.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import fsrs as reference
from fsrs.scheduler import LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS
from scipy.optimize import minimize  # type: ignore[import-untyped, unused-ignore]

from benchmarks import review_log, tables
from benchmarks.review_log import LogError, Review
from zenbrain_core.algorithms import ebbinghaus, fsrs

EARLIER_SHARE = 0.7
ITERATIONS = 15
_SUREST = 1e-6  # one confident miss must not make a loss infinite


class Step(NamedTuple):
    card: str
    grade: int
    days: float  # since the card's last review; 0 for its first

    @property
    def is_scored(self) -> bool:
        return self.days >= 1


def steps_of(reviews: Sequence[Review]) -> list[Step]:
    last, steps = {review.card: review.at for review in reversed(reviews)}, []
    for at, card, grade in reviews:
        steps.append(Step(card, grade, (at - last[card]) / timedelta(days=1)))
        last[card] = at
    return steps


def successes(steps: Sequence[Step]) -> list[bool]:
    return [step.grade != fsrs.AGAIN for step in steps if step.is_scored]


def log_loss(chances: Sequence[float], outcomes: Sequence[bool]) -> float:
    pairs = zip(chances, outcomes, strict=True)
    return -fmean(math.log(max(_SUREST, chance if won else 1 - chance)) for chance, won in pairs)


def _fsrs_states(
    steps: Sequence[Step], parameters: fsrs.FsrsParameters
) -> Iterator[tuple[Step, fsrs.State | None, fsrs.State]]:
    """Each step, with its card's state before and after."""
    states: dict[str, fsrs.State] = {}
    for step in steps:
        before = states.get(step.card)
        if before is None:
            states[step.card] = fsrs.first_review(step.grade, parameters)
        else:
            states[step.card] = fsrs.review(before, step.grade, step.days, parameters)
        yield step, before, states[step.card]


def by_fsrs(steps: Sequence[Step], parameters: fsrs.FsrsParameters = fsrs.DEFAULT) -> list[float]:
    return [
        fsrs.retention(step.days, before.stability, parameters)
        for step, before, _ in _fsrs_states(steps, parameters)
        if before and step.is_scored
    ]


def fit_fsrs(steps: Sequence[Step], iterations: int) -> fsrs.FsrsParameters:
    outcomes, defaults = successes(steps), fsrs.DEFAULT.weights
    bounds = list(zip(LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS, strict=True))

    # The weights span four orders of magnitude, so the search is over the logs of their ratios.
    def parameters(logs: Sequence[float]) -> fsrs.FsrsParameters:
        weights = (
            min(high, max(low, default * math.exp(min(log, 20))))
            for log, default, (low, high) in zip(logs, defaults, bounds, strict=True)
        )
        return fsrs.FsrsParameters(tuple(weights))

    best = minimize(
        lambda logs: log_loss(by_fsrs(steps, parameters(logs)), outcomes),
        [0.0] * len(defaults),
        method="L-BFGS-B",
        options={"maxiter": iterations},
    )
    return parameters(best.x)


def ages(steps: Sequence[Step]) -> list[float]:
    """For each scored step, the days since the last review over the Ebbinghaus stability."""
    first = ebbinghaus.stability_for(ebbinghaus.DEFAULT.half_life)
    stabilities, found = dict[str, float](), []
    for step in steps:
        stability = stabilities.get(step.card, first)
        if step.is_scored:
            found.append(step.days / stability)
        stabilities[step.card] = ebbinghaus.review(stability, step.grade, step.days)
    return found


def difference_from_reference(reviews: Sequence[Review]) -> float:
    """The largest absolute difference in stability, difficulty or whole-day retention."""
    scheduler = reference.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    cards, largest = dict[str, reference.Card](), 0.0
    states = _fsrs_states(steps_of(reviews), fsrs.DEFAULT)
    for review, (step, before, after) in zip(reviews, states, strict=True):
        card = cards.get(review.card) or reference.Card(card_id=len(cards))
        if before:
            ours = fsrs.retention(math.floor(step.days), before.stability)
            largest = max(largest, abs(ours - scheduler.get_card_retrievability(card, review.at)))
        card, _ = scheduler.review_card(card, reference.Rating(review.grade), review.at)
        cards[review.card] = card
        for ours, theirs in zip(after, (card.stability, card.difficulty), strict=True):
            largest = max(largest, math.inf if theirs is None else abs(ours - theirs))
    return largest


def predictions(
    steps: Sequence[Step], cut: int, iterations: int
) -> Iterator[tuple[str, str, list[float]]]:
    """Each model's name, what was fitted to the steps before `cut`, and all its predictions."""
    earlier, count = steps[:cut], len(successes(steps))
    rate = fmean(successes(earlier))
    yield "Constant", f"the success rate, {rate:.3f}", [rate] * count
    yield "Ebbinghaus", "nothing", [ebbinghaus.retention(age, 1) for age in ages(steps)]
    multiplier = ebbinghaus.fit_multiplier(zip(ages(earlier), successes(earlier), strict=True))
    yield (
        "Personalised Ebbinghaus",
        f"one multiplier of every stability, {multiplier:.2f}",
        [ebbinghaus.retention(age, multiplier) for age in ages(steps)],
    )
    yield "FSRS-6", "nothing", by_fsrs(steps)
    if iterations > 0:
        fitted = f"21 weights, in up to {iterations} L-BFGS-B iterations"
        yield "FSRS-6, fitted", fitted, by_fsrs(steps, fit_fsrs(earlier, iterations))


def report(reviews: Sequence[Review], iterations: int) -> None:
    steps, cut = steps_of(reviews), int(EARLIER_SHARE * len(reviews))
    earlier, later = successes(steps[:cut]), successes(steps[cut:])
    if not earlier or not later:
        raise LogError("too few reviews: both parts need one a day or more after its card's last")
    print(f"{len(reviews):,} reviews of {len({review.card for review in reviews}):,} cards.")
    print(f"Split at {reviews[cut].at:%Y-%m-%d %H:%M} UTC. Without first and same-day reviews:")
    for name, part in ("earlier", earlier), ("later", later):
        print(f"{len(part):,} {name}, {fmean(part):.1%} recalled.")
    tables.heading("Model", "Fitted", "Log loss, earlier", "Log loss, later", "Mean chance, later")
    for name, fitted, chances in predictions(steps, cut, iterations):
        before, after = chances[: len(earlier)], chances[len(earlier) :]
        tables.row(name, fitted, log_loss(before, earlier), log_loss(after, later), fmean(after))
    print(f"\nLargest difference from the fsrs package: {difference_from_reference(reviews):.1e}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help=f"a CSV with {', '.join(review_log.COLUMNS)}")
    parser.add_argument(
        "--iterations", type=int, default=ITERATIONS, help="for fitting FSRS-6; 0 skips that"
    )
    options = parser.parse_args()
    try:
        report(review_log.read(options.path), options.iterations)
    except LogError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
