"""Times as people type them, in their own time zone."""

import re
import time
from datetime import UTC, date, datetime, timedelta, tzinfo

from zenbrain_core._support import inputs, times
from zenbrain_core.clock import SystemClock
from zenbrain_core.errors import InvalidInputError

_FORMS = "write it like 2026-03-01, 2026-03-01T14:30, yesterday or '3 days ago'"
_TICK = timedelta(microseconds=1)


class _SystemZone(tzinfo):
    """The operating system's zone with its summer time. It spares the import of zoneinfo."""

    def utcoffset(self, moment: datetime | None) -> timedelta:
        if moment is not None:
            wall = moment.replace(tzinfo=None)
            try:
                return timedelta(
                    seconds=round(wall.replace(tzinfo=UTC).timestamp() - wall.timestamp())
                )
            except (OverflowError, OSError, ValueError):  # beyond the years that the system knows
                pass
        return timedelta(seconds=-time.timezone)

    def fromutc(self, moment: datetime) -> datetime:
        seconds = moment.replace(tzinfo=UTC, microsecond=0).timestamp()
        try:
            wall = datetime.fromtimestamp(seconds)  # noqa: DTZ006
        except (OverflowError, OSError, ValueError):
            return moment + self.utcoffset(None)
        return wall.replace(tzinfo=self, microsecond=moment.microsecond)

    def dst(self, moment: datetime | None) -> None:
        return None

    def tzname(self, moment: datetime | None) -> str:
        return "local time"


def zone(name: str | None = None) -> tzinfo:
    """The zone with this name, or else the system's, which TZ can set."""
    if name is not None:
        return inputs.zone(name)
    return UTC if time.tzname == ("UTC", "UTC") and not time.timezone else _SystemZone()


def first(text: str | None, zone: tzinfo, name: str = "the time") -> datetime | None:
    """The start of the period that the text names. `name` is for the error."""
    return None if text is None else period(text, zone, name)[0]


def last(text: str | None, zone: tzinfo, name: str = "the time") -> datetime | None:
    """Its last instant, so that "until 1 May 2026" takes in that day."""
    return None if text is None else period(text, zone, name)[1]


def happened(text: str | None, zone: tzinfo, name: str = "the time") -> datetime | None:
    """Its start, or now if it is still going on: "today" doesn't predate this morning's news."""
    if text is None:
        return None
    start, end = period(text, zone, name)
    return now if start <= (now := SystemClock().now()) <= end else start


def period(
    text: str, zone: tzinfo, name: str = "the time", now: datetime | None = None
) -> tuple[datetime, datetime]:
    """The first and last instants of a year, month, day or moment. Nothing is guessed."""
    now = SystemClock().now() if now is None else now
    try:
        start, end = _period(" ".join(text.split()), zone, now.astimezone(zone))
        return start.astimezone(UTC), end.astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise InvalidInputError(f"{name} {text!r:.60} can't be read: {error}") from error


def _period(text: str, zone: tzinfo, now: datetime) -> tuple[datetime, datetime]:
    if text.lower() in ("now", "jetzt"):
        return now, now
    if span := re.fullmatch(r"(?i)(in )?(\d+|an?) ?(second|minute|min|hour|h)s?( ago)?", text):
        if bool(span[1]) == bool(span[4]):
            raise ValueError("say either 'in' or 'ago'")
        seconds = {"s": 1, "m": 60, "h": 3600}[span[3][0].lower()]
        seconds *= int(span[2]) if span[2].isdigit() else 1
        moment = now.astimezone(UTC) + timedelta(seconds=seconds if span[1] else -seconds)
        return moment, moment
    if re.match(r"(?i)\d{4}-?\d\d-?\d\d[T ]\d", text):
        return _moment(datetime.fromisoformat(text.upper()), zone)
    if clock := re.fullmatch(r"(.+?),? (?:at |um )?(\d\d?):(\d\d)", text):
        day, last_day, _ = _days(clock[1], now.date())
        if day != last_day:
            raise ValueError("a time of day needs a single day")
        return _moment(datetime.fromisoformat(f"{day}T{clock[2]:0>2}:{clock[3]}"), zone)
    day, last_day, hours = _days(text, now.date())
    start = times.local_instant(day, zone, hours[0] if hours else 0)
    end = times.local_instant(day if hours else last_day, zone, hours[1] if hours else 24)
    return times.moment(start), times.moment(end) - _TICK


def _moment(moment: datetime, zone: tzinfo) -> tuple[datetime, datetime]:
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=zone)
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise ValueError("the clocks changed then, so add an offset such as +01:00")
    return moment, moment


def _days(text: str, today: date) -> tuple[date, date, tuple[int, int] | None]:
    if iso := re.fullmatch(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", text):
        year, month = int(iso[1]), int(iso[2] or 12)
        start = date(year, int(iso[2] or 1), int(iso[3] or 1))
        following = date(year + month // 12, month % 12 + 1, 1)
        return start, start if iso[3] else following - timedelta(days=1), None
    from zenbrain_core.text.dates import find_dates

    mentions = find_dates(text, today)
    if len(mentions) != 1 or text[: mentions[0].start] + text[mentions[0].end :] not in (
        "",
        "the ",
    ):
        raise ValueError(_FORMS)
    [one] = mentions
    is_open = one.first == date.min or one.last == date.max
    if one.vague or is_open or re.search(r"(?i)\b(few|couple|several|some|paar|einig\w+)\b", text):
        raise ValueError(f"it is no definite time; {_FORMS}")
    if not one.has_year:
        raise ValueError("it needs a year")
    if one.first != one.last and re.search(
        r"(?i) ago$|^(vor|in) \w+ (week|woche|mon|year|jahr)", text
    ):
        # In a question "two weeks ago" has slack on both sides. As a bound it is one day.
        if (one.last - one.first).days >= 364:
            day = date(one.first.year, today.month, 1) + timedelta(days=today.day - 1)
        else:
            day = one.first + (one.last - one.first) // 2
        return day, day, None
    return one.first, one.last, one.hours
