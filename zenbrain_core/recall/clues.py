"""A query's words as sets of memories, each weighed by its rarity in the scopes searched."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import and_
from typing import NamedTuple

from zenbrain_core.algorithms.dopamine_routing import Effort
from zenbrain_core.engine.operation import Operation
from zenbrain_core.recall import spelling
from zenbrain_core.recall.question import Question
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.text import analyser
from zenbrain_core.text.analyser import QueryTerm

MOST_TERMS = 48  # of a long query, the rarest are kept
_MARKS = (facets.speaker(""), analyser.NAME_MARK)
_MOST_RESPELLED = 12
_COMMON = 10  # memories with a word, from which its other spellings aren't sought


class Clue(NamedTuple):
    signal: str  # the part of the score that it adds to
    forms: tuple[tuple[str, ...], ...]
    members: int
    data: bytes  # the same set, in which one member is quick to test
    share: float  # what it counts for, against a word matched as it was asked
    rarity: float
    is_subject: bool = True  # says what the query is about
    is_speaker: bool = False
    is_name: bool = False
    admits: bool = True  # is reason enough to return a memory

    @property
    def weight(self) -> float:
        return self.share * self.rarity

    def held_by(self, seqs: Iterable[int]) -> list[int]:
        return bitmaps.having(self.data, seqs) if self.data else []


def rarity(found: int, among: int) -> float:
    """BM25's inverse document frequency, in the form that is never negative."""
    return math.log(1 + (among - found + 0.5) / (found + 0.5))


def find(op: Operation, question: Question, visible: int) -> list[Clue]:
    """One clue for each word, even if no memory has it, and more for its other spellings."""
    ranking, count = op.config.ranking, visible.bit_count()
    terms = question.terms + question.date_terms
    wanted = [part for term in terms for form in term.forms for part in form]
    sets = op.index.read(wanted + [mark + term.forms[0][0] for term in terms for mark in _MARKS])
    light_admits = question.asks_which or all(map(analyser.is_light, question.terms))
    clues, subjects = [], []
    for term in terms:
        spoken = sets[facets.speaker(term.forms[0][0])] & visible if ranking.speaker else 0
        members = having(term, sets) & visible
        if spoken:
            members |= spoken
        is_light = not spoken and (analyser.is_light(term) or term in question.date_terms)
        found = members.bit_count()
        clue = Clue(
            signal="words",
            forms=term.forms,
            members=members,
            data=bitmaps.to_bytes(members),
            share=ranking.light_words if is_light else 1.0,
            rarity=rarity(found, count),
            is_subject=not is_light and not spoken and bool(term.word),
            is_speaker=bool(spoken),
            is_name=2 * sets[analyser.NAME_MARK + term.forms[0][0]].bit_count() > found,
            admits=not is_light or light_admits or term in question.date_terms,
        )
        clues.append(clue)
        if clue.is_subject and found < (1 if question.effort is Effort.FAST else _COMMON):
            subjects.append((term.word, members))
    clues += _respelled(op, dict(subjects[:_MOST_RESPELLED]), visible, count)
    if len(clues) > MOST_TERMS:
        clues = sorted(clues, key=lambda clue: -clue.weight if clue.members else 0)[:MOST_TERMS]
    return clues


def having(term: QueryTerm, sets: Mapping[str, int]) -> int:
    found = [reduce(and_, [sets[part] for part in form]) for form in term.forms]
    return bitmaps.any_of(found)


def _respelled(op: Operation, exact: dict[str, int], visible: int, count: int) -> Iterator[Clue]:
    """Clues for each word's other spellings. A memory gets only the best of those it has."""
    spellings = {word: _spellings(op, word, known=bool(members)) for word, members in exact.items()}
    sets = op.index.read(term for some in spellings.values() for one in some for term in one.terms)
    for word, taken in exact.items():
        for signal, terms, share, admits in spellings[word]:
            members = bitmaps.any_of(map(sets.__getitem__, terms)) & visible
            if members and (members := members ^ (members & taken)):
                taken |= members
                forms, weight = tuple((term,) for term in terms), rarity(taken.bit_count(), count)
                data = bitmaps.to_bytes(members)
                yield Clue(
                    signal, forms, members, data, share, weight, is_subject=False, admits=admits
                )


class _Spelling(NamedTuple):
    signal: str
    terms: list[str]
    share: float
    admits: bool


def _spellings(op: Operation, word: str, *, known: bool) -> list[_Spelling]:
    ranking, found = op.config.ranking, []
    if ranking.typos and not known:
        corrections = spelling.corrections(op.vocabulary, word, far=op.config.similarity)
        found.append(_Spelling("typos", corrections, ranking.typos, admits=True))
    if ranking.related_words:
        relatives = spelling.relatives(op.vocabulary, word)
        for is_close in (True, False):
            terms = [one for one in relatives if (relatives[one] >= spelling.CLOSE_KIN) == is_close]
            found.append(_Spelling("related_words", terms, ranking.related_words, is_close))
    return found
