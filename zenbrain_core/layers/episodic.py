"""Episodic memory: what happened, and what was said. The cue lists are model-labelled.

Keeps: events, turns, and notes with one of the labels below. Told twice, an event happened twice.
Ages: by Ebbinghaus's curve, at the user's own pace. Sleep draws facts from those that recur.
Found: by recall, where its time, its speaker and the turns around it count beside its words.
"""

from itertools import pairwise

from zenbrain_core.config import Config
from zenbrain_core.storage.records import Record
from zenbrain_core.strength.ageing import Ebbinghaus, Fsrs, Model
from zenbrain_core.text import claims
from zenbrain_core.text.words import ASSISTANTS, USERS, plain_words, word_set

TASK, SNAPSHOT, HANDOFF, SUMMARY = "task", "snapshot", "handoff", "summary"
ENTRY = "entry"  # the memory that finds an entry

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
_TOLD = word_set("went got met saw had took made visited")


def is_user(speaker: str | None) -> bool:
    return speaker is not None and speaker.lower() in USERS


def is_assistant(speaker: str | None) -> bool:
    return speaker is not None and speaker.lower() in ASSISTANTS


def is_users_turn(record: Record) -> bool:
    return record.session is not None and is_user(record.speaker)


def forgetting_model(config: Config) -> Model:
    return (
        Ebbinghaus(config.ebbinghaus_parameters)
        if config.ebbinghaus
        else Fsrs(config.fsrs_parameters)
    )


def is_occasion(text: str, words: list[str]) -> bool:
    """Whether a text that doesn't open in the past is still about one moment."""
    if _TIMES.isdisjoint(words):
        return _goes_on_to_tell(words) and not claims.holds_now(text)
    if "again" in words or "wieder" in words:
        if not _TROUBLE.isdisjoint(words):
            return True
        words = [word for word in words if word not in ("again", "wieder")]
    if _OCCASION.isdisjoint(words) and not _points_at_a_period(words):
        return False
    if (
        words[0] in _PEOPLE
        and words[-1] in ("today", "tonight")
        and words[-2] not in ("of", "from")
    ):
        return True  # "I'm tired today"
    return not claims.holds_now(text)


def is_tied_to_its_day(text: str) -> bool:
    """As with "today" or "this morning", which would be wrong on any other day."""
    words = plain_words(text.lower())
    return not (_OCCASION - {"again", "wieder"}).isdisjoint(words) or _points_at_a_period(words)


def _points_at_a_period(words: list[str]) -> bool:
    if _POINTERS.isdisjoint(words):
        return False
    return any(a in _POINTERS and b in _PERIODS for a, b in pairwise(words))


def _goes_on_to_tell(words: list[str]) -> bool:
    """As in "That's great! I went hiking"."""
    if _TOLD.isdisjoint(words):
        return False
    return any(a in _PEOPLE and b in _TOLD for a, b in pairwise(words))
