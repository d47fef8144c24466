"""Confidence that flows along typed links. It starts from the priors, so evidence counts once."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.errors import InvalidInputError

FACTORS: Mapping[str, float] = {
    "supports": 1.0,
    "contradicts": -1.0,
    "causes": 0.8,
    "requires": 0.6,
    "part_of": 0.3,
    "similar_to": 0.2,
}


@frozen
class PropagationParameters:
    damping: float = 0.7  # the share of a round's result that is taken
    rounds: int = 3
    settled_below: float = 0.01

    def __post_init__(self) -> None:
        within("damping", self.damping, 0, 1)
        whole("rounds", self.rounds, 1)
        within("settled_below", self.settled_below, 0, 1)


DEFAULT = PropagationParameters()


class Evidence(NamedTuple):
    source: int
    target: int
    kind: str
    weight: float = 1.0


def update(confidence: float, source: float, weight: float, kind: str) -> float:
    """The confidence after one piece of evidence from a source that is itself this sure."""
    if kind not in FACTORS:
        raise InvalidInputError(f"unknown link {kind!r:.60}: use one of {', '.join(FACTORS)}")
    force = FACTORS[kind] * within("weight", weight, 0, 1) * within("source", source, 0, 1)
    within("confidence", confidence, 0, 1)
    return confidence + force * (1 - confidence) if force > 0 else confidence * (1 + force)


def propagate(
    priors: Mapping[int, float],
    links: Iterable[Evidence],
    parameters: PropagationParameters = DEFAULT,
    only: Iterable[int] | None = None,
) -> dict[int, float]:
    """The confidence of every node, or `only` of some.

    Each node is judged with its own outgoing links left out, so no cycle lets it vouch for itself.
    """
    incoming: dict[int, list[Evidence]] = {}
    # Doubt is applied last, whatever the order given.
    for link in sorted(set(links), key=lambda link: (-FACTORS.get(link.kind, 0), link)):
        if link.source not in priors or link.target not in priors:
            raise InvalidInputError(f"the link {tuple(link)} has an end with no prior")
        incoming.setdefault(link.target, []).append(link)
    judged = priors if only is None else only
    return {node: _judge(node, priors, incoming, parameters) for node in judged}


def _judge(
    node: int,
    priors: Mapping[int, float],
    incoming: Mapping[int, Sequence[Evidence]],
    parameters: PropagationParameters,
) -> float:
    upstream = {node}
    for _ in range(parameters.rounds - 1):
        upstream |= {link.source for one in upstream for link in incoming.get(one, ())}
    current = {one: priors[one] for one in upstream}
    for _ in range(parameters.rounds):
        following = {}
        for one, before in current.items():
            result = priors[one]
            for source, _, kind, weight in incoming.get(one, ()):
                if source != node:
                    result = update(result, current.get(source, priors[source]), weight, kind)
            following[one] = before + parameters.damping * (result - before)
        change = max(abs(following[one] - current[one]) for one in current)
        current = following
        if change < parameters.settled_below:
            break
    return current[node]
