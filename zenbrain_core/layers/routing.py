"""Chooses the layer for a text stored with `kind="auto"`. The cue lists are model-labelled."""

import re
from itertools import pairwise

from zenbrain_core.model import Kind
from zenbrain_core.text import claims
from zenbrain_core.text.words import plain_words, word_set

_READ = 400  # a text's opening says what it is

_HOW_TO = r"\W*(?:(?:how to|steps? (?:to|for)|anleitung|so geht)\b|(?:to|um) [^.,:]{2,60}[,:]\s*\S)"
_STEPS = r"(?s)(?:^|\s)1[.)]\s.+\s2[.)]\s|(?:^|[.:]\s)(?:first|zuerst)\b.+\b(?:then|dann|danach)\b"
_OPENERS = word_set("how step steps anleitung so to um")
_STEP_WORDS = word_set("2 then dann danach")
_HABIT = word_set("""
    every always never usually each since daily weekly born anymore jede jeden jeder jedes immer nie
    seit täglich meistens geboren
""")
_OCCASION = word_set("""
    yesterday today tonight tomorrow ago earlier gestern vorgestern heute vorhin failed crashed
    broke happened died arrived visited shipped went met told said asked won lost got came timed
    ging gingen traf trafen sah sahen
""")
_CHANGES = word_set("""
    moved relocated switched migrated changed upgraded downgraded renamed replaced became joined
    started stopped quit left married raised increased lowered reduced decreased rescheduled
    postponed now longer umgezogen gezogen gewechselt geändert umgestellt verschoben geworden jetzt
""")
_POINTERS = word_set("this last next letzte letzten letztes nächste nächsten nächstes")
_PERIODS = word_set("""
    morning afternoon evening night week weekend month year monday tuesday wednesday thursday friday
    saturday sunday woche wochenende monat jahr montag dienstag mittwoch donnerstag freitag samstag
    sonntag
""")
_PEOPLE = word_set("i we he she they i've we've ich wir")
_FILLERS = word_set("just finally also then have")
_PAST = word_set("""
    had saw made took gave ate ran found bought sold spoke wrote sent left felt built spent heard
    flew drove fell paid forgot did was were war waren hatte hatten
""")
_OBJECT_OPENERS = word_set("a an the my our with to for at up out some")
_PERFECT = word_set("habe haben hat bin sind")


def route(text: str) -> Kind:
    """Steps make a procedure, something that happened makes an episode, all else is a fact."""
    opening = text[:_READ].lower()
    words = plain_words(opening)
    present = set(words)
    if (words[:1] and words[0] in _OPENERS and re.match(_HOW_TO, opening)) or (
        present & _STEP_WORDS and re.search(_STEPS, opening)
    ):
        return Kind.PROCEDURE
    if present & _HABIT or not _happened(words, present):
        return Kind.FACT
    # "I moved to Lisbon" happened, but what matters is that it now holds.
    return Kind.FACT if present & _CHANGES and claims.topic(text) else Kind.EPISODE


def _happened(words: list[str], present: set[str]) -> bool:
    if present & _OCCASION:
        return True
    if len(words) > 1 and _is_past(words[0]) and words[1] in _OBJECT_OPENERS:  # "Fixed the bug"
        return True
    if present & _PERFECT and re.fullmatch(r"\w{0,4}ge\w{3,}(?:t|en)", words[-1]):
        return True
    if present & _PERIODS and any(a in _POINTERS and b in _PERIODS for a, b in pairwise(words)):
        return True
    for at in [at for at, word in enumerate(words[:-1]) if word in _PEOPLE]:
        verb = words[at + 2] if words[at + 1] in _FILLERS and at + 2 < len(words) else words[at + 1]
        if _is_past(verb):
            return True
    return False


def _is_past(word: str) -> bool:
    return word in _PAST or (word.endswith("ed") and not word.endswith("eed") and word != "used")
