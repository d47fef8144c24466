import math
from datetime import UTC, datetime, timedelta

import fsrs as reference
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.algorithms import fsrs
from zenbrain_core.errors import ZenBrainError

minutes = st.one_of(st.integers(0, 2 * 1440), st.integers(0, 400 * 1440))
histories = st.lists(st.tuples(st.integers(1, 4), minutes), min_size=1, max_size=25)
bounds = zip(
    reference.scheduler.LOWER_BOUNDS_PARAMETERS,
    reference.scheduler.UPPER_BOUNDS_PARAMETERS,
    strict=True,
)
weights = st.one_of(
    st.just(fsrs.DEFAULT.weights), st.tuples(*(st.floats(low, high) for low, high in bounds))
)


def test_default_weights_are_the_published_ones():
    assert fsrs.DEFAULT.weights == tuple(reference.Scheduler().parameters)


@given(histories, weights, st.floats(0.7, 0.97))
def test_agrees_with_the_fsrs_package(history, weights, desired):
    parameters = fsrs.FsrsParameters(weights, desired)
    scheduler = reference.Scheduler(
        weights, desired, learning_steps=(), relearning_steps=(), enable_fuzzing=False
    )
    card, state, now = reference.Card(card_id=1), None, datetime(2026, 1, 1, tzinfo=UTC)
    for grade, gap in history:
        now += timedelta(minutes=gap)
        if state is None:
            state = fsrs.first_review(grade, parameters)
        else:
            expected = scheduler.get_card_retrievability(card, now)
            ours = fsrs.retention(gap // 1440, state.stability, parameters)
            assert ours == pytest.approx(expected, abs=1e-9)
            state = fsrs.review(state, grade, gap / 1440, parameters)
        card, _ = scheduler.review_card(card, reference.Rating(grade), now)
        assert state == pytest.approx((card.stability, card.difficulty), rel=1e-9, abs=1e-9)
        assert fsrs.interval(card.stability, parameters) == (card.due - now).days


@given(st.floats(0.001, 1e4), st.floats(0.05, 0.99))
def test_stability_is_the_time_to_ninety_percent(stability, level):
    assert fsrs.retention(stability, stability) == pytest.approx(0.9)
    assert fsrs.retention(fsrs.days_until(level, stability), stability) == pytest.approx(level)


@pytest.mark.parametrize("days", [0, 1, 30])
def test_a_thousand_lapses_leave_a_usable_state(days):
    state = fsrs.first_review(fsrs.GOOD)
    for _ in range(1000):
        state = fsrs.review(state, fsrs.AGAIN, days)
    assert 0 < state.stability < 1
    assert state.difficulty <= 10


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fsrs.FsrsParameters(weights=(1.0,) * 19), "21 numbers"),
        (lambda: fsrs.FsrsParameters(weights=(math.nan, *fsrs.DEFAULT.weights[1:])), "finite"),
        (lambda: fsrs.FsrsParameters(weights=(*fsrs.DEFAULT.weights[:20], 5)), r"weights\[20\]"),
        (lambda: fsrs.FsrsParameters(desired_retention=1), "desired_retention"),
        (lambda: fsrs.first_review(5), "grade"),
        (lambda: fsrs.retention(math.nan, 1), "days"),
        (lambda: fsrs.retention(1, 0), "stability"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ZenBrainError, match=cause):
        call()
