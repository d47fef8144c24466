"""Scores from several stores, put on one scale.

A word weighs by its rarity in its own store, so the same match scores about 0.3 in a store of one
memory and 9 in a store of 10,000. Here each word is weighed as if the stores were one. Scores
that have meaning in them are already measured against the whole query, so they only change unit.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from zenbrain_core.engine.operation import Operation
from zenbrain_core.recall import clues, question
from zenbrain_core.recall.clues import Clue
from zenbrain_core.recall.request import Found, Request, field

_ORDERING = {"supersedes", "disputes", "outdated"}  # signals that put one hit above another
_Word = tuple[tuple[str, ...], ...]


class Search(NamedTuple):
    """One store's hits, and what their words were weighed by."""

    found: list[Found]
    clues: list[Clue]
    among: int


def describe(op: Operation, request: Request, found: list[Found]) -> Search:
    visible = field(op, request, None).visible
    asked = question.read(op, request.query)
    return Search(found, clues.find(op, asked, visible), visible.bit_count())


def on_one_scale(searches: Sequence[Search]) -> list[list[Found]]:
    if all(hit.unit for search in searches for hit in search.found):
        return [
            [_scaled(hit, hit.score / (hit.unit or 1)) for hit in one.found] for one in searches
        ]
    counts: Counter[_Word] = Counter()
    for search in searches:
        counts.update({one.forms: one.members.bit_count() for one in _exact(search)})
    among = sum(search.among for search in searches)
    return [_rescored(search, counts, among) for search in searches]


def _exact(search: Search) -> list[Clue]:
    return [clue for clue in search.clues if clue.signal == "words"]


def _rescored(search: Search, counts: Mapping[_Word, int], among: int) -> list[Found]:
    matched = [clue for clue in search.clues if clue.members]
    if not matched or search.among == among:
        return search.found
    weights = [
        (one, one.share * clues.rarity(_count(one, counts, among), among)) for one in matched
    ]

    def factor(hit: Found) -> float:
        # A hit with none of the words was reached through those that have them.
        had = [pair for pair in weights if pair[0].members >> hit.record.seq & 1] or weights
        return sum(pooled for _, pooled in had) / (sum(clue.weight for clue, _ in had) or 1)

    scores = [hit.score * factor(hit) for hit in search.found]
    if any(_ORDERING & hit.why.keys() for hit in search.found):
        scores.sort(reverse=True)
    return list(map(_scaled, search.found, scores))


def _scaled(hit: Found, score: float) -> Found:
    why = {name: part * score / hit.score for name, part in hit.why.items()}
    return Found(hit.record, score, why)


def _count(clue: Clue, counts: Mapping[_Word, int], among: int) -> int:
    if clue.signal == "words":
        return counts[clue.forms]
    # Another spelling is no rarer than the word that it stands for.
    letters = set(clue.forms[0][0])
    word = min(counts, key=lambda forms: len(letters ^ set(forms[0][0])), default=None)
    return min(among, clue.members.bit_count() + (counts[word] if word else 0))
