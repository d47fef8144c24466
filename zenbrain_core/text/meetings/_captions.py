"""WebVTT and SRT."""

import html
import re
from collections.abc import Iterator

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

_TIME = r"(?:(\d{1,4}):)?([0-5]?\d):([0-5]?\d)(?:[.,:](\d{1,6}))?"
_TIMING = rf"{_TIME}\s{{0,9}}--?>\s{{0,9}}{_TIME}(?!\S)"
_TEAMS_COPY = r"\d:\d\d?:\d\d?\.\d{1,3} -->"  # its Word export has the name on a line of its own
_VOICE = r"<v(?:\.[^\s<>]{1,80})?\s([^<>]{1,200})>"
_TAG = (
    r"(?i)</?(?:[biucv]|ruby|rt|lang|font|span|em|strong)(?:[.\s][^<>]{0,200})?>"
    r"|<\d[\d:.]{3,15}>|\{\\[^{}]{1,60}\}"
)
_NOISE = (
    r"(?i)[\[(](?:music|applause|laughter|laughs|silence|noise|blank_audio|musik|applaus)[\])]|♪"
)
_ROLLING_PAUSE = 0.1  # seconds; a line that rolls up is shown again without a gap


def are_captions(lines: list[str]) -> bool:
    written = [line.strip() for line in lines[:200] if line.strip()]
    return any(line.startswith("WEBVTT") for line in written[:1]) or any(
        pattern(_TIMING).match(line) for line in written[:40]
    )


def read(lines: list[str]) -> Transcript:
    found = Transcript([], [], [])
    shown: list[str] = []
    shown_until = 0.0
    for number, timing, body in _blocks(lines):
        if timing is None:
            if pattern(r"(?:STYLE|REGION)$").match(body[0]):
                continue
            if len(body) == 1 and body[0].isdecimal():  # a cue's id, set apart
                continue
            is_remark = pattern(r"(?:WEBVTT|NOTE)\b").match(body[0])
            is_broken_cue = body[0].isdecimal() or any(map(pattern(rf"<v |{_TIME}\s").match, body))
            if not found.turns and (is_remark or not (found.faults or is_broken_cue)):
                found.header.extend(filter(None, map(_without_keyword, body)))
            elif not is_remark:
                found.faults.append(Fault(number, "this cue has no line of times"))
        elif times := pattern(_TIMING).match(timing):
            start, end = _seconds(*times.groups()[:4]), _seconds(*times.groups()[4:])
            plain = [
                text for line in body if (text := pattern(_TAG).sub(_voice_kept, line).strip())
            ]
            if (
                pattern(_TEAMS_COPY).match(timing)
                and len(plain) > 1
                and (is_name(plain[0]) or is_role(plain[0]))
            ):
                plain = [f"<v {plain[0]}>{plain[1]}", *plain[2:]]
            is_rolling = start - shown_until <= _ROLLING_PAUSE
            fresh = _not_yet_shown(shown, plain, end - start) if is_rolling else plain
            found.turns.extend(_spoken(number, start, fresh))
            shown, shown_until = plain, end
        else:
            found.faults.append(Fault(number, "this cue's times can't be read"))
    return found._replace(turns=_with_speakers(found.turns))


def _blocks(lines: list[str]) -> Iterator[tuple[int, str | None, list[str]]]:
    """Each block's line number, times and text. Times start a block even without a gap."""
    number, body = 0, list[str]()
    timing: str | None = None
    for at, line in enumerate(map(str.strip, lines), 1):
        is_timing = pattern(r"[\w:.,]{0,8}:[\w:.,]{1,20}\s{0,9}--?>").match(line) or (
            "-->" in line and (timing is None or not body) and not body[1:] and not _is_note(body)
        )
        if is_timing and not (timing is None and not body and _is_note([line])):
            if body and (body[-1].isdecimal() or (timing is None and len(body) == 1 and at > 2)):
                body.pop()  # the cue's id
            if timing is not None or body:
                yield number, timing, body
            number, timing, body = at, line, []
        elif line:
            number = number if timing is not None or body else at
            body.append(line)
        elif body:
            yield number, timing, body
            timing, body = None, []
        elif timing is not None and any("-->" in later for later in lines[at : at + 2]):
            timing = None  # an empty cue, whose successor may have an id
    if timing is not None or body:
        yield number, timing, body


def _is_note(body: list[str]) -> bool:
    return bool(body) and body[0].startswith(("NOTE", "WEBVTT"))


def _without_keyword(line: str) -> str:
    return pattern(r"^(?:WEBVTT(?: FILE)?|NOTE)\b[\s:-]*").sub("", line)


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds) + float(f"0.{fraction or 0}")


def _voice_kept(tag: re.Match[str]) -> str:
    return tag[0] if pattern(_VOICE).match(tag[0]) else ""


def _not_yet_shown(shown: list[str], lines: list[str], duration: float) -> list[str]:
    """Automatic captions repeat the lines on screen, or show one again as it grows."""
    if not shown or not lines:
        return lines
    if lines == shown and len(lines[0].split()) < 4 and duration > _ROLLING_PAUSE:
        return lines  # "No." "No."
    for count in range(min(len(shown), len(lines), 4), 0, -1):
        if shown[-count:] == lines[:count]:
            return lines[count:]
    if lines[0].startswith(f"{shown[-1]} ") and shown[-1][-1] not in ".!?":
        return [lines[0][len(shown[-1]) :], *lines[1:]]
    return lines


def _spoken(number: int, seconds: float, lines: list[str]) -> Iterator[Cue]:
    for line in lines:
        pieces = pattern(_VOICE).split(line)
        for voice, text in zip([None, *pieces[1::2]], pieces[::2], strict=True):
            said = " ".join(pattern(_NOISE).sub("", _unescaped(text)).split())
            if said or voice:
                name = " ".join(_unescaped(voice or "").split())
                yield Cue(number, seconds, name or None, said)


def _unescaped(text: str) -> str:
    """Only entities with their semicolon: "?a=1&copy=2" has none."""
    return pattern(r"&#?\w{1,10};").sub(lambda entity: html.unescape(entity[0]), text)


def _with_speakers(cues: list[Cue]) -> list[Cue]:
    """A cue that names nobody goes on with the last speaker, unless it marks a change."""
    has_voices = any(cue.speaker for cue in cues)
    labels = [None if has_voices else _label(cue.text) for cue in cues]
    speakers = speakers_among([label for label in labels if label])
    speaker, found = None, []
    for cue, label in zip(cues, labels, strict=True):
        text = pattern(r"^(?:>>+|-(?= ))\s*").sub("", cue.text)
        if label and label[0] in speakers:
            speaker, text = label
        elif cue.speaker or cue.text.startswith(">>"):
            speaker = cue.speaker
        if text:
            found.append(cue._replace(speaker=speaker, text=text))
    return found


def _label(text: str) -> tuple[str, str] | None:
    text = text.lstrip(">- ")
    if (found := pattern(r"\[([^\[\]]{1,80})\]:?\s").match(text)) and found[1][0].isupper():
        return found[1], text[found.end() :]
    return named(text)
