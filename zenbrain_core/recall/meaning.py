"""Weighs what a memory means against the words that it has.

Words are trusted as far as the best match covers the query. When it has all of the query's
weight, meaning only reorders the hits; when it has one chance word of many, meaning decides.
"""

import math
from collections.abc import Sequence

from zenbrain_core.engine.operation import Operation
from zenbrain_core.meaning.similarities import Similarities
from zenbrain_core.recall.candidates import Pool
from zenbrain_core.recall.clues import Clue
from zenbrain_core.recall.question import Question
from zenbrain_core.recall.roles import Roles
from zenbrain_core.storage import facets
from zenbrain_core.text import analyser

_POWER = 2
_LEAST_TRUST = 0.02
_RELATED, _CLOSE = 0.15, 0.4  # what a memory without the words needs, at no trust and at full trust
_ALONE, _ALONE_PER_DIGIT = 0.26, 0.05  # the same if none has them: the best of many is higher
_USUAL = 0.6  # the similarity of a memory that has every word
_ENOUGH_MATCHES, _ENOUGH_COVER = 10, 0.5  # with so many that are so good, no others are sought


def wording(op: Operation, asked: Question, scopes: Sequence[str]) -> str:
    """The query without dates, or speakers' names, which would draw it to every greeting."""
    if not (turns := op.index.read_one(facets.TURN)):
        return asked.undated
    turns &= op.index.read_any(map(facets.scope, scopes))
    words = [(word, analyser.speaker_terms(word)) for word in asked.undated.split()]
    spoken = op.index.read(facets.speaker(term) for _, terms in words for term in terms)
    kept = [
        word
        for word, terms in words
        if not (terms and all(spoken[facets.speaker(term)] & turns for term in terms))
    ]
    return " ".join(kept) or asked.undated


class Fusion:
    def __init__(
        self,
        op: Operation,
        similarities: Similarities,
        roles: Roles,
        clues: Sequence[Clue],
        matches: list[int],
    ) -> None:
        self._similarities, self._roles, self._has_matches = similarities, roles, bool(matches)
        self._covers = _covers(clues, matches)
        cover = max((share * roles.weight(seq) for seq, share in self._covers.items()), default=0)
        if any(clue.is_speaker or _names_a_subject(op, clue) for clue in clues):
            cover = 1.0  # what is said of someone else means much the same, and is no answer
        self._trust = max(_LEAST_TRUST, min(1.0, cover) ** _POWER)

    def candidates(self, among: int, count: int) -> list[int]:
        """The closest memories that are closer than chance would bring them."""
        good = sum(self._trust * cover >= _ENOUGH_COVER for cover in self._covers.values())
        if good >= _ENOUGH_MATCHES and len(self._covers) >= count:
            return []
        found = [
            seq
            for part, share in self._roles.groups(among)
            for seq in self._similarities.nearest(part, round(share * count))
        ]
        scores = self._similarities.scores(found)
        best = sorted(scores, key=lambda seq: (-scores[seq] * self._roles.weight(seq), -seq))
        floor = _RELATED + (_CLOSE - _RELATED) * self._trust
        if not self._has_matches:
            floor = _ALONE + _ALONE_PER_DIGIT * math.log10(max(1, among.bit_count()))
        plain = self._similarities.plain(best[:count])
        return [seq for seq, similarity in plain.items() if similarity >= floor]

    def score(self, pool: Pool, weight: float) -> float:
        """Returns the score that counts as 1, for comparing these hits with another store's."""
        unit = (max((one.score for one in pool.values()), default=0) or 1) / self._trust
        scores = self._similarities.scores(pool)
        worth = weight * self._similarities.worth(self._trust) * unit
        for seq, candidate in pool.items():
            # A memory that has no vector is taken to be as close as its words suggest.
            similarity = scores[seq] if seq in scores else _USUAL * self._covers.get(seq, 0.0)
            if similarity > 0:
                candidate.add("meaning", worth * self._roles.weight(seq) * similarity)
        return unit


def _names_a_subject(op: Operation, clue: Clue) -> bool:
    """Whether the word is a name in a store of statements. In talk, names come up in passing."""
    is_name = clue.is_name and clue.is_subject
    return is_name and not clue.members & op.index.read_one(facets.TURN)


def _covers(clues: Sequence[Clue], seqs: list[int]) -> dict[int, float]:
    """The share of the weight of the query's subject that each memory has."""
    total = sum(clue.weight for clue in clues if clue.is_subject)
    if not total:
        return dict.fromkeys(seqs, 1.0)
    covers = dict.fromkeys(seqs, 0.0)
    for clue in clues:
        if clue.members and (clue.is_subject or clue.signal != "words"):
            share = clue.weight / total
            for seq in clue.held_by(seqs):
                covers[seq] += share
    return covers
