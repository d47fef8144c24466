import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zenbrain_core.algorithms import pagerank

nodes = st.integers(0, 7)
weights = st.dictionaries(nodes, st.floats(0.1, 9), max_size=4)
graphs = st.fixed_dictionaries(dict.fromkeys(range(8), weights))


@settings(max_examples=40)
@given(graphs, weights.filter(bool))
def test_both_forms_agree_with_networkx(graph, seeds):
    edges = {a: {b: {"weight": weight} for b, weight in out.items()} for a, out in graph.items()}
    expected = networkx.pagerank(networkx.DiGraph(edges), 0.85, seeds, max_iter=999, tol=1e-12)
    assert pagerank.personalised(graph, seeds) == pytest.approx(expected, abs=1e-6)
    near = pagerank.local(graph.get, seeds, pagerank.PageRankParameters(tolerance=1e-9))
    assert dict.fromkeys(graph, 0) | near == pytest.approx(expected, abs=1e-6)


def test_the_local_form_ends_on_an_endless_graph():
    visited = []

    def neighbours(node):
        visited.append(node)
        return {2 * node: 1, 2 * node + 1: 1}

    ranks = pagerank.local(neighbours, {1: 1})
    assert len(visited) <= pagerank.DEFAULT.max_nodes
    assert ranks[1] > ranks[2] > ranks[4] > 0
