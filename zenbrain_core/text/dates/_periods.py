"""Calendar arithmetic. A date that doesn't exist raises ValueError or OverflowError."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

Days = tuple[date, date]

DAY = timedelta(days=1)
_DAYS_IN = {"day": 1, "week": 7, "weekend": 7, "fortnight": 14}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12, "decade": 120}


class Span(NamedTuple):
    """Definite days. A `weak` one is a date only after a cue: "2022" in "in 2022"."""

    first: date
    last: date
    kind: str
    relative: bool = False
    has_year: bool = True
    hours: tuple[int, int] | None = None
    vague: bool = False
    weak: bool = False


class Cycle(NamedTuple):
    """Days that come round every year ("7 May") or, if `weekly`, every week ("Friday")."""

    occurrence: Callable[[int], Days]  # from a year, or from a `week_number`
    kind: str
    weak: bool = False
    weekly: bool = False
    hours: tuple[int, int] | None = None

    def latest(self, day: date) -> Span:
        """The last occurrence that begins on or before `day`."""
        return self._search(day, -1)

    def earliest(self, day: date) -> Span:
        """The first occurrence that ends on or after `day`."""
        return self._search(day, 1)

    def shifted(self, today: date, shift: int) -> Span:
        """The nth occurrence wholly after today, or wholly before it if `shift` is negative."""
        first = last = today
        for _ in range(abs(shift)):
            if shift < 0:
                span = self.latest(first - DAY)
                span = span if span.last < first else self.latest(span.first - DAY)
            else:
                span = self.earliest(last + DAY)
                span = span if span.first > last else self.earliest(span.last + DAY)
            first, last = span.first, span.last
        return self.fixed((first, last), relative=True)

    def fixed(self, days: Days, *, relative: bool, has_year: bool = True) -> Span:
        kind = "day" if self.kind == "weekday" else self.kind
        return Span(*days, kind, relative, has_year, self.hours)

    def _search(self, day: date, step: int) -> Span:
        # Looking ahead starts a year back, for a winter; 29 February can be eight years away.
        start = week_number(day) if self.weekly else day.year - (step > 0)
        for index in range(start, start + 10 * step, step):
            try:
                days = self.occurrence(index)
            except ValueError:
                continue
            if days[0] <= day if step < 0 else days[1] >= day:
                return self.fixed(days, relative=self.weekly, has_year=self.weekly)
        raise ValueError("no such date")


def week_number(day: date) -> int:
    """Weeks since 1 January of the year 1, a Monday."""
    return (day.toordinal() - 1) // 7


def weekdays(week: int, first: int, last: int) -> Days:
    return date.fromordinal(7 * week + first + 1), date.fromordinal(7 * week + last + 1)


def months(year: int, month: int, count: int = 1) -> Days:
    """`count` whole months. A month outside 1 to 12 runs over into another year."""
    first_year, first = divmod(12 * year + month - 1, 12)
    last_year, last = divmod(12 * year + month + count - 2, 12)
    end = date(last_year, 12, 31) if last == 11 else date(last_year, last + 2, 1) - DAY
    return date(first_year, first + 1, 1), end


def month_cycle(month: int) -> Cycle:
    return Cycle(lambda year: months(year, month), "month", weak=True)


def season_cycle(season: int) -> Cycle:
    return Cycle(lambda year: months(year, 3 + 3 * season, 3), "season", weak=True)


def weekday_cycle(weekday: int) -> Cycle:
    return Cycle(lambda week: weekdays(week, weekday, weekday), "weekday", weak=True, weekly=True)


WEEKEND = Cycle(lambda week: weekdays(week, 5, 6), "weekend", weak=True, weekly=True)


def add(day: date, amount: float, unit: str) -> date:
    """`day` moved by `amount` units; a month after 31 January is the end of February."""
    if unit in _DAYS_IN:
        return day + timedelta(days=round(amount * _DAYS_IN[unit]))
    whole, rest = divmod(amount * _MONTHS_IN[unit], 1)
    last = months(day.year, day.month + int(whole))[1]
    return last.replace(day=min(day.day, last.day)) + timedelta(days=round(30 * rest))


def period(day: date, unit: str, shift: int = 0) -> Days:
    """The calendar period `shift` units from the one that holds `day`."""
    if unit == "day":
        return day + shift * DAY, day + shift * DAY
    if unit in ("week", "weekend"):
        return weekdays(week_number(day) + shift, 0 if unit == "week" else 5, 6)
    size = _MONTHS_IN[unit]
    return months(0, ((12 * day.year + day.month - 1) // size + shift) * size + 1, size)


def around(day: date, amount: float, unit: str) -> Days:
    """The days that "`amount` units from `day`" may mean: the larger the unit, the looser."""
    centre = add(day, amount, unit)
    if unit == "weekend" or (unit in ("quarter", "year") and amount % 1 == 0):
        return period(centre, unit)
    slack = {"day": 0, "week": 3, "fortnight": 3, "month": 15, "decade": 730}.get(unit, 90) * DAY
    return centre - slack, centre + slack


def part(days: Days, index: int, parts: int) -> Days:
    """One of `parts` equal shares of `days`, in whole months where they divide evenly."""
    first, last = days
    count = 12 * (last.year - first.year) + last.month - first.month + 1
    if first.day == 1 and count % parts == 0:
        return months(first.year, first.month + index * count // parts, count // parts)
    length = (last - first).days + 1
    size = max(1, 30 // parts if 28 <= length <= 31 else length // parts)
    start = min(first + index * size * DAY, last)
    return start, last if index == parts - 1 else min(start + (size - 1) * DAY, last)
