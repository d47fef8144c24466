"""Finds where a claim's subject ends, and what it names."""

from typing import NamedTuple

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _nouns
from zenbrain_core.text.claims._reader import Word
from zenbrain_core.text.claims._verbs import BASE, ONGOING, PAST, PRESENT

MAX_WORDS = 14
AUXILIARIES = g.words("be have do can must become")
_NAMING = frozenset({g.WORD, g.NUMBER, g.UNIT, g.DAY, g.TIME})
_ADVERBS = frozenset({g.NOT, g.NOW, g.FILLER, g.ALSO, g.ONCE})
_INSIDE = _NAMING | {g.THE, g.MY, g.OWNS, g.PREPOSITION, g.A}
_FREQUENCIES = g.words("always usually often mostly only normally typically generally immer meist")


class Subject(NamedTuple):
    key: str  # the head, with whatever identifies it
    head: str
    words: frozenset[str]
    definite: bool  # "the meeting", unlike "Dana"
    attribute: bool  # it has one value: "the port", "my favourite tea"


SPEAKERS = {key: Subject(key, key, frozenset({key}), False, False) for key in ("i", "we")}


def is_adverb(word: Word) -> bool:
    return word.kind in _ADVERBS or word.key in _FREQUENCIES or word.key == "longer"


def subject_end(words: list[Word], german: bool) -> int:
    """The position of the first word after the subject, or 0 if no verb follows one."""
    if words[0].kind == g.SELF:
        return 1
    guess, last = 0, len(words) - 1
    for at, word in enumerate(words[:MAX_WORDS]):
        before = words[at - 1]
        if at and before.kind in _NAMING:
            after = words[at + 1] if at < last else None
            if word.kind == g.EQUALS or _is_verb(word, before, after, german):
                return at
            if is_adverb(word) and word.key != "update":
                return guess or at
            if not guess and _looks_like_verb(word, after, german):
                guess = at
        if word.kind not in _INSIDE and word.key != "update" and not _joins_nouns(words, at):
            break
    return guess


def _joins_nouns(words: list[Word], at: int) -> bool:
    """The "and" of "the password for guests and visitors"."""
    is_in_phrase = at > 3 and g.PREPOSITION in (words[at - 2].kind, words[at - 3].kind)
    return is_in_phrase and words[at].key == "and" and words[0].kind == g.THE


def _is_verb(word: Word, before: Word, after: Word | None, german: bool) -> bool:
    if not word.verb or word.capital or word.tense == ONGOING:
        return False
    if german or word.verb in AUXILIARIES:
        return True
    # "The shipping costs are", "the test runs for Billing are": a noun after all.
    is_noun = after and (after.verb in ("be", "have") or after.key in ("of", ":", "="))
    if after and is_noun and not after.capital:
        return False
    if word.tense == BASE:
        is_plural = before.form != before.key or word.key == "quit"
        return is_plural and not (after and after.tense == PRESENT)
    return word.tense == PAST or not (after and after.tense == PRESENT and after.form[-1] == "s")


def _looks_like_verb(word: Word, after: Word | None, german: bool) -> bool:
    if word.kind != g.WORD or word.capital or after is None:
        return False
    return word.form.endswith("t") if german else word.form.endswith("s") and word.form != word.key


def read_subject(words: list[Word], german: bool) -> Subject | None:
    first = words[0]
    if first.kind == g.SELF:
        return SPEAKERS[first.key]
    if first.kind in (g.A, g.PREPOSITION):
        return None
    head, trailing = "", False
    named: set[str] = set()
    marks: set[str] = set()
    owners = sum(word.kind == g.OWNS for word in words)
    for at, word in enumerate(words):
        kind, key = word.kind, word.key
        if kind == g.OWNS:
            # "The service's limit" must meet "the service limit" and "the limit of the service".
            is_thing = first.kind == g.THE and not words[at - 1].capital and owners == 1
            if not (is_thing and words[at - 1].key in _nouns.GENERIC):
                marks.add(words[at - 1].key)
        elif kind == g.PREPOSITION or (head and kind in (g.THE, g.MY)):
            trailing = True
            if key in ("from", "without", "before", "after") and not german:
                marks.add(key)
        elif kind == g.MY:
            named.add(key)
        elif kind in _NAMING or key == "update":
            # Positions keep "rack 1 slot 2" apart from "rack 2 slot 1".
            if kind == g.NUMBER:
                key = f"{sum(mark[0] == '#' for mark in marks) * '#'}#{key}"
                marks.add(key)
            elif trailing or kind == g.DAY:
                if key in _nouns.SELECTORS and key != "choice":  # "in the main building"
                    continue
                is_noun = key in ("choice", "wahl") or (german and _has_article(words, at))
                if word.capital and not is_noun:
                    marks.add(key)
            elif key not in ("number", "nummer", "nr") or _ends_phrase(words, at):
                if german and (parts := _compound(key)):
                    named.add(parts[0])
                    key = parts[1]
                head = key
                if word.capital and not key.isalpha():
                    marks.add(key)
            named.add(key)
    if not head:
        return None
    attribute = (
        head in _nouns.ATTRIBUTES
        or not named.isdisjoint(_nouns.SELECTORS)
        or (german and (head.startswith(("lieblings", "standard")) or "wahl" in named))
        or (german and head.endswith(_nouns.COMPOUND_ENDS))
        or "_" in head
    )
    marks.discard(head)
    key = " ".join([head, *sorted(marks)])
    definite = first.kind in (g.THE, g.MY) or len(named) > 1 or not first.capital
    return Subject(key, head, frozenset(named), definite, attribute)


def _ends_phrase(words: list[Word], at: int) -> bool:
    return at + 1 == len(words) or words[at + 1].kind == g.PREPOSITION


def _has_article(words: list[Word], at: int) -> bool:
    """Every German noun has a capital, but a name seldom has an article."""
    before = words[at - 1]
    return words[at].key.isalpha() and (before.kind == g.THE or before.form in ("des", "im", "zum"))


def _compound(noun: str) -> tuple[str, str] | None:
    """Splits "Projektfrist", so that a later "Frist" meets it."""
    if noun.endswith(_nouns.COMPOUND_ENDS) and noun not in _nouns.ATTRIBUTES:
        end = max((end for end in _nouns.COMPOUND_ENDS if noun.endswith(end)), key=len)
        start = noun.removesuffix(end)
        if start.endswith("-") or (len(start) > 3 and end not in ("port", "date", "rate", "rent")):
            return start.rstrip("-"), end
    return None
