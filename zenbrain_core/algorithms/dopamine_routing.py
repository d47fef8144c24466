"""Effort follows difficulty: an easy query gets a quick search. The cues are model-labelled."""

import re
from enum import StrEnum
from itertools import pairwise

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import within
from zenbrain_core.algorithms.similarity import is_negated

# What each kind of cue adds to the difficulty.
_CUES = (
    # clauses
    (0.2, r"[,;]|\w \b(?:and|or|but|because|that|who|whose|which|where|und|oder|aber|weil|dass)\b"),
    # comparison
    (0.25, r"\b(?:than|compare\w*|versus|vs|differen\w+|both|common|vergleich\w*|beide\w*)\b"),
    # counting
    (0.25, r"\b(?:how (?:many|often)|all|list|every|wie (?:viele|oft)|alle)\b"),
    # time
    (0.15, r"\b(?:when|before|after|since|during|last|ago|wann|vor|nach|seit|letzte\w*|\d{4})\b"),
    # a relation to follow
    (0.15, r"\w['’]s \w|\bof\b|\b(?:von|des)\b"),
)


class Effort(StrEnum):
    FAST = "fast"
    HYBRID = "hybrid"
    FULL = "full"


@frozen
class RoutingParameters:
    threshold: float = 0.5
    margin: float = 0.25  # within this of the threshold, the search is hybrid

    def __post_init__(self) -> None:
        within("threshold", self.threshold, 0, 1)
        within("margin", self.margin, 0, 1)


DEFAULT = RoutingParameters()


def difficulty(query: str) -> float:
    """From 0 for a keyword to 1 for a long question of many parts."""
    words, lowered = query.split(), query.lower()
    names = sum(b[:1].isupper() and len(b) > 1 and not a[:1].isupper() for a, b in pairwise(words))
    total = min(0.4, 0.05 * len(words)) + 0.2 * (names > 1) + 0.15 * is_negated(query)
    return min(1.0, total + sum(share for share, cue in _CUES if re.search(cue, lowered)))


def route(difficulty: float, parameters: RoutingParameters = DEFAULT) -> Effort:
    excess = within("difficulty", difficulty, 0, 1) - parameters.threshold
    if abs(excess) <= parameters.margin:
        return Effort.HYBRID
    return Effort.FULL if excess > 0 else Effort.FAST
