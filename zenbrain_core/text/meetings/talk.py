"""Sentences as they were said, and the signs that both decisions and action items go by."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from zenbrain_core.text.analyser import analyse
from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.sentences import split_sentences
from zenbrain_core.text.summary import empty_terms

_LONGEST = 400  # characters of a sentence that the rules see at once, which bounds their time
_RUN_ON = r"(?i) (?=(?:i'll|i will|we decided|we agreed|let's|can you|action item|ich werde) )"
_FILLER = (
    r"^(?:(?:ok(?:ay)?|so|and|but|well|right|alright|all right|yes|yeah|yep|sure|great|good|fine"
    r"|cool|perfect|then|also|oh|um+|uh+|now|thanks|actually|no problem|of course|in that case"
    r"|ja|gut|und|aber|na|klar|prima|super|genau|gerne?|danke|ähm?|alles klar)\b[\s,.!:;–—-]+)+"
)
HYPOTHETICAL = (
    r"\b(?:if|unless|in case(?! of)|suppose|supposing|imagine|assuming|hypothetically|in theory"
    r"|maybe|perhaps|might|possibly|probably|hopefully|some ?day|one day|at some point|eventually"
    r"|not sure|doubt|don't think|don't know|whether|wish|just kidding|otherwise"
    r"|wenn|falls(?! (?:back|behind|apart))|sofern|vielleicht|eventuell|angenommen,|theoretisch"
    r"|irgendwann|womöglich|wahrscheinlich|hoffentlich|ob|würden?|hätten?)(?!\w)"
)
_POLITE = (
    r",? ?\bif (?:you (?:like|want|don't mind|could|can)|that's (?:ok|okay|alright|fine)"
    r"|that (?:helps|works)|possible)|\b(?:check|see|ask \w+|find out|confirm) (?:if|whether)\b"
    r"|\b(?:prüfe|kläre|frage|schaue)n?\b[^,]{0,60}, ob\b"
)
AGREEMENT = (
    r"^(?:(?:oh|um|uh|well|na)\W+)?(?:yes|yeah|yep|yup|sure|ok(?:ay)?|agreed?|i agree|absolutely"
    r"|definitely|certainly|of course|will do|can do|on it|i'm on it|got it|no problem|no worries"
    r"|happy to|gladly|deal|fine|alright|all right|consider it done|(?:that )?sounds (?:good"
    r"|great)|(?:that )?works|good idea|makes sense|let's do (?:it|that)|perfect|i can|i will"
    r"|not a problem|not at all|ja|klar|gerne?|natürlich|sicher|einverstanden|mache? ich|geht klar"
    r"|wird (?:gemacht|erledigt)|kein problem|in ordnung|alles klar|passt|gute idee|klingt gut"
    r"|(?:so )?machen wir|abgemacht|(?:das )?(?:mache?|übernehme|kann) ich|selbstverständlich)\b"
)
REFUSAL = (
    r"^(?:no|nope|nah|nein|nee)\b(?! problem| worries| objection)|\b(?:can't|cannot|can not|won't"
    r"|will not|unable|rather not|not (?:this|before|until|me|now|sure|going)|no time|no way"
    r"|don't (?:have|think|agree)|disagree|afraid|too busy|swamped|already (?:did|done|sent)"
    r"|(?:did|done|sent) (?:it|that) (?:already|yesterday)|leider|nicht|keine zeit|dagegen"
    r"|schon (?:erledigt|gemacht|passiert))\b"
)
RETRACTION = (
    r"\b(?:scratch|scrap|strike|forget|cancel|drop|reverse|revert|undo) (?:that|this|it)\b(?! \w)"
    r"|\b(?:never ?mind|take (?:that|it) back|on second thoughts?|changed? (?:of plans?|our minds?"
    r"|my mind)|no longer|after all|revers\w+ (?:the|that|our)|(?:scrap|scratch|forget) (?:the"
    r"|about|what|our)|is off(?! \w)|off the table|doch nicht|vergiss|vergesst|kommando zurück"
    r"|planänderung|hinfällig|nehmen? (?:ich |wir )?(?:\w+ ){0,3}zurück|revidier\w+"
    r"|hat sich erledigt)\b"
)
_EMPTY = """
    do take care handle look get done make sure go use let ll ok okay yes yeah please thing one
    decide agree decision actually instead need today tomorrow next week end day will going
    monday tuesday wednesday thursday friday saturday sunday morning afternoon tonight
    machen mache mach kümmere kümmern übernehme übernehmen erledige bitte gerne nehmen heute morgen
    montag dienstag mittwoch donnerstag freitag woche ende nächste beschlossen entschieden kannst
"""

Chance = Callable[[str], float]  # a classifier's, that these words outlast the meeting


class Said(NamedTuple):
    turn: int
    speaker: str | None
    text: str


class Finding(NamedTuple):
    """A decision or an action item, and the turns that it was drawn from."""

    text: str
    turns: tuple[int, ...]
    owner: str | None = None
    due: date | None = None
    is_sure: bool = True  # an action item that is not is only offered


def sentences(turns: Sequence[tuple[str | None, str]]) -> list[Said]:
    return [
        Said(at, speaker, piece)
        for at, (speaker, text) in enumerate(turns)
        for sentence in split_sentences(text.replace("’", "'"))
        for piece in _pieces(sentence)
    ]


def has(source: str, text: str) -> re.Match[str] | None:
    return pattern(f"(?i){source}").search(text)


def bare(text: str) -> str:
    """Without the words that only get a sentence going."""
    return pattern(f"(?i){_FILLER}").sub("", text)


def is_hypothetical(text: str) -> bool:
    return bool(has(HYPOTHETICAL, pattern(f"(?i){_POLITE}").sub("", text)))


@lru_cache(maxsize=256)  # each item is compared with the last 50
def subject_terms(text: str, without: str = "") -> frozenset[str]:
    """What a sentence is about: none for "I'll do it tomorrow"."""
    terms = frozenset(term for term in analyse(text).terms if term[:1].isalnum())
    return terms - empty_terms(_EMPTY) - (subject_terms(without) if without else set())


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def replies(said: Sequence[Said], at: int, turns: int) -> Iterator[list[int]]:
    """The places of the first few sentences in each of the next turns."""
    found: dict[int, list[int]] = {}
    for later in range(at + 1, min(len(said), at + 25)):
        if 0 < said[later].turn - said[at].turn <= turns:
            found.setdefault(said[later].turn, []).append(later)
    return (places[:3] for places in found.values())


def _pieces(sentence: str) -> Iterator[str]:
    is_run_on = len(sentence) > _LONGEST or (len(sentence) > 120 and sentence.islower())
    for clause in pattern(_RUN_ON).split(sentence) if is_run_on else [sentence]:
        if len(clause) <= _LONGEST:
            yield clause
        else:
            for start in range(0, len(clause), 20 * _LONGEST):
                yield from textwrap.wrap(clause[start : start + 20 * _LONGEST], _LONGEST)
