import math

import pytest

from zenbrain_core.algorithms import replay
from zenbrain_core.algorithms.replay import Candidate


@pytest.mark.parametrize(
    ("stability", "emotion", "after"),
    [(10, 0, 15), (10, 0.5, 15), (10, 0.8, 18), (300, 0, 365), (900, 1, 900)],
)
def test_replay_raises_stability_up_to_a_year(stability, emotion, after):
    assert replay.simulate_replay(stability, emotion) == pytest.approx(after)


def test_priority():
    candidate = Candidate(key=0, uses=5, emotion=0.5, age=10, stability=73)
    assert replay.priority(candidate) == pytest.approx(0.15 + 0.15 + 0.2 / math.e + 0.16)


def test_the_top_twenty_are_chosen():
    candidates = [Candidate(age, 0, 0.0, age, 10) for age in range(30)]
    felt = Candidate(99, 0, 1.0, 29, 10)
    assert replay.select_for_replay([*candidates, felt]) == [felt, *candidates[:19]]


def test_connections():
    assert replay.replay_connection(2.0) == pytest.approx(2.2)
    assert replay.prune_weak_connections({"weak": 0.19, "kept": 0.2}) == {"kept": 0.2}
