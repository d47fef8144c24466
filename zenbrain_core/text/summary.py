"""Picks the few sentences that best stand for many texts. The word list is model-labelled."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from heapq import heapify, heappop, heappush
from math import log, sqrt
from typing import NamedTuple

from zenbrain_core.text.analyser import analyse
from zenbrain_core.text.sentences import split_sentences
from zenbrain_core.text.words import ENGLISH_STOP, GERMAN_STOP

_MIN_NEW = 0.4  # of a sentence's weight; with less, it repeats what was already picked
_NAME_BONUS = 1.5
_SHORT = 8  # terms; shorter sentences gain nothing by their shortness
_CHATTER = """
    hi hello hey bye goodbye thanks thank cheers ok okay yes yeah yep nope sure great good nice cool
    awesome amazing wow oh ah hmm haha lol well really sounds glad hear see talk soon later welcome
    morning evening night day today everyone sorry problem worries right exactly totally got lot
    know like let fine perfect long time hope care take congrats
    hallo moin servus tschuss danke dank vielen ja nein gut guten gute morgen tag abend nacht super
    toll prima klar genau klingt gern gerne bald spater zusammen geht grusse
"""


class _Sentence(NamedTuple):
    source: int
    text: str
    terms: tuple[str, ...]
    names: frozenset[str]
    rank: int  # 2 for a statement, 1 for a question or a fragment, 0 for chatter


def summarise(texts: Sequence[str], most: int = 3) -> list[tuple[int, str]]:
    """Up to `most` whole sentences, each with the index of its text, in their original order."""
    sentences = [
        _read(source, sentence)
        for source, text in enumerate(texts)
        for sentence in split_sentences(text)
    ]
    best = max((sentence.rank for sentence in sentences), default=0)
    sentences = [sentence for sentence in sentences if sentence.rank == best]
    picked = _cover(sentences, most) if best else range(min(most, len(sentences), 1))
    return [(sentences[at].source, sentences[at].text) for at in sorted(picked)]


def _read(source: int, text: str) -> _Sentence:
    terms = tuple(
        term
        for term in dict.fromkeys(analyse(text).terms)
        if term not in empty_terms(_CHATTER) and term[:1].isalnum()  # not an emoji or a marked copy
    )
    capitalised = " ".join(word for word in text.split()[1:] if word[0].isupper())
    names = frozenset(analyse(capitalised).terms)
    is_question = text.rstrip("\"'”)*!").endswith(("?", "？"))
    # "Thanks, Dana!" has a name and nothing else.
    says_something = len(terms) > 1 or not names.issuperset(terms)
    rank = 2 if says_something and len(terms) > 1 and not is_question else int(says_something)
    return _Sentence(source, text, terms, names, rank)


def _cover(sentences: list[_Sentence], most: int) -> list[int]:
    """Greedy coverage. A gain only ever falls, so only the heap's top needs scoring again."""
    counts = Counter(term for sentence in sentences for term in sentence.terms)
    names = {name for sentence in sentences for name in sentence.names}
    weights = {
        term: (1 + log(count)) * (_NAME_BONUS if term in names or term.isdigit() else 1)
        for term, count in counts.items()
    }
    covered: set[str] = set()

    def gain(at: int) -> float:
        terms = sentences[at].terms
        new = sum(weights[term] for term in terms if term not in covered)
        # Rounded, so that ties fall the same way on every platform.
        return round(new / sqrt(max(len(terms), _SHORT)), 9)

    whole = [gain(at) for at in range(len(sentences))]
    heap = [(-score, at) for at, score in enumerate(whole)]
    heapify(heap)
    picked: list[int] = []
    while heap and len(picked) < most:
        stale, at = heappop(heap)
        score = gain(at)
        if score < _MIN_NEW * whole[at]:
            continue
        if score < -stale:
            heappush(heap, (-score, at))
        else:
            picked.append(at)
            covered.update(sentences[at].terms)
    return picked


@cache
def empty_terms(listed: str) -> frozenset[str]:
    """The terms of these words and of the stop words."""
    words = (*listed.split(), *ENGLISH_STOP, *GERMAN_STOP)
    return frozenset(term for word in words for term in analyse(word).terms)
