"""How well each forgetting curve predicts real reviews: fitted on earlier ones, scored on later.

Every review moves its card's state. Only those a day or more after the card's last are fitted to
or scored, as a same-day repeat tests no long-term memory. Any grade but "again" is a success.
"""

import argparse
import math
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from statistics import fmean

import fsrs as reference
import fsrs_rs_python as rust

from benchmarks import tables
from zenbrain_core import InvalidInputError, Review, fit_fsrs
from zenbrain_core.algorithms import ebbinghaus, fsrs
from zenbrain_core.fitting import fsrs_fit, review_log

EARLIER_SHARE = 0.7


def successes(reviews: Sequence[Review]) -> list[bool]:
    return [won for _, won in fsrs_fit.predictions(fsrs_fit.cards_of(reviews), fsrs.DEFAULT)]


def by_fsrs(reviews: Sequence[Review], weights: Sequence[float]) -> list[float]:
    """As the fsrs package predicts, so that neither fit is scored by its own code."""
    scheduler = reference.Scheduler(weights, learning_steps=(), relearning_steps=())
    cards, chances = dict[str, reference.Card](), []
    for name, at, grade in reviews:
        card = cards.get(name) or reference.Card(card_id=len(cards))
        if card.last_review and (at - card.last_review).days:
            chances.append(scheduler.get_card_retrievability(card, at))
        cards[name], _ = scheduler.review_card(card, reference.Rating(grade), at)
    return chances


def fitted_by_us(reviews: Sequence[Review]) -> Sequence[float]:
    return fit_fsrs(reviews).parameters.weights


def fitted_by_rust(reviews: Sequence[Review]) -> Sequence[float]:
    """It takes each scored review with all that came before it on its card, oldest first."""
    items = {}
    for card in fsrs_fit.cards_of(reviews):
        history = [rust.FSRSReview(step.grade, step.days) for step in card]
        for length, step in enumerate(card, 1):
            if step.is_scored:
                items[step.position] = rust.FSRSItem(history[:length])
    weights = rust.FSRS(fsrs.DEFAULT.weights).compute_parameters([items[n] for n in sorted(items)])
    # Its 32-bit floats can lie just outside a bound.
    return [min(high, max(low, w)) for w, (low, high) in zip(weights, fsrs.BOUNDS, strict=True)]


FITTERS: dict[str, Callable[[Sequence[Review]], Sequence[float]]] = {
    "fit_fsrs": fitted_by_us,
    "fsrs-rs-python": fitted_by_rust,
}


def ages(reviews: Sequence[Review]) -> list[float]:
    """For each scored review, the days since the last over the Ebbinghaus stability."""
    first = ebbinghaus.stability_for(ebbinghaus.DEFAULT.half_life)
    last = {review.card_id: review.review_time for review in reversed(reviews)}
    stabilities, found = dict[str, float](), []
    for card, at, grade in reviews:
        stability, days = stabilities.get(card, first), (at - last[card]) / timedelta(days=1)
        if days >= 1:
            found.append(days / stability)
        stabilities[card], last[card] = ebbinghaus.review(stability, grade, days), at
    return found


def difference_from_reference(reviews: Sequence[Review]) -> float:
    ours = [chance for chance, _ in fsrs_fit.predictions(fsrs_fit.cards_of(reviews), fsrs.DEFAULT)]
    theirs = by_fsrs(reviews, fsrs.DEFAULT.weights)
    return max(math.fabs(one - other) for one, other in zip(ours, theirs, strict=True))


def predictions(reviews: Sequence[Review], cut: int) -> Iterator[tuple[str, str, list[float]]]:
    """Each model's name, what was fitted to the reviews before `cut`, and all its predictions."""
    earlier = reviews[:cut]
    rate = fmean(successes(earlier))
    yield "Constant", f"the success rate, {rate:.3f}", [rate] * len(successes(reviews))
    yield "Ebbinghaus", "nothing", [ebbinghaus.retention(age, 1) for age in ages(reviews)]
    multiplier = ebbinghaus.fit_multiplier(zip(ages(earlier), successes(earlier), strict=True))
    yield (
        "Personalised Ebbinghaus",
        f"one multiplier of every stability, {multiplier:.2f}",
        [ebbinghaus.retention(age, multiplier) for age in ages(reviews)],
    )
    yield "FSRS-6", "nothing", by_fsrs(reviews, fsrs.DEFAULT.weights)
    for name, fit in FITTERS.items():
        start = time.process_time()
        weights = fit(earlier)
        fitted = f"21 weights, in {time.process_time() - start:.2f} s of processor time"
        yield f"FSRS-6 by {name}", fitted, by_fsrs(reviews, weights)


def report(reviews: Sequence[Review], share: float = EARLIER_SHARE) -> None:
    cut = int(share * len(reviews))
    outcomes, count = successes(reviews), len(successes(reviews[:cut]))
    if not 0 < count < len(outcomes):
        raise InvalidInputError("too few reviews: both parts need one a day after its card's last")
    print(f"{len(reviews):,} reviews of {len({review.card_id for review in reviews}):,} cards.")
    print(f"Split at {reviews[cut].review_time:%Y-%m-%d}. Without first and same-day reviews:")
    for name, part in ("earlier", outcomes[:count]), ("later", outcomes[count:]):
        print(f"{len(part):,} {name}, {fmean(part):.1%} recalled.")
    tables.heading("Model", "Fitted", "Log loss, earlier", "Log loss, later", "Mean chance, later")
    for name, fitted, chances in predictions(reviews, cut):
        pairs = list(zip(chances, outcomes, strict=True))
        losses = (f"{fsrs_fit.score(one).log_loss:.4f}" for one in (pairs[:count], pairs[count:]))
        tables.row(name, fitted, *losses, fmean(chances[count:]))
    print(f"\nLargest difference from the fsrs package: {difference_from_reference(reviews):.1e}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", help=f"a CSV with {', '.join(Review._fields)}")
    parser.add_argument("--earlier", type=float, default=EARLIER_SHARE, help="the share to fit to")
    options = parser.parse_args()
    try:
        report(review_log.read(options.path), options.earlier)
    except InvalidInputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
