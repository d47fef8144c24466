"""Cuts a long text into passages of whole sentences, which are scored and quoted on their own."""

import re

Span = tuple[int, int]

_LEAST = 200  # characters
SHORT = 2 * _LEAST  # a text up to this long is its own only passage
_MOST_PASSAGES = 256
LONGEST_SENTENCE = 400
# A stop after an initial, a title or a list's number ends no sentence.
_BREAK = (
    r"(?:[!?]|(?<=\S\S)(?<!\.\w)(?<!\b[DM][rs])(?<!\bMrs)(?<!\n\d\d)\.)[\"'”’)*]*\s+(?=[^a-z\s])"
    r"|[。！？]|\n\s*"
)


def spans(text: str, least: int = _LEAST) -> list[Span]:
    """Where each passage of about `least` characters starts and ends. They cover the text."""
    if len(text) <= 2 * least:
        return [(0, len(text))]
    least, starts = max(least, len(text) // _MOST_PASSAGES), [0]
    while (start := _next_start(text, starts[-1] + least)) < len(text) - least // 4:
        starts.append(start)
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def sentences(text: str, start: int, end: int) -> list[Span]:
    """The sentences that start from `start` up to `end`."""
    found, start = [], _next_start(text, start - 2) if start > 2 else 0
    while start < min(end, len(text)):
        found.append((start, following := _next_start(text, start)))
        start = following
    return found


def _next_start(text: str, earliest: int) -> int:
    latest = earliest + LONGEST_SENTENCE
    if found := re.compile(_BREAK).search(text, earliest, latest):
        return found.end()
    # A run without a sentence's end, such as a log or a table, is cut at a space.
    return len(text) if latest >= len(text) else text.rfind(" ", earliest, latest) + 1 or latest
