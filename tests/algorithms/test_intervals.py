import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from zenbrain_core.algorithms import intervals


@given(st.integers(0, 200), st.integers(0, 200))
def test_wilson_agrees_with_scipy(successes, failures):
    trials = successes + failures or 1
    expected = binomtest(successes, trials).proportion_ci(method="wilson")
    assert intervals.wilson(successes / trials, trials) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("estimate", [0.0, 0.4, 1.0])
@pytest.mark.parametrize("interval", [intervals.retention_interval, intervals.confidence_interval])
def test_evidence_narrows_an_interval_that_never_collapses(interval, estimate):
    few, many = interval(estimate, 0), interval(estimate, 50)
    assert few.low <= many.low <= estimate <= many.high <= few.high
    assert 0 < many.high - many.low < few.high - few.low
