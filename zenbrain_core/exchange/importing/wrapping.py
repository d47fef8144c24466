"""Tells text that was wrapped at a margin from a list with one thought on each line."""

import re
from itertools import pairwise

_MARGINS = (30, 160)
_ENDED = re.compile(r"""[.!?。！？…]["'”“’)\]*_`]{0,4}$""")
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")


def has_ended(line: str) -> bool:
    return bool(_ENDED.search(line[-6:]))


def joined(lines: list[str]) -> str:
    """Chinese and Japanese are wrapped where there is no space."""
    parts = lines[:1]
    for before, line in pairwise(lines):
        parts.append(line if _UNSPACED.match(before[-1:] + line[:1]) else f" {line}")
    return "".join(parts)


def thoughts(lines: list[str]) -> list[tuple[int, str]]:
    """The texts in a run of lines, each with the index of its first line."""
    margin = max(map(len, lines))
    breaks = list(pairwise(lines))
    full = [len(line) + 1 + len(after.split()[0]) > 0.85 * margin for line, after in breaks]
    is_prose = (
        _MARGINS[0] <= margin <= _MARGINS[1]
        and sum(full) >= 0.6 * len(full)
        and any(
            is_full and _runs_on(line, after, lines)
            for is_full, (line, after) in zip(full, breaks, strict=True)
        )
    )
    starts = [0]
    for index, (is_full, (line, after)) in enumerate(zip(full, breaks, strict=True), 1):
        if is_prose:
            goes_on = is_full or not has_ended(line)
        else:
            is_unfinished = not has_ended(line) and after[0].islower() and has_ended(after)
            goes_on = line.endswith(",") or (is_unfinished and not lines[0][0].islower())
        if not goes_on:
            starts.append(index)
    return [(start, joined(lines[start:end])) for start, end in pairwise([*starts, len(lines)])]


def _runs_on(line: str, after: str, lines: list[str]) -> bool:
    if has_ended(line):
        return False
    if after.split()[0].islower() and not lines[0][0].islower():
        return True
    # German nouns and names start a line with a capital, but not after words like these.
    last = line.split()[-1]
    is_open = last.endswith(",") or (last.islower() and len(last) <= 3)
    is_unspaced = bool(_UNSPACED.match(line[-2:])) and len(line) == len(lines[0])
    return has_ended(lines[-1]) and (is_open or len(line) >= 60 or is_unspaced)
