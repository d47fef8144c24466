"""Fits FSRS to a log, and says how much that helps on reviews that the fit hasn't seen."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean

from zenbrain_core.algorithms import fsrs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.fitting import review_log
from zenbrain_core.fitting.descent import Card, descend
from zenbrain_core.fitting.gradient import SUREST, CardStep
from zenbrain_core.model.reviews import CalibrationBin, FsrsFit, PredictionScore, Review

__all__ = ["fit_fsrs"]

LEAST_REVIEWS = 400  # scored ones
LEAST_OF_EACH = 10  # successes and failures
_EARLIER_SHARE = 0.8
_BINS = 10

Prediction = tuple[float, bool]  # the chance of recall, and whether it came


def fit_fsrs(
    log: review_log.Log,
    *,
    progress: Callable[[float], object] | None = None,
    date_order: str | None = None,
) -> FsrsFit:
    """Fit FSRS-6's 21 weights to reviews. With too few of them, the defaults are kept.

    `log` is a CSV file's path, `brain.review_log()`, a pandas DataFrame or any other rows of
    card_id, review_time and review_rating. `progress` is called with the share of the work done.
    """
    if progress is not None and not callable(progress):
        raise InvalidInputError("progress must be a function that takes a share from 0 to 1")
    report = progress or (lambda share: None)
    reviews = review_log.read(log, date_order)
    cards = cards_of(reviews)
    usual = predictions(cards, fsrs.DEFAULT)
    sizes, before = (len(cards), len(reviews)), score(usual) if usual else None
    if lack := _lack(usual):
        verdict = f"The defaults are kept: {lack}."
        return FsrsFit(fsrs.DEFAULT, False, verdict, *sizes, before, before, None, None)

    cut = int(_EARLIER_SHARE * len(usual))
    earlier = fsrs.FsrsParameters(descend(_up_to(cut, cards), lambda done: report(done / 2)))
    fitted = fsrs.FsrsParameters(descend(_up_to(len(usual), cards), lambda d: report((1 + d) / 2)))
    later = score(usual[cut:]), score(predictions(cards, earlier)[cut:])
    verdict = "Fitting predicts the later reviews better than the defaults do."
    if later[1].log_loss >= later[0].log_loss:
        verdict = "Fitting predicts the later reviews no better than the defaults do."
    return FsrsFit(fitted, True, verdict, *sizes, before, score(predictions(cards, fitted)), *later)


def cards_of(reviews: Sequence[Review]) -> list[Card]:
    """Each card's history, from reviews that are in order of time."""
    cards, position = dict[str, list[CardStep]](), 0
    last = {review.card_id: review.review_time for review in reversed(reviews)}
    for card, at, grade in reviews:
        step = CardStep(grade, (at - last[card]).days, position)
        cards.setdefault(card, []).append(step)
        last[card] = at
        position += step.is_scored
    return list(cards.values())


def predictions(cards: Sequence[Card], parameters: fsrs.FsrsParameters) -> list[Prediction]:
    """For each scored review, in order of time."""
    found = {}
    for first, *steps in cards:
        state = fsrs.first_review(first.grade, parameters)
        for step in steps:
            if step.is_scored:
                chance = fsrs.retention(step.days, state.stability, parameters)
                found[step.position] = chance, step.grade != fsrs.AGAIN
            state = fsrs.review(state, step.grade, step.days, parameters)
    return [found[position] for position in sorted(found)]


def score(predicted: Sequence[Prediction]) -> PredictionScore:
    """Calibration is judged in ten bins of equal size."""
    loss = -fmean(math.log(max(SUREST, p if won else 1 - p)) for p, won in predicted)
    ordered, count = sorted(predicted, key=lambda one: one[0]), len(predicted)
    parts = (ordered[n * count // _BINS : (n + 1) * count // _BINS] for n in range(_BINS))
    bins = tuple(
        CalibrationBin(len(part), fmean(p for p, _ in part), fmean(won for _, won in part))
        for part in parts
        if part
    )
    squares = sum(one.reviews * (one.predicted - one.recalled) ** 2 for one in bins)
    return PredictionScore(count, loss, math.sqrt(squares / count), bins)


def _lack(predicted: Sequence[Prediction]) -> str | None:
    count, passed = len(predicted), sum(won for _, won in predicted)
    if count < LEAST_REVIEWS:
        return (
            f"a fit needs {LEAST_REVIEWS} reviews that came a day or more after their card's "
            f"last, and this log has too few ({count})"
        )
    if min(passed, count - passed) < LEAST_OF_EACH:
        return (
            f"a fit needs {LEAST_OF_EACH} successes and {LEAST_OF_EACH} failures, and this log "
            f"has {passed:,} and {count - passed:,}"
        )
    return None


def _up_to(position: int, cards: Sequence[Card]) -> list[Card]:
    """The histories before the scored review at this position, where they have a scored one."""
    cut = ([step for step in card if step.position < position] for card in cards)
    return [card for card in cut if any(step.is_scored for step in card)]
