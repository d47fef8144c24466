"""Personalised PageRank: where a walk that keeps returning to its seeds spends its time."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import positive, whole, within
from zenbrain_core.errors import InvalidInputError

Node = TypeVar("Node", bound=Hashable)


@frozen
class PageRankParameters:
    restart: float = 0.15
    tolerance: float = 0.03  # the local form leaves alone a node that holds less
    max_nodes: int = 16  # and asks for the neighbours of no more nodes than this

    def __post_init__(self) -> None:
        within("restart", self.restart, 0.001, 1)
        positive("tolerance", self.tolerance)
        whole("max_nodes", self.max_nodes, 1)


DEFAULT = PageRankParameters()


def personalised(
    graph: Mapping[Node, Mapping[Node, float]],
    seeds: Mapping[Node, float],
    parameters: PageRankParameters = DEFAULT,
) -> dict[Node, float]:
    """Every node's rank, by power iteration. A walk at a dead end goes back to the seeds."""
    start = _seed_shares(seeds)
    nodes = dict.fromkeys([*graph, *(to for edges in graph.values() for to in edges), *start], 0.0)
    steps = {node: _shares(graph.get(node, {})) or start for node in nodes}
    ranks, change = nodes | start, 1.0
    while change > 1e-11:
        following = nodes | {node: parameters.restart * share for node, share in start.items()}
        for node, rank in ranks.items():
            for to, share in steps[node].items():
                following[to] += (1 - parameters.restart) * rank * share
        change = sum(abs(following[node] - ranks[node]) for node in nodes)
        ranks = following
    return ranks


def local(
    neighbours: Callable[[Node], Mapping[Node, float]],
    seeds: Mapping[Node, float],
    parameters: PageRankParameters = DEFAULT,
) -> dict[Node, float]:
    """The ranks near the seeds, by pushing (Andersen, Chung and Lang, 2006).

    The cost depends on the parameters and not on the graph. Ranks are never overestimated.
    """
    start = _seed_shares(seeds)
    ranks: defaultdict[Node, float] = defaultdict(float)
    waiting, queue = defaultdict(float, start), deque(start)
    steps: dict[Node, dict[Node, float]] = {}
    while queue:
        node = queue.popleft()
        if node not in steps:
            if len(steps) >= parameters.max_nodes:
                continue
            steps[node] = _shares(neighbours(node)) or start
        mass = waiting.pop(node, 0.0)
        ranks[node] += parameters.restart * mass
        for to, share in steps[node].items():
            before = waiting[to]
            waiting[to] += (1 - parameters.restart) * mass * share
            if before < parameters.tolerance <= waiting[to]:
                queue.append(to)
    for node, mass in waiting.items():
        ranks[node] += parameters.restart * mass
    return dict(ranks)


def _shares(weights: Mapping[Node, float]) -> dict[Node, float]:
    total = sum(within("a weight", weight, 0) for weight in weights.values())
    return {node: weight / total for node, weight in weights.items() if weight}


def _seed_shares(seeds: Mapping[Node, float]) -> dict[Node, float]:
    if shares := _shares(seeds):
        return shares
    raise InvalidInputError("PageRank needs a seed with a weight above 0")
