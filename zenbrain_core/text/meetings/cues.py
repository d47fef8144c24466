"""What captions and written transcripts have in common: names, times and pieces of speech."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.words import ENGLISH_STOP, GERMAN_STOP, word_set

LONGEST_NAME = 80
# Before a colon, these head a remark or a field, and are nobody's name.
_LABELS = word_set("""
    note notes nb ps todo to-do action actions item items ai decision decisions decided agreed
    summary agenda topic topics title subject date time duration location place room venue link url
    attendees participants present absent apologies attendance meeting transcript recording
    language kind warning error info debug tip hint example important reminder update status result
    step steps option options problem solution issue reason goal deadline due owner priority name
    type version description author email phone address from to cc re fix key value host port user
    password path id tags source question answer pros cons input output usage idea fact rule first
    second third finally next follow-up conclusion context background start end total cost price
    city country age role company caution danger task tasks plan section chapter risk resolution
    notiz hinweis aufgabe aufgaben beschluss entscheidung ergebnis zusammenfassung tagesordnung
    thema titel betreff datum uhrzeit zeit dauer ort raum teilnehmer teilnehmende anwesend abwesend
    entschuldigt protokoll besprechung achtung fehler beispiel wichtig frage antwort frist schritt
    monday tuesday wednesday thursday friday saturday sunday
    montag dienstag mittwoch donnerstag freitag samstag sonntag
""")
_PERSON = r"(?i)(?:user|host|author|.+ (?:lead|host|\w+(?:er|or|ist|ant)))(?: \d+)?"
_PARTICLES = word_set("van von de der den del della di da du la le bin ibn al el zu ter dos y")
_NAMES_TOO = word_set("will an do he so may can ben sam um im ed al")


class Cue(NamedTuple):
    line: int
    seconds: float | None
    speaker: str | None
    text: str


class Fault(NamedTuple):
    line: int
    reason: str


class Transcript(NamedTuple):
    header: list[str]
    turns: list[Cue]
    faults: list[Fault]
    starts_at: float | None = None  # seconds after midnight, where times are those of the day


def speakers_among(labelled: Sequence[tuple[str, str]], *, any_case: bool = False) -> set[str]:
    """Of what stands before each colon. "User" speaks, unless it is a field: "User: admin"."""
    counts = Counter(label for label, _ in labelled)
    names = {one for one in counts if is_name(one, any_case=any_case or counts[one] > 1)}
    return names | {
        label
        for label, text in labelled
        if label not in names
        and (not text or text[-1] in ".!?" or (len(text.split()) > 2 and not is_name(text)))
        and is_role(label, is_repeated=counts[label] > 1)
    }


def is_role(text: str, *, is_repeated: bool = False) -> bool:
    """A speaker with a field's word in the name: "Product Owner", but not "Action Owner"."""
    words = text.partition("(")[0].lower().split()
    if not is_name(text, labels=frozenset()) or words[0] in ("action", "task", "decision"):
        return False
    if pattern(_PERSON).fullmatch(" ".join(words)):
        return True
    return is_repeated and any(len(word) > 3 and word not in _LABELS for word in words)


def is_name(text: str, *, any_case: bool = False, labels: frozenset[str] = _LABELS) -> bool:
    """Whether it can be a speaker: "Ann", "Dr. van Dijk (Sales)", "Lee, Ann", "SPEAKER_01"."""
    if len(text) > LONGEST_NAME:
        return False
    bare = pattern(r"\s*(?:\([^()]*\)|\[[^\[\]]*\]|\| .*| - .*)").sub("", text)
    parts = bare.replace(",", " ").split()
    if not 0 < len(parts) <= 5 or not parts[0][0].isalpha():
        return False
    first = parts[0].lower()
    if first in labels or (len(parts) > 1 and parts[-1].lower() in labels):
        return False
    if is_common(first) and first not in _PARTICLES and len(first) > 1 and first != "me":
        return False
    return all(
        pattern(r"[\w.'’@#&/\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e-]+").fullmatch(part)
        and (not part[0].islower() or part in _PARTICLES or (any_case and len(parts) < 3))
        for part in parts
    )


def is_common(word: str) -> bool:
    return (word in ENGLISH_STOP or word in GERMAN_STOP) and word not in _NAMES_TOO


def named(line: str) -> tuple[str, str] | None:
    """What stands before a line's first colon, and what follows it."""
    found = pattern(r"([^:：]{1,80})(?::(?!//|\d)|：)").match(line)
    return (found[1].strip(), line[found.end() :].strip()) if found else None
