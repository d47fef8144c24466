import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar

from zenbrain_core.algorithms import ebbinghaus
from zenbrain_core.algorithms.ebbinghaus import Sm2State


def test_curve_and_half_life():
    assert ebbinghaus.retention(7, 7) == pytest.approx(0.3679, abs=5e-5)
    assert ebbinghaus.retention(ebbinghaus.half_life(12), 12) == pytest.approx(0.5)
    assert ebbinghaus.retention(ebbinghaus.days_until(0.3, 12), 12) == pytest.approx(0.3)
    assert ebbinghaus.retention(-3, 7) == 1


@pytest.mark.parametrize(
    ("grade", "days", "half_life"), [(3, 5, 9), (3, 0.5, 8), (3, 0, 7), (1, 5, 7), (4, 5, 10)]
)
def test_a_recall_adds_to_the_half_life_by_grade_and_gap(grade, days, half_life):
    stability = ebbinghaus.review(ebbinghaus.stability_for(7), grade, days)
    assert ebbinghaus.half_life(stability) == pytest.approx(half_life)


@pytest.mark.parametrize("planted", [0.7, 1.0, 2.2])
def test_fit_recovers_a_planted_multiplier_and_agrees_with_scipy(planted):
    chance = random.Random(1)
    ages = [chance.uniform(0.1, 3) for _ in range(5000)]
    reviews = [(age, chance.random() < math.exp(-age / planted)) for age in ages]

    def loss(m):
        return -sum(-a / m if ok else math.log(1 - math.exp(-a / m)) for a, ok in reviews)

    fitted = ebbinghaus.fit_multiplier(reviews)
    assert fitted == pytest.approx(planted, rel=0.06)
    assert fitted == pytest.approx(minimize_scalar(loss, bounds=(0.5, 3)).x, abs=1e-4)


def test_fit_at_the_extremes():
    assert ebbinghaus.fit_multiplier([]) == 1
    assert ebbinghaus.fit_multiplier([(0.0, False)]) == 1
    assert ebbinghaus.fit_multiplier([(1.0, True)] * 9) == 3
    assert ebbinghaus.fit_multiplier([(1.0, False), (1e6, False)]) == 0.5


def test_sm2_steps():
    states = [Sm2State()]
    for quality in (4, 4, 4, 2):
        states.append(ebbinghaus.sm2_review(states[-1], quality))
    assert [state.interval for state in states[1:]] == [1, 6, 15, 1]
    assert states[-1].repetitions == 0
    assert ebbinghaus.sm2_review(Sm2State(), 5).ease == pytest.approx(2.6)
    assert ebbinghaus.sm2_review(Sm2State(ease=1.3), 3).ease == 1.3


@given(st.integers(1, 5000), st.floats(1.3, 3.7))
def test_sm2_state_survives_a_trip_through_fsrs(interval, ease):
    back = ebbinghaus.fsrs_to_sm2(ebbinghaus.sm2_to_fsrs(Sm2State(3, interval, ease)))
    assert (back.interval, back.ease) == (interval, pytest.approx(ease))


def test_converted_state_knows_its_repetitions():
    assert ebbinghaus.fsrs_to_sm2(ebbinghaus.sm2_to_fsrs(Sm2State(3, 15, 2.5))).repetitions == 3
