"""The modulators: two-factor links, vmPFC, selection, the budget, Hopfield and surprise."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from zenbrain_core.algorithms import (
    fsrs_vmpfc,
    hebbian_two_factor,
    hopfield,
    ib_budget,
    sleep_selection,
    surprise,
)
from zenbrain_core.algorithms.hebbian_two_factor import Synapse
from zenbrain_core.algorithms.sleep_selection import Experience

unit, signed = st.floats(0, 1), st.floats(-1, 1)
vectors = st.lists(signed, min_size=5, max_size=5)


def test_an_expected_change_of_context_changes_nothing():
    assert fsrs_vmpfc.interval_factor(0.5) == 1
    assert fsrs_vmpfc.interval_factor(0) == pytest.approx(1.2715, abs=1e-4)
    assert fsrs_vmpfc.interval_factor(1) == pytest.approx(0.7285, abs=1e-4)
    errors = [fsrs_vmpfc.prediction_error([1, 0], now) for now in ([2, 0], [0, 1], [-1, 0])]
    assert errors == [0, 1, 1]


def test_a_synapse_matures_and_then_outlasts_a_new_one():
    synapse = hebbian_two_factor.activate(Synapse(1.0), activation=0.5, tag=0.8)
    assert synapse == pytest.approx((1.04, 1 - 0.15 / 1.1, 1))
    for _ in range(500):
        synapse = hebbian_two_factor.activate(synapse)
    assert synapse.variance == 0.01
    assert hebbian_two_factor.decay_rate(0.02, 0.01) == pytest.approx(0.02 / 11)
    assert hebbian_two_factor.decay_rate(0.02, 1.0) == pytest.approx(0.02 / 1.1)
    assert hebbian_two_factor.penalty(2, 0.5) == 2


@given(signed, st.floats(0.01, 1))
def test_a_resisted_change_has_the_least_cost(change, variance):
    best = minimize_scalar(lambda d: (d - change) ** 2 + hebbian_two_factor.penalty(d, variance))
    assert hebbian_two_factor.resist(change, variance) == pytest.approx(best.x, abs=1e-6)


def test_selection():
    telling, dull = Experience(-0.7, 0, 1, -0.8, 0.5), Experience(0.1, 1, 0.2)
    assert sleep_selection.score(telling) == pytest.approx(0.238 + 0.21 + 0.06)
    assert (sleep_selection.gain(telling), sleep_selection.gain(dull)) == (1.1, 0.95)
    assert sleep_selection.seeds_counterfactuals(telling)
    assert not sleep_selection.seeds_counterfactuals(Experience(0.7, 1, 1))


def test_counterfactuals_go_three_steps_at_most():
    paths = sleep_selection.counterfactual_paths(0, lambda node: [max(0, node - 1), node + 1])
    assert paths == [(0, 1), (0, 1, 2), (0, 1, 2, 3)]


def test_the_budget_drops_the_least_worth_and_never_the_pinned():
    used = ib_budget.Item(1, 2500, 5, 0.1, recalls=5, confidence=0.8, idle_days=45)
    assert (ib_budget.cost(used), ib_budget.relevance(used)) == pytest.approx((0.305, 0.59))
    idle = used._replace(key=2, recalls=0, scope="kept")
    items = [used, idle, used._replace(key=3, length=10**6, pinned=True)]
    assert ib_budget.first_to_go(items, 9) == [idle, used]
    generous = ib_budget.BudgetParameters(scope_betas={"kept": 0.8})
    assert ib_budget.first_to_go(items, 1, generous) == [used]


@given(st.lists(vectors, min_size=1, max_size=6), vectors, st.floats(0.5, 30))
def test_hopfield_agrees_with_numpy_and_its_energy_never_rises(patterns, cue, beta):
    matrix = np.array(patterns).T
    expected = matrix @ softmax(beta * matrix.T @ cue)
    assert hopfield.step(patterns, cue, beta) == pytest.approx(expected, abs=1e-9)
    energies = hopfield.complete(patterns, cue, hopfield.HopfieldParameters(beta)).energies
    assert all(after <= before + 1e-9 for before, after in pairwise(energies))


def test_hopfield_completes_half_a_pattern():
    patterns = [[0.5, 0.5, 0.5, 0.5], [0.5, -0.5, 0.5, -0.5]]
    assert hopfield.complete(patterns, [0.5, -0.5, 0, 0]).state == pytest.approx(patterns[1])


@given(st.lists(st.tuples(signed, unit), max_size=60))
def test_surprise_stays_in_bounds(results):
    trace = 0.0
    for error, confidence in results:
        trace = surprise.update(trace, error, confidence)
        assert 0.9 <= surprise.score_factor(trace) <= 1.1
        assert 0.8 <= surprise.interval_factor(trace) <= 1


def test_surprise_values():
    assert surprise.update(0.5, -0.8, 0.5) == pytest.approx(0.41)
    assert (surprise.score_factor(-0.5), surprise.interval_factor(-0.5)) == (0.95, 0.9)
