"""A query's words as sets of memories, each weighed by its rarity in the scopes searched."""

import math
from collections.abc import Mapping
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from zenbrain_core.algorithms.dopamine_routing import Effort
from zenbrain_core.layers.operation import Operation
from zenbrain_core.recall import spelling
from zenbrain_core.recall.question import Question
from zenbrain_core.storage import facets
from zenbrain_core.text import analyser
from zenbrain_core.text.analyser import QueryTerm

MOST_TERMS = 48  # of a long query, the rarest are kept
_MOST_RESPELLED = 12


class Clue(NamedTuple):
    signal: str  # the part of the score that it adds to
    forms: tuple[tuple[str, ...], ...]
    members: int
    share: float  # what it counts for, against a word matched as it was asked
    rarity: float
    is_subject: bool = True  # says what the query is about
    is_speaker: bool = False
    admits: bool = True  # is reason enough to return a memory

    @property
    def weight(self) -> float:
        return self.share * self.rarity


def rarity(found: int, among: int) -> float:
    """BM25's inverse document frequency, in the form that is never negative."""
    return math.log(1 + (among - found + 0.5) / (found + 0.5))


def find(op: Operation, question: Question, visible: int) -> list[Clue]:
    """One clue for each word, even if no memory has it, and more for its other spellings."""
    ranking, count = op.config.ranking, visible.bit_count()
    terms = question.terms + question.date_terms
    wanted = [part for term in terms for form in term.forms for part in form]
    sets = op.index.read(wanted + [facets.speaker(term.forms[0][0]) for term in terms])
    clues, subjects = [], []
    for term in terms:
        spoken = sets[facets.speaker(term.forms[0][0])] & visible if ranking.speaker else 0
        members = (having(term, sets) & visible) | spoken
        is_light = not spoken and (analyser.is_light(term) or term in question.date_terms)
        clue = Clue(
            signal="words",
            forms=term.forms,
            members=members,
            share=ranking.light_words if is_light else 1.0,
            rarity=rarity(members.bit_count(), count),
            is_subject=not is_light and not spoken and bool(term.word),
            is_speaker=bool(spoken),
        )
        clues.append(clue)
        if clue.is_subject:
            subjects.append((term.word, members))
    for word, members in subjects[:_MOST_RESPELLED]:
        if not members or question.effort is not Effort.FAST:
            clues += _respelled(op, word, members, visible, count)
    if len(clues) > MOST_TERMS:
        clues = sorted(clues, key=lambda clue: -clue.weight if clue.members else 0)[:MOST_TERMS]
    return clues


def having(term: QueryTerm, sets: Mapping[str, int]) -> int:
    return reduce(or_, (reduce(and_, [sets[part] for part in form]) for form in term.forms))


def _respelled(op: Operation, word: str, exact: int, visible: int, count: int) -> list[Clue]:
    ranking, clues, taken = op.config.ranking, [], exact

    def add(signal: str, terms: list[str], share: float, *, admits: bool) -> None:
        nonlocal taken
        if members := op.index.read_any(terms) & visible & ~taken:
            taken |= members
            weight = rarity(taken.bit_count(), count)
            forms = tuple((term,) for term in terms)
            clues.append(Clue(signal, forms, members, share, weight, False, admits=admits))

    if ranking.typos and not exact:
        corrections = spelling.corrections(op.vocabulary, word, far=op.config.similarity)
        add("typos", corrections, ranking.typos, admits=True)
    if ranking.related_words:
        relatives = spelling.relatives(op.vocabulary, word)
        close = [term for term, shared in relatives.items() if shared >= spelling.CLOSE_KIN]
        distant = [term for term in relatives if term not in close]
        add("related_words", close, ranking.related_words, admits=True)
        add("related_words", distant, ranking.related_words, admits=False)
    return clues
