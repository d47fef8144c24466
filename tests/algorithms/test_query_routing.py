from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.algorithms import context, dopamine_routing, temporal_routes
from zenbrain_core.algorithms.context import Setting
from zenbrain_core.text.dates import find_dates

settings = st.builds(
    Setting, st.floats(0, 24), st.integers(0, 6), st.sampled_from([None, "a", "b"])
)


@given(settings, settings)
def test_the_context_boost_is_symmetric_and_bounded(one, other):
    assert 1 <= context.boost(one, other) == context.boost(other, one) <= 1.3


def test_context_similarity_by_part():
    monday = Setting(23, 0, "coding")
    assert context.boost(monday, monday) == pytest.approx(1.3)
    assert context.similarity(monday, Setting(11, 6, "coding")) == pytest.approx(0.4)
    assert context.similarity(monday, Setting(11, 0)) == pytest.approx(0.2)
    assert context.similarity(monday, Setting(2, 6)) == pytest.approx(0.2)  # across midnight


@pytest.mark.parametrize(
    ("query", "effort"),
    [
        ("staging database", "fast"),
        ("Which database does the staging server run?", "hybrid"),
        ("How many projects did both Dana and Omar finish before the merger?", "full"),
    ],
)
def test_effort_follows_difficulty(query, effort):
    assert dopamine_routing.route(dopamine_routing.difficulty(query)) == effort


@given(st.text())
def test_difficulty_is_bounded(query):
    assert 0 <= dopamine_routing.difficulty(query) <= 1


@pytest.mark.parametrize(
    ("query", "routes"),
    [
        ("the ferry", []),
        ("What happened on 3 May 2024, and yesterday?", ["absolute", "relative"]),
        ("How long was the outage last week?", ["relative", "duration"]),
        ("Wann war das?", ["duration"]),
        ("Call me when it is done", []),
    ],
)
def test_routes(query, routes):
    assert list(temporal_routes.split(query, find_dates(query, date(2026, 1, 5)))) == routes


def test_fusion_rewards_agreement():
    expected = {"a": 1 / 61, "b": 1.2 * (1 / 62 + 1 / 61)}
    assert temporal_routes.fuse([["a", "b"], ["b"]]) == pytest.approx(expected)
