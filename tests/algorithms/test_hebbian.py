import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.algorithms import hebbian


def test_growth_decay_and_pruning():
    assert hebbian.strengthen(1.0) == pytest.approx(1.09)
    assert hebbian.decay(1.0, 2) == pytest.approx(0.98**2)
    assert hebbian.decay(1.0, -2) == 1
    assert hebbian.decay(3.0, hebbian.days_until(0.2, 3.0)) == pytest.approx(0.2)
    assert hebbian.is_pruned(0.099)
    assert not hebbian.is_pruned(0.1)


@given(st.floats(0, 10))
def test_growth_stays_under_the_maximum(weight):
    assert weight <= hebbian.strengthen(weight) <= 10


@given(st.lists(st.floats(0.01, 10), min_size=1, max_size=40))
def test_homeostasis_caps_the_sum_keeps_ratios_and_settles(weights):
    scaled = hebbian.homeostasis(weights)
    assert sum(scaled) == pytest.approx(min(50, sum(weights)))
    assert scaled[0] / scaled[-1] == pytest.approx(weights[0] / weights[-1])
    assert hebbian.homeostasis(scaled) == scaled
