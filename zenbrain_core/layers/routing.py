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
# Told in the past tense, these still say how things are.
_LASTING = word_set("""
    always never usually born founded invented discovered decided used lived worked known
    immer nie meistens geboren gegründet erfunden entdeckt entschieden beschlossen
""")
_LASTS = (
    r"[^.!,]*\b(?:always|never|usually|immer|nie|meistens|(?<!is )(?<!was )used to|born|geboren"
    r"|founded|invented|discovered (?:by|in)|gegründet|erfunden|entdeckt|decided|entschieden"
    r"|beschlossen|(?:has|have|'ve) (?:lived|worked|known|used))\b"
)
_HISTORY = r"[^.!]*(?:\b(?:in|im jahre?|wurden?|erschien) (?:1\d|20)\d\d\b|\bwas written by\b)"
_CHANGES = word_set("""
    moved relocated switched migrated changed upgraded downgraded renamed replaced became joined
    started stopped quit left married raised increased lowered reduced decreased rescheduled
    postponed now longer up down rose dropped bumped extended shortened pushed delayed set turned
    job promoted resigned divorced transferred updated chose agreed opted settled with umgezogen
    gezogen zog gewechselt geändert umgestellt umgestiegen verschoben verlegt geworden jetzt erhöht
    gesenkt gestiegen gesunken reduziert verlängert angefangen aufgehört gekündigt umbenannt
    confirmed vereinbart migriert ersetzt befördert geheiratet stelle herausgestellt heraus geeinigt
""")
_OCCASION = word_set("""
    yesterday today tonight tomorrow ago earlier again gestern vorgestern heute vorhin wieder
""")
_TROUBLE = word_set("down out broken failing flaky slow full red stuck kaputt voll langsam")
_POINTERS = word_set("this last next letzte letzten letztes nächste nächsten nächstes")
_PERIODS = word_set("""
    morning afternoon evening night week weekend month year monday tuesday wednesday thursday friday
    saturday sunday woche wochenende monat jahr montag dienstag mittwoch donnerstag freitag samstag
    sonntag
""")
_TIMES = _OCCASION | _PERIODS
_PEOPLE = word_set("i i'm we we're ich wir")
_PERSONAL = _PEOPLE | {"my", "our", "mein", "meine"}
_TOLD = word_set("went got met saw had took made visited")


def route(text: str) -> Kind:
    """Steps make a procedure, something that happened makes an episode, all else is a fact."""
    opening = text[:_READ].lower()
    words = plain_words(opening)
    if (words[:1] and words[0] in _OPENERS and re.match(_HOW_TO, opening)) or (
        not _STEP_WORDS.isdisjoint(words) and re.search(_STEPS, opening)
    ):
        return Kind.PROCEDURE
    if claims.main_tense(text[:_READ], words) is claims.Tense.PAST:
        return Kind.FACT if _still_holds(text, opening, words) else Kind.EPISODE
    return Kind.EPISODE if _is_occasion(text, opening, words) else Kind.FACT


def _still_holds(text: str, opening: str, words: list[str]) -> bool:
    if not _LASTING.isdisjoint(words) and re.match(_LASTS, opening):
        return True
    if _PERSONAL.isdisjoint(words) and _is_history(opening):
        return True
    # "I moved to Lisbon" happened, but what matters is that it now holds.
    return not _CHANGES.isdisjoint(words) and claims.holds_now(text)


def _is_history(opening: str) -> bool:
    may_be = " 1" in opening or " 20" in opening or " by " in opening
    return may_be and re.match(_HISTORY, opening) is not None


def _goes_on_to_tell(words: list[str]) -> bool:
    """As in "That's great! I went hiking"."""
    if _TOLD.isdisjoint(words):
        return False
    return any(a in _PEOPLE and b in _TOLD for a, b in pairwise(words))


def _is_occasion(text: str, opening: str, words: list[str]) -> bool:
    """Whether a text that doesn't open in the past is still about one moment."""
    if _TIMES.isdisjoint(words):
        return _goes_on_to_tell(words) and not claims.holds_now(text)
    if "again" in words or "wieder" in words:
        if not _TROUBLE.isdisjoint(words):
            return True
        words = [word for word in words if word not in ("again", "wieder")]
    if _OCCASION.isdisjoint(words) and (
        _POINTERS.isdisjoint(words)
        or not any(a in _POINTERS and b in _PERIODS for a, b in pairwise(words))
    ):
        return False
    if (
        words[0] in _PEOPLE
        and words[-1] in ("today", "tonight")
        and words[-2] not in ("of", "from")
    ):
        return True  # "I'm tired today"
    return not claims.holds_now(text)
