"""What is worth its room, after the information bottleneck: keep if beta x relevance > cost."""

import heapq
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.errors import InvalidInputError


@frozen
class BudgetParameters:
    beta: float = 0.5
    scope_betas: tuple[tuple[str, float], ...] = ()  # a higher beta keeps more of that scope

    def __post_init__(self) -> None:
        try:
            betas: Mapping[str, float] = dict(self.scope_betas)
        except (TypeError, ValueError) as error:
            raise InvalidInputError("scope_betas must be pairs of a scope and its beta") from error
        object.__setattr__(self, "scope_betas", tuple(betas.items()))
        for beta in (self.beta, *betas.values()):
            within("beta", beta, 0.3, 0.8)


DEFAULT = BudgetParameters()


class Item(NamedTuple):
    key: int
    length: int  # characters
    entities: int
    vector_variance: float
    recalls: int
    confidence: float
    idle_days: float
    scope: str = ""
    pinned: bool = False


def cost(item: Item) -> float:
    return (
        0.4 * _ratio("length", item.length, 5000)
        + 0.3 * _ratio("entities", item.entities, 20)
        + 0.3 * _ratio("vector_variance", item.vector_variance, 1)
    )


def relevance(item: Item) -> float:
    return (
        0.4 * _ratio("recalls", item.recalls, 10)
        + 0.3 * _ratio("confidence", item.confidence, 1)
        + 0.3 * (1 - _ratio("idle_days", item.idle_days, 90))
    )


def margin(item: Item, parameters: BudgetParameters = DEFAULT) -> float:
    """Above 0 if the item is worth keeping."""
    beta = dict(parameters.scope_betas).get(item.scope, parameters.beta)
    return beta * relevance(item) - cost(item)


def first_to_go(
    items: Iterable[Item], count: int, parameters: BudgetParameters = DEFAULT
) -> list[Item]:
    """Up to `count` items, least worth first. Pinned ones never go."""
    free = (item for item in items if not item.pinned)
    return heapq.nsmallest(
        whole("count", count), free, key=lambda i: (margin(i, parameters), i.key)
    )


def _ratio(name: str, value: float, full: float) -> float:
    return min(1.0, within(name, value, 0) / full)
