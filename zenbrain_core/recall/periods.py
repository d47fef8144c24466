"""The dates in a query as sets: memories made then, that speak of then, or made soon after."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.storage import facets
from zenbrain_core.text.dates import DateMention

TOLD_WITHIN = 7 * times.DAY  # people tell of an event in the days after it
_LOOSEST = 31  # days by which a memory's date may be wider than the query's
_MOST_DATES = 8
_OTHER_YEARS = (1, -1, -2, -3)  # tried for a date that names none


class Period(NamedTuple):
    inside: int
    near: int


def find(op: Operation, mentions: Sequence[DateMention], allowed: int) -> Period:
    inside = near = 0
    for mention in mentions[:_MOST_DATES]:
        start, end = _instants(op, mention.first, mention.last, mention.hours)
        then = op.memories.made_between(start, end) | _speaking_of(op, mention.first, mention.last)
        if mention.vague:
            near |= then
            continue
        inside |= then
        if not mention.relative:
            near |= op.memories.made_between(end, end + TOLD_WITHIN)
        for first, last in _in_other_years(mention):
            near |= op.memories.made_between(*_instants(op, first, last, mention.hours))
            near |= _speaking_of(op, first, last)
    return Period(inside & allowed, near & allowed & ~inside)


def last_instant(op: Operation, mentions: Sequence[DateMention]) -> int | None:
    """Where the dates end, if that is in the past."""
    ends = [_instants(op, one.first, one.last, one.hours)[1] - 1 for one in mentions]
    return max(ends) if ends and max(ends) < op.now else None


def _instants(
    op: Operation, first: date, last: date, hours: tuple[int, int] | None
) -> tuple[int, int]:
    start, end = hours or (0, 24)
    last = first if hours else last
    return times.local_instant(first, op.zone, start), times.local_instant(last, op.zone, end)


def _speaking_of(op: Operation, first: date, last: date) -> int:
    start, end = first.toordinal(), last.toordinal()
    lowest, highest = (facets.about(f"{day:07}") for day in (max(0, start - _LOOSEST), end + 1))
    overlapping = []
    for term in op.index.terms_between(lowest, highest):
        its_start, its_end = map(int, term.removeprefix(facets.about("")).split("-"))
        if its_end >= start and its_end - its_start <= end - start + _LOOSEST:
            overlapping.append(term)
    return op.index.read_any(overlapping)


def _in_other_years(mention: DateMention) -> Iterator[tuple[date, date]]:
    if mention.has_year or mention.first.year < 5 or mention.last.year > 9990:
        return
    for shift in _OTHER_YEARS:
        yield _shifted(mention.first, shift), _shifted(mention.last, shift)


def _shifted(day: date, years: int) -> date:
    is_leap_day = (day.month, day.day) == (2, 29)
    return day.replace(year=day.year + years, day=28 if is_leap_day else day.day)
