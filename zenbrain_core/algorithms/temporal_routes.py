"""Questions about time: one search for each way they speak of it, fused by rank.

The fusion is that of Cormack, Clarke and Büttcher (2009). The cues are model-labelled.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum
from typing import Protocol, TypeVar

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import within

_ASKS_FOR_A_TIME = (
    r"^\W*(?:(?:since|until|seit|bis) )?(?:when|wann)\b|\b(?:how long|wie lange)\b"
    r"|\b(?:what|which|how many|welche[mnrs]?|wie viele) "
    r"(?:date|time|days?|weeks?|months?|years?|datum|tage?|wochen?|monate?|jahre?)\b"
)


class Route(StrEnum):
    ABSOLUTE = "absolute"  # "on 7 May 2023"
    RELATIVE = "relative"  # "last week"
    DURATION = "duration"  # "how long", "since when": the time is the answer


class Mention(Protocol):
    @property
    def relative(self) -> bool: ...


Date = TypeVar("Date", bound=Mention)
Key = TypeVar("Key", bound=Hashable)


@frozen
class FusionParameters:
    k: float = 60.0
    agreement_bonus: float = 1.2

    def __post_init__(self) -> None:
        within("k", self.k, 0)
        within("agreement_bonus", self.agreement_bonus, 1)


DEFAULT = FusionParameters()


def split(query: str, dates: Iterable[Date]) -> dict[Route, list[Date]]:
    """The routes that a query takes, each with its share of the dates found in the query."""
    routes: dict[Route, list[Date]] = {}
    for date in dates:
        routes.setdefault(Route.RELATIVE if date.relative else Route.ABSOLUTE, []).append(date)
    if re.search(_ASKS_FOR_A_TIME, query.lower()):
        routes[Route.DURATION] = []
    return routes


def fuse(
    rankings: Iterable[Sequence[Key]], parameters: FusionParameters = DEFAULT
) -> dict[Key, float]:
    """The sum of 1 / (k + rank) over the rankings, with a bonus for a key in several."""
    shares: dict[Key, list[float]] = {}
    for ranking in rankings:
        for rank, key in enumerate(ranking, 1):
            shares.setdefault(key, []).append(1 / (parameters.k + rank))
    return {
        key: sum(parts) * (parameters.agreement_bonus if len(parts) > 1 else 1)
        for key, parts in shares.items()
    }
