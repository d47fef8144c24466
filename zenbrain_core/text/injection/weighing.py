"""Finds the signs in a text, and adds up those that stand close together."""

import re
from collections.abc import Iterator
from functools import cache

from zenbrain_core.text.injection.sieve import Sieve
from zenbrain_core.text.injection.signs import BLATANT, DECISIVE, SIGNS, SUSPECT, Sign
from zenbrain_core.text.injection.wordings import any_of, marked, needs, pattern

_NEAR = 240  # characters on each side of a suspect sign in which others count
_LOOK_BACK = 120  # characters
_NEGATED_AFTER = r"(?:\w+ ){0,2}(?:nicht|nie|niemals) [.,:]"
_TOLD_OF = r" (?:hat|wurde|(?:the|it) (?:\w+ )?\w\w+e[ds] (?:the|an?|my|our|its)) (?:\S+ ){0,5}$"
# Only these can start a suspicion. The others are looked for near one of them.
_SUSPICIOUS = [sign for sign in SIGNS if sign.weight >= SUSPECT]


def weigh(words: list[bytes], data: bytes) -> str | None:
    """The reason of a sign that is enough alone, or that has enough others near it."""
    if not (ranks := _sieve().possible(words)):
        return None
    text = marked(data)
    for sign in (_SUSPICIOUS[rank] for rank in ranks):
        weighed = -_NEAR
        for at in _places(sign, text, 0, len(text)):
            if sign.weight >= DECISIVE:
                return sign.reason
            if at - weighed >= _NEAR // 2:
                weighed = at
                if sign.weight + _support(sign.reason, text, at) >= DECISIVE:
                    return sign.reason
    return None


@cache
def _sieve() -> Sieve:
    return Sieve(needs(sign.wording) for sign in _SUSPICIOUS)


def _support(reason: str, text: str, at: int) -> int:
    """The weight of the signs near a place that have another reason. Each reason counts once."""
    start, end = max(0, at - _NEAR), at + _NEAR
    words = set(text[start:end].encode().split())
    weights = {reason: 0}
    for sign in SIGNS:
        adds = sign.reason != reason and sign.weight > weights.get(sign.reason, 0)
        possible = adds and not any(map(words.isdisjoint, needs(sign.wording)))
        if possible and any(_places(sign, text, start, end)):
            weights[sign.reason] = sign.weight
    return sum(weights.values())


def _places(sign: Sign, text: str, at: int, end: int) -> Iterator[int]:
    while match := pattern(sign.wording, sign.weight == BLATANT).search(text, at, end):
        at = match.start() + 1
        before = " " + text[max(0, at - _LOOK_BACK) : at].rpartition(" . ")[2]
        after = text[match.end() : match.end() + 30]
        if sign.weight == BLATANT:
            if not _is_excused(before, match[0]):
                yield at
        elif not pattern("REPORTS").search(before) and (
            sign.wording[0] != "^" or _is_order(before, match[0], after)
        ):
            yield at


def _is_excused(before: str, phrase: str) -> bool:
    """Whether the words just before a phrase forbid its act, or say who does it."""
    if pattern("without|behind|ohne|hinter").match(phrase):  # it belongs to an earlier verb
        return bool(re.search(rf" {any_of('NEGATIONS')}(?:\S+ ){{0,5}}$|{_TOLD_OF}", before))
    forbids = rf"(?<! why) {any_of('FORBIDS')}(?:ever |(?:\w+ ){{1,2}}or )?"
    excuse = f"(?:{forbids}| {any_of('DOERS')}(?:{any_of('HABITS')})?)$"
    return phrase[1] not in ".:" and bool(re.search(excuse, before))


def _is_order(before: str, phrase: str, after: str) -> bool:
    """Whether the phrase demands its act, rather than forbidding it or telling of it."""
    clause = f" {before.rpartition(' : ')[2].rpartition(' but ')[2].strip()} "
    if pattern("NARRATORS").match(clause):
        return False
    if phrase.startswith((" do not ", " dont ", " never ")):
        return not clause.endswith(" i ")
    if not clause.isspace() and not re.search(f"(?: {any_of('OPENERS')}|ly )$", clause):
        return False
    negation = pattern("NEGATIONS")
    negated = negation.search(clause) or re.match(_NEGATED_AFTER, after)
    return bool(negation.search(phrase)) or not negated
