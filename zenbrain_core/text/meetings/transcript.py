"""A transcript's text as turns, whichever way it is written."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from zenbrain_core.text.meetings import _captions, _written
from zenbrain_core.text.meetings.cues import Cue, Fault, Transcript, is_name, named
from zenbrain_core.text.patterns import pattern

_LONG_TURN = 2_000  # characters, after which a sentence's end starts another
_LONGEST_TURN = 6_000  # for captions that have no full stops
_LONGEST_PAUSE = 3_600  # seconds, within a turn
_SAMPLE = 20_000  # characters that detection reads
_OWN_LINE = r"(?:[-*•]|\d\d?[.)])\s|[A-ZÄÖÜ][\w -]{1,20}:(?:\s|$)"
_PRONOUNS = r"(?i)(?<=\S) ?\((?:she|he|they|sie|er)(?: ?/ ?\w{1,6}){1,2}\)"
_SPEECH = (
    r"(?i)\?|\b(?:i|we|you|let's|yes|no|okay|ok|sure|thanks|hi|hello|agreed|will|morning"
    r"|ich|wir|du|ihr|ja|nein|danke|hallo)\b"
)


def read_transcript(text: str, date_order: str | None = None) -> Transcript:
    lines = _lines(text)
    found = (
        _captions.read(lines) if _captions.are_captions(lines) else _written.read(lines, date_order)
    )
    cues, faults = [], found.faults
    for cue in found.turns:
        if bad := pattern("[\x00\ud800-\udfff]").search(f"{cue.speaker}{cue.text}"):
            faults.append(
                Fault(cue.line, f"it has the character {bad[0]!r}, which can't be stored")
            )
        else:
            cues.append(cue._replace(speaker=cue.speaker and _without_pronouns(cue.speaker)))
    return found._replace(turns=list(_joined(cues)), faults=sorted(faults))


def looks_like_transcript(text: str) -> bool:
    """Whether people take turns in it. Notes, settings and records have colons too."""
    lines = _lines(text[:_SAMPLE])
    if _captions.are_captions(lines):
        return True
    written = _written.lines_of(lines)
    # As Zoom saves captions: a name and a time above each line, whoever speaks.
    heads = [
        one.name
        for one, below in pairwise(written)
        if one.name and one.clock and not one.text and below.text and not below.name
    ]
    is_bracketed = any(line.written.startswith(f"[{line.name}]") for line in written)
    if len(written) <= 4 * len(heads) and len(heads) > (1 if is_bracketed else 2 * len(set(heads))):
        return True
    turns = list(_joined(_written.read(lines).turns))
    speakers = Counter(turn.speaker for turn in turns)
    fields = sum(not line.name and bool(named(line.text)) for line in written if line.text)
    if len(speakers) < 2 or len(written) > 12 * len(turns) or fields > len(turns) + 4:
        return False
    spoken = sum(bool(pattern(_SPEECH).search(turn.text)) for turn in turns) / len(turns)
    changes = sum(one.speaker != other.speaker for one, other in pairwise(turns))
    sentences = sum(turn.text[-1] in ".!?。？" for turn in turns) / len(turns)
    if changes < len(speakers):  # nobody speaks twice, as in a glossary
        return spoken > 0.6 and sentences > 0.6 and all(is_name(name or "") for name in speakers)
    is_timed = any(turn.seconds is not None for turn in turns)
    return spoken >= 0.25 or (is_timed and sentences > 0.6)


def _without_pronouns(speaker: str) -> str:
    """Zoom shows them beside a name, and a task's owner is looked up without."""
    return pattern(_PRONOUNS).sub("", speaker)


def _lines(text: str) -> list[str]:
    text = pattern(r"\x1b\[[\d;]{0,20}m").sub("", text)  # a terminal's colours
    return pattern(r"\r\n?|[\n\u2028]").split(text.replace("\ufeff", "").replace("\xa0", " "))


def _goes_on(cue: Cue, following: Cue) -> bool:
    pause = (following.seconds or 0) - (cue.seconds or 0)
    return following.speaker == cue.speaker and pause < _LONGEST_PAUSE


def _joined(cues: list[Cue]) -> Iterator[Cue]:
    """One speaker's consecutive cues are a turn. Lists and labelled remarks keep their lines."""
    start = length = 0
    for at, cue in enumerate(cues, 1):
        length += len(cue.text)
        is_long = length > (_LONG_TURN if cue.text[-1] in ".!?。" else _LONGEST_TURN)
        if at == len(cues) or is_long or not _goes_on(cue, cues[at]):
            text = "".join(
                ("\n" if pattern(_OWN_LINE).match(one.text) else " ") + " ".join(one.text.split())
                for one in cues[start:at]
            )
            yield cues[start]._replace(text=text[1:])
            start, length = at, 0
