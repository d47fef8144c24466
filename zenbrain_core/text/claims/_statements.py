"""Reads on after a text's first claim: what follows either elaborates on it or claims more."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims._nouns import ATTRIBUTES
from zenbrain_core.text.claims._parser import continuation, parse, sentence_claim
from zenbrain_core.text.claims._predicates import Claim
from zenbrain_core.text.claims._reader import Word, is_past, read

_LONGEST = 1000  # characters; a longer text is a document, which no one correction outdates
_POINTERS = g.words("it its this that these those there they their them")
_SETTLING = g.words("agreed decided chose chosen confirmed vereinbart beschlossen entschieden")
_PERSONS = g.words("he she his her him")


class Statements(NamedTuple):
    claims: tuple[Claim, ...]
    more: bool  # whether it says something that doesn't hang on its first claim


def statements(text: str) -> Statements:
    first = parse(text)
    if first is None:
        return Statements((), more=False)
    if len(text) > _LONGEST:
        return Statements((first,), more=True)
    return _statements(text) if first.value.rest or first.goes_on else Statements((first,), False)


@lru_cache(maxsize=1 << 12)
def _statements(text: str) -> Statements:
    first = parse(text)
    assert first is not None
    claims, more, last = [first], False, first
    while last.value.rest and not _elaborates(first, last.value.rest):
        more, following = True, continuation(last)
        if following is None:
            break
        claims.append(last := following)
    for words in _later_sentences(text) if first.goes_on else ():
        if _spells_out(first, words):
            continue
        if words[0].key in ("he", "she") and not first.subject.definite:
            # The person is the subject again, where "It ..." would go on about the same thing.
            claim = sentence_claim([*first.named_by, *words[1:]], first.german)
        else:
            claim = None if _points_back(words[:1]) else sentence_claim(words, first.german)
        if (
            claim
            and not claim.past
            and not (claim.subject.key in ("i", "we") and _points_back(words))
        ):
            claims.append(claim)
            more = True
        else:
            more |= not _points_back(words) and not _is_reason(first, words)
    return Statements(tuple(claims), more)


def _later_sentences(text: str) -> Iterator[list[Word]]:
    words, _ = read(text.strip().replace("\n", " ; "))
    stops = [at for at, word in enumerate(words) if word.kind == g.STOP]
    for start, end in zip(stops, [*stops[1:], len(words)], strict=False):
        if end > start + 2:
            yield words[start + 1 : end]


def _spells_out(first: Claim, words: list[Word]) -> bool:
    """Whether a sentence takes up part of a setting's name and has no value of its own."""
    if not first.subject.attribute or any(w.kind == g.NUMBER or w.capital for w in words[1:]):
        return False
    parts = first.subject.words - {first.subject.head, "my"}
    keys = {word.key for word in words[:3]}
    return not keys.isdisjoint(parts) and keys.isdisjoint(ATTRIBUTES)


def _points_back(words: list[Word]) -> bool:
    if words[0].form == "das" and (len(words) == 1 or not words[1].capital):
        return len(words) > 1
    return any(
        word.key in _POINTERS or word.key in _PERSONS or word.form in ("dort", "deshalb", "daher")
        for word in words
    )


def _is_reason(first: Claim, words: list[Word]) -> bool:
    """Whether a sentence tells how it came about: "We agreed on the date in May"."""
    if words[0].kind == g.CLAUSE:
        return True
    is_related = any(word.key in first.subject.words - {"i", "we", "my"} for word in words)
    return any(
        is_past(word, german=first.german) and (is_related or word.form in _SETTLING)
        for word in words[1:]
    )


def _elaborates(first: Claim, rest: list[Word]) -> bool:
    link, *words = rest
    if link.kind == g.CLAUSE:
        return link.key not in ("while", "although")
    if not words or words[0].kind == g.CLAUSE or words[0].key in ("as", "since"):
        return True
    if link.kind == g.COMMA and first.german and words[0].kind == g.THE:  # a relative clause
        return len(words) > 1 and not words[1].capital
    if words[0].key in _POINTERS:
        return True
    # "is hosted in Frankfurt and backed up nightly" still describes the one thing.
    return first.subject.definite and is_past(words[0], german=first.german)
