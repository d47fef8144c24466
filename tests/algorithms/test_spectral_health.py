import random

import networkx
import pytest

from zenbrain_core.algorithms.spectral_health import spectrum

GRAPHS = [
    networkx.path_graph(2),
    networkx.path_graph(200),
    networkx.complete_graph(9),
    networkx.star_graph(40),
    networkx.barbell_graph(15, 30),
    *(networkx.gnm_random_graph(20 + 9 * seed, 30 + 14 * seed, seed) for seed in range(15)),
]


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("weighted", [False, True])
def test_agrees_with_networkx(graph, weighted):
    chance = random.Random(1)
    edges = [(a, b, chance.uniform(0.1, 10) if weighted else 1.0) for a, b in graph.edges]
    graph.add_weighted_edges_from(edges)
    components = list(networkx.connected_components(graph))
    largest = graph.subgraph(max(components, key=len))
    expected = len(components), len(largest), networkx.laplacian_spectrum(largest)[1]
    assert spectrum(graph, edges) == pytest.approx(expected, abs=1e-6)


def test_fragmented():
    assert not spectrum([], []).is_fragmented
    assert not spectrum("ab", [("a", "b", 1.0)]).is_fragmented
    assert spectrum("abc", [("a", "b", 1.0)]).is_fragmented
    assert spectrum("ab", [("a", "b", 0.004)]).is_fragmented
