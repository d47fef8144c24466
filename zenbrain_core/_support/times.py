"""Instants: whole microseconds since 1970 in UTC, which compare and store exactly everywhere."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache

from zenbrain_core.errors import InvalidInputError

MINUTE = 60_000_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
# A margin inside what datetime can hold, so that any instant converts to any zone.
EARLIEST = (datetime(1, 1, 3, tzinfo=UTC) - _EPOCH) // _MICROSECOND
LATEST = (datetime(9999, 12, 29, tzinfo=UTC) - _EPOCH) // _MICROSECOND


def instant(moment: object, name: str = "the time") -> int:
    """The instant of a caller's datetime, which must say what zone it is in."""
    if not isinstance(moment, datetime):
        raise InvalidInputError(f"{name} must be a datetime, not {type(moment).__name__}")
    if moment.utcoffset() is None:
        raise InvalidInputError(f"{name} has no time zone: give it one, as in tzinfo=datetime.UTC")
    at = (moment - _EPOCH) // _MICROSECOND
    if not EARLIEST <= at <= LATEST:
        raise InvalidInputError(f"{name} is out of range: {moment.isoformat()}")
    return at


@lru_cache(maxsize=8)  # the memories of one batch share a time
def _utc(at: int) -> datetime:
    return _EPOCH + timedelta(microseconds=min(max(at, EARLIEST), LATEST))


def moment(at: int, zone: tzinfo = UTC) -> datetime:
    return _utc(at) if zone is UTC else _utc(at).astimezone(zone)


def days_between(earlier: int, later: int) -> float:
    """Never negative, so a clock that steps back does no harm."""
    return max(0, later - earlier) / DAY


def after(at: int, days: float) -> int:
    return min(LATEST, at + round(min(days, 4e6) * DAY))


def local_instant(day: date, zone: tzinfo, hour: int = 0) -> int:
    """The instant at which the wall clock in `zone` has run `hour` hours from a day's start."""
    try:
        wall = datetime.combine(day, time(), zone) + timedelta(hours=hour)
    except OverflowError:
        return LATEST
    return (wall - _EPOCH) // _MICROSECOND
