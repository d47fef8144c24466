"""Transcripts written as "Name: text", or with a name and a time above each speech."""

from collections import Counter
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from zenbrain_core.text.meetings.cues import (
    Cue,
    Fault,
    Transcript,
    is_name,
    is_role,
    named,
    speakers_among,
)
from zenbrain_core.text.patterns import pattern

_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp]\.?[Mm]\b\.?)?"
_DAY = r"\d{1,4}[-./]\d\d?[-./]\d{1,4}"
_STAMP = rf"[\[(]?(?:(?P<day>{_DAY}),?[ T])?(?P<clock>{_CLOCK})(?: ?[-–] ?{_CLOCK})?[\])]?"
_NAME = r"(?P<name>[^:]{1,80}?)"
_BEFORE = rf"{_STAMP}(?:\s{{1,9}}(?:[-–|]\s)?|$)"
_AFTER = rf"{_NAME}(?:\s{{1,9}}(?:[-–|]\s)?|(?=[\[(])){_STAMP}\s?(?::(?!\d)|$|(?<=[\])])\s)"
_ZOOM_CHAT = r"From\s{1,3}([^:]{1,80}?)(?:\s{1,3}[Tt]o\s[^:]{1,80})?\s?:"
_EMPHASIS = r"(\*\*|__)([^*_]{1,120})\1"
_LIST_HEADING = r"(?i)(?:items|steps|to-?dos?|decisions|aufgaben|beschlüsse)[:*]{1,3}$"
_LATEST_OFFSET = 5  # a transcript whose first time is "9:30" starts then, not 9 minutes in


class TranscriptLine(NamedTuple):
    number: int
    clock: str | None
    day: str | None
    name: str | None
    text: str
    written: str


def lines_of(lines: list[str]) -> list[TranscriptLine]:
    """The lines that say something, each with its speaker if it starts a speech."""
    found = [
        _line(number, line.strip())
        for number, line in enumerate(lines, 1)
        if line.strip(" \t\xa0-=_*")
    ]
    is_in_list = False  # under "Action items:", "- Bob: ..." is not Bob speaking
    for at, line in enumerate(found):
        if is_in_list and pattern(r"[-*•] ").match(line.written):
            found[at] = TranscriptLine(line.number, None, None, None, line.written, line.written)
        else:
            is_in_list = bool(pattern(_LIST_HEADING).search(line.written[-40:]))
    counts = Counter(line.name for line in found if line.name)
    capitalised = sum(count for name, count in counts.items() if is_name(name))
    labelled = [(line.name, line.text) for line in found if line.name]
    speakers = speakers_among(labelled, any_case=capitalised < 2)
    spellings: dict[str, str] = {}
    return [
        line._replace(name=spellings.setdefault(line.name.casefold(), line.name))
        if line.name and line.name in speakers
        else line._replace(name=None, text=_unstamped(line.written) if line.name else line.text)
        for line in found
    ]


def read(lines: list[str], order: str | None = None) -> Transcript:
    found = Transcript([], [], [])
    written = lines_of(lines)
    first = _first_speech(written)
    found.header.extend(line.written for line in written[:first] if line.text or line.day)
    found.header.extend([line.day for line in written[first:] if line.day][:1])
    spoken = (
        written[max(0, first - 1) :] if first and not written[first - 1].text else written[first:]
    )
    opening = next((line.clock for line in spoken if line.clock), "0:00")
    days = _days_after_first([line.day for line in spoken if line.day], order)
    is_of_day = bool(days) or _is_time_of_day(opening)
    start = (_seconds(opening, is_of_day) or 0) if is_of_day else 0
    speaker, seconds, day = None, None, 0
    for line in spoken:
        if line.clock:
            if (at := _seconds(line.clock, is_of_day)) is None:
                reason = f"there is no time {line.clock}, so this has the time before it"
                found.faults.append(Fault(line.number, reason))
            elif days:
                day = days.get(line.day or "", day)
                seconds = at - start + 86_400 * day
            else:
                seconds = at - start + (86_400 if at < start - 43_200 else 0)
        speaker = line.name or speaker
        if line.text:
            found.turns.append(Cue(line.number, seconds, speaker, line.text))
    return found._replace(starts_at=start if is_of_day else None)


def _days_after_first(days: list[str], order: str | None) -> dict[str, int]:
    """A chat's log runs over many days. Of two orders, the one that keeps them closer is meant."""
    readings = []
    for tried in [order] if order else ["dmy", "mdy"]:
        dated = {}
        for day in dict.fromkeys(days):
            with suppress(ValueError):
                dated[day] = _date(day, tried).toordinal()
        first = next(iter(dated.values()), 0)
        readings.append({day: number - first for day, number in dated.items()})
    return min(readings, key=lambda one: (-len(one), sum(map(abs, one.values()))))


def _date(written: str, order: str) -> date:
    first, second, last = map(int, pattern("[-./]").split(written))
    if first > 31:
        return date(first, second, last)
    day, month = (first, second) if order == "dmy" else (second, first)
    return date(last + 2000 * (last < 100), month, day)


def _first_speech(lines: list[TranscriptLine]) -> int:
    """A title may have a colon, "Apollo: Weekly sync", or a time, "Weekly Sync 10:00"."""
    counts = Counter(line.name for line in lines)
    starts = [at for at, line in enumerate(lines) if line.name]
    if len(starts) > 1 and starts[0] == 0 and counts[lines[0].name] == 1:
        top, below = lines[:2]
        is_field = below.name is None and pattern(r"(?i)\W{0,4}(?:dat[eu]|attend|partic|teiln)")
        if (
            top.written.startswith("# ")
            or (is_field and is_field.match(below.written))
            or (not top.text and below.name)
        ):
            return starts[1]
    return starts[0] if starts else len(lines)


def _line(number: int, written: str) -> TranscriptLine:
    head = pattern(_EMPHASIS).sub(r"\2", written[:200], 2)
    rest = pattern(r"^(?:[-*•>]{1,2}|#{1,6})\s{1,9}").sub("", head) + written[200:]
    clock = day = name = None
    if stamp := pattern(_BEFORE).match(rest):
        clock, day, rest = stamp["clock"], stamp["day"], rest[stamp.end() :]
    if clock and (chat := pattern(_ZOOM_CHAT).match(rest)):
        name, rest = chat[1], rest[chat.end() :]
    elif not clock and (stamp := pattern(_AFTER).match(rest)) and _may_speak(stamp["name"]):
        name, clock, day, rest = stamp["name"], stamp["clock"], stamp["day"], rest[stamp.end() :]
    elif stamp := pattern(rf"\[{_NAME}\] {_STAMP}$").match(rest):
        name, clock, rest = stamp["name"], stamp["clock"], ""
    elif label := named(rest):
        name, rest = label
        if stamp := pattern(rf"(?=[\[(]){_BEFORE}").match(rest):
            clock, rest = stamp["clock"], rest[stamp.end() :]
    elif clock and rest[-1:].isalnum() and _may_speak(rest):
        name, rest = rest, ""
    elif not clock:
        rest = written
    return TranscriptLine(
        number, clock, day, name and " ".join(name.split()), rest.strip(), written
    )


def _may_speak(name: str) -> bool:
    return is_name(name) or is_role(name)


def _unstamped(written: str) -> str:
    return pattern(f"^{_BEFORE}").sub("", pattern(_EMPHASIS).sub(r"\2", written, 1))


def _is_time_of_day(clock: str) -> bool:
    return "m" in clock.lower() or _LATEST_OFFSET < int(clock.partition(":")[0]) < 24


def _seconds(clock: str, is_of_day: bool) -> float | None:
    digits = clock.lower().rstrip("apm. ").replace(",", ".")
    parts = [float(part) for part in digits.split(":")]
    if len(parts) == 2:
        parts = [*parts, 0] if is_of_day else [*divmod(parts[0], 60), parts[1]]
    hours, minutes, seconds = parts
    if "m" in clock.lower():
        hours = hours % 12 + 12 * ("p" in clock.lower())
    return hours * 3600 + minutes * 60 + seconds if max(minutes, seconds) < 60 else None
