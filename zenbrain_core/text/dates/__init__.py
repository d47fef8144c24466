"""Dates in English and German text: "7 May 2023", "last Friday", "vor drei Tagen".

Where usage varies, these readings are taken:

- Weeks run from Monday to Sunday. Seasons are northern and three whole months long; "winter 2023"
  starts in December 2023.
- "Last Friday" and "next Friday" are the nearest ones other than today.
- "The past 3 days" runs from 3 days ago to today.
- "Two weeks ago" has 3 days of slack on each side and "two months ago" 15; "two years ago" is a
  calendar year.
- "The week before 7 May" is the seven days before it.
"""

from datetime import date, datetime

from zenbrain_core._support.frozen import frozen
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.text.dates._scanner import scan
from zenbrain_core.text.dates._vocabulary import may_hold_a_date

__all__ = ["DateMention", "find_dates"]


@frozen
class DateMention:
    """The days from `first` to `last`, inclusive, that `text[start:end]` names.

    The open side of "before X" or "after X" is `date.min` or `date.max`.
    """

    first: date
    last: date
    start: int
    end: int
    relative: bool = False
    """Counted from today, like "yesterday"; not "7 May 2023" or "in June"."""
    has_year: bool = True
    """False if the year is a guess: the latest that has begun, or the next in a future clause."""
    hours: tuple[int, int] | None = None
    """Local hours [from, to) after the midnight that starts `first`; `to` may pass 24."""
    vague: bool = False
    """The phrase gives no period ("recently"), and the last two weeks stand in for one."""


def find_dates(text: str, today: date) -> list[DateMention]:
    """The dates in `text`, which was said on the local date `today`, in order and not overlapping.

    >>> [mention] = find_dates("We met last Friday evening.", date(2024, 3, 13))
    >>> mention.first, mention.hours
    (datetime.date(2024, 3, 8), (17, 24))
    """
    if not isinstance(text, str):
        raise InvalidInputError(f"text must be a string, not {type(text).__name__}")
    if not isinstance(today, date) or isinstance(today, datetime):
        raise InvalidInputError(f"today must be a date, not {type(today).__name__}")
    if not may_hold_a_date(text):
        return []
    return [
        DateMention(s.first, s.last, start, end, s.relative, s.has_year, s.hours, s.vague)
        for start, end, s in scan(text, today)
    ]
