"""A meeting's title and date, from the lines above its first turn or from its file's name."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.text.dates import find_dates
from zenbrain_core.text.meetings.cues import named
from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.words import word_set

_LINES, _WIDTH = 40, 300  # of a header, that are read
_DATE_FIELDS = word_set("date datum when wann start recorded day time termin")
_TITLE_FIELDS = word_set("title titel subject betreff meeting topic thema besprechung")
_OTHER_FIELDS = word_set("""
    attendees participants present absent apologies duration location language kind agenda room
    teilnehmer teilnehmende anwesend ort raum dauer uhrzeit zeit host speakers end link
""")
_NUMERIC = r"(?<![\d/.-])(\d\d?)([/-])(\d\d?)\2(\d{4}|\d\d)(?![\d/])"
_YEAR_FIRST = (
    r"(?<!\d)((?:19|20)\d\d)([-_. ]?)(0[1-9]|1[0-2])\2([0-3]\d)(?:[-_T]?(\d{6}|\d{4}))?(?!\d)"
)
_TIME = r"(?i)(?<![\d:.+])([01]?\d|2[0-3])(?::([0-5]\d)(?::\d\d)?|(?= ?(?:[ap]m|uhr)\b)) ?([ap]m)?"


class Day(NamedTuple):
    day: date
    since_midnight: timedelta | None = None


def find_title(header: list[str]) -> str | None:
    lines = _plain(header)
    fields = [field for line in lines if (field := named(line))]
    titles = [value for name, value in fields if name.lower() in _TITLE_FIELDS]
    free = [
        line
        for line in lines
        if (named(line) or ("",))[0].lower() not in _DATE_FIELDS | _OTHER_FIELDS
        if not pattern(r"X-TIMESTAMP|\w+:\S|[-*•] ").match(line) and not _is_only_a_date(line)
    ]
    return next(filter(None, [*titles, *free[:1]]), None)


def count_unused(header: list[str]) -> int:
    """The lines that are neither the title, nor a date, nor a field such as "Attendees"."""
    fields = _DATE_FIELDS | _TITLE_FIELDS | _OTHER_FIELDS
    title = find_title(header)
    return len(header[_LINES:]) + sum(
        line != title and (named(line) or ("",))[0].lower() not in fields
        for line in _plain(header)
        if not (_is_only_a_date(line) or line.startswith("X-TIMESTAMP"))
    )


def find_day(header: list[str], today: date, order: str | None) -> Day | None:
    """A field called "Date" counts before a date in the title."""
    lines = _plain(header)
    fields = [line for line in lines if (named(line) or ("",))[0].lower() in _DATE_FIELDS]
    clocks = [line for line in lines if pattern(r"(?i)(?:time|uhrzeit|zeit|start):").match(line)]
    others = [line for line in lines if not pattern(r"(?i)next|nächst|due|deadline").match(line)]
    for line in [*fields, *others]:
        if found := _day_in(line, today, order, needs_year=line not in fields):
            times = filter(None, map(_time_in, [line, *clocks]))
            return Day(found.day, found.since_midnight or next(times, None))
    return None


def day_in_name(name: str, today: date, order: str | None) -> Day | None:
    return _day_in(name, today, order) or _day_in(name.replace("_", " "), today, order)


def with_plain_dates(text: str, order: str | None) -> str:
    """With each 03/04/2025 as 2025-04-03. One that can be read both ways needs the order."""

    def plain(found: re.Match[str]) -> str:
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if order is None and first != second and 0 < first <= 12 and 0 < second <= 12:
            raise InvalidInputError(
                f"the date {found[0]} is ambiguous: give --date-order dmy or mdy (date_order)"
            )
        is_month_first = second > 12 or (order == "mdy" and first <= 12)
        day, month = (second, first) if is_month_first else (first, second)
        return f"{year + 2000 * (year < 100)}-{month:02}-{day:02}"

    return pattern(_NUMERIC).sub(plain, text)


def _plain(header: list[str]) -> list[str]:
    return [line[:_WIDTH].replace("**", "").strip("# \t") for line in header[:_LINES]]


def _is_only_a_date(line: str) -> bool:
    for mention in reversed(find_dates(line, date(2000, 1, 1))):
        line = line[: mention.start] + line[mention.end :]
    return not pattern(r"(?i)\b(?!uhr|utc|gmt|ces?t)[^\W\d]{3}|[^\x00-\u2fff]").search(line)


def _day_in(text: str, today: date, order: str | None, *, needs_year: bool = True) -> Day | None:
    if found := pattern(_YEAR_FIRST).search(text):
        with suppress(ValueError):
            clock = _time_in(f"{found[5][:2]}:{found[5][2:4]}") if found[5] else None
            return Day(date(int(found[1]), int(found[3]), int(found[4])), clock)
    for mention in find_dates(with_plain_dates(text, order), today):
        is_day = mention.first == mention.last and not mention.relative
        if is_day and (mention.has_year or not needs_year):
            return Day(mention.first)
    return None


def _time_in(text: str) -> timedelta | None:
    if not (found := pattern(_TIME).search(text)):
        return None
    hours = int(found[1]) % 12 + 12 * (found[3].lower() == "pm") if found[3] else int(found[1])
    return timedelta(hours=hours, minutes=int(found[2] or 0))
