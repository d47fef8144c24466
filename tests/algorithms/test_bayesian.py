import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.algorithms import bayesian
from zenbrain_core.algorithms.bayesian import Evidence

nodes = st.integers(0, 4)
links = st.builds(Evidence, nodes, nodes, st.sampled_from(list(bayesian.FACTORS)), st.floats(0, 1))


@pytest.mark.parametrize(
    ("kind", "after"), [("supports", 0.9), ("contradicts", 0.1), ("similar_to", 0.58)]
)
def test_one_piece_of_evidence(kind, after):
    assert bayesian.update(0.5, 0.8, 1, kind) == pytest.approx(after)


def test_three_damped_rounds_go_most_of_the_way():
    result = bayesian.propagate({0: 0.8, 1: 0.5}, [Evidence(0, 1, "supports")] * 2)
    assert result == pytest.approx({0: 0.8, 1: 0.9 - 0.4 * 0.3**3})


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_cycle_gives_no_more_than_the_chain_within_it(size):
    priors = dict.fromkeys(range(size), 0.5)
    cycle = [Evidence(node, (node + 1) % size, "supports") for node in range(size)]
    assert bayesian.propagate(priors, cycle)[0] == bayesian.propagate(priors, cycle[1:])[0]


@given(st.lists(st.floats(0, 1), min_size=5, max_size=5), st.lists(links, max_size=12))
def test_confidence_is_bounded_whatever_the_order_of_links(priors, evidence):
    result = bayesian.propagate(dict(enumerate(priors)), evidence)
    assert all(0 <= confidence <= 1 for confidence in result.values())
    assert result == bayesian.propagate(dict(enumerate(priors)), evidence[::-1])
