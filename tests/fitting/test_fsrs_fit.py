"""Fitting FSRS, to learners whose true weights are known."""

import math
import random
from datetime import timedelta

import pytest

from benchmarks.prediction import by_fsrs, successes
from tests.learners import FORGETFUL, START, USUAL, simulated
from zenbrain_core import Config, fit_fsrs
from zenbrain_core.algorithms import fsrs
from zenbrain_core.fitting import fsrs_fit, gradient


def loss(reviews, weights):
    pairs = zip(by_fsrs(reviews, weights), successes(reviews), strict=True)
    return fsrs_fit.score(list(pairs)).log_loss


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_is_the_slope_of_the_schedulers_own_loss(seed):
    dice, cards = random.Random(seed), fsrs_fit.cards_of(simulated(cards=20, seed=seed))
    weights = [
        default + dice.uniform(0.01, 0.3) * (dice.choice(ends) - default) + 1e-4
        for default, ends in zip(USUAL, fsrs.BOUNDS, strict=True)
    ]

    def total(index, step):
        moved = fsrs.FsrsParameters([w + step * (n == index) for n, w in enumerate(weights)])
        score = fsrs_fit.score(fsrs_fit.predictions(cards, moved))
        return score.log_loss * score.reviews

    slopes = [0.0] * 21
    for card in cards:
        gradient.add_gradient(slopes, weights, card, [1.0] * 160)
    expected = [(total(index, 1e-7) - total(index, -1e-7)) / 2e-7 for index in range(21)]
    assert slopes == pytest.approx(expected, rel=1e-4, abs=1e-5)


def test_a_fit_predicts_new_cards_nearly_as_well_as_the_truth():
    shares = []
    fit = fit_fsrs(simulated(cards=300), progress=shares.append)
    weights, unseen = fit.parameters.weights, simulated(cards=300, seed=1)
    assert loss(unseen, weights) < loss(unseen, FORGETFUL) + 0.01 < loss(unseen, USUAL) - 0.05
    assert fit.fitted
    assert fit.later_after.log_loss < fit.later_before.log_loss
    assert fit.after.calibration_error < fit.before.calibration_error / 2
    assert fit.later_after.reviews == pytest.approx(fit.after.reviews / 5, abs=1)
    assert list(weights[:4]) == sorted(weights[:4])
    assert (shares, shares[-1]) == (sorted(shares), 1)
    assert Config(fsrs_parameters=fit.parameters).fsrs_parameters != fsrs.DEFAULT


def test_the_later_score_comes_from_weights_that_never_saw_those_reviews():
    def fit(grade):
        return fit_fsrs([*reviews, ("0", START + timedelta(days=500), grade)])

    reviews = simulated(cards=100)
    failed, passed = fit(1), fit(3)
    assert failed.parameters != passed.parameters
    chances = [[one.predicted for one in each.later_after.bins] for each in (failed, passed)]
    assert chances[0] == chances[1]


@pytest.mark.parametrize(
    ("reviews", "cause"),
    [
        ([], "too few (0)"),
        (simulated(cards=20), "too few"),
        ([one._replace(review_rating=3) for one in simulated(cards=100)], "10 failures"),
    ],
)
def test_too_little_data_keeps_the_defaults(reviews, cause):
    fit = fit_fsrs(reviews)
    assert (fit.fitted, fit.parameters) == (False, fsrs.DEFAULT)
    assert cause in fit.verdict


def test_the_measures():
    score = fsrs_fit.score([(0.8, True), (0.8, False)])
    assert score.log_loss == pytest.approx(-math.log(0.16) / 2)
    assert score.calibration_error == pytest.approx(math.sqrt((0.2**2 + 0.8**2) / 2))
