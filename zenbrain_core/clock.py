"""Time is an input. This is the one module that reads the system clock."""

from datetime import UTC, datetime, timedelta
from typing import Protocol

from zenbrain_core._support import times
from zenbrain_core.errors import InvalidInputError


class Clock(Protocol):
    def now(self) -> datetime:
        """The current time, with a time zone."""


class SystemClock:
    def now(self) -> datetime:
        return datetime.now(UTC)


class SimulatedClock:
    """A clock that stands still until it is moved."""

    def __init__(self, start: datetime) -> None:
        self.set(start)

    def now(self) -> datetime:
        return self._now

    def set(self, moment: datetime) -> None:
        """Jump to a time, earlier or later."""
        self._now = times.moment(times.instant(moment, "the clock's time"))

    def advance(self, **duration: float) -> datetime:
        """Move by `timedelta`'s keywords, such as `days=7`, and return the new time."""
        try:
            later = self._now + timedelta(**duration)
        except (TypeError, ValueError, OverflowError) as error:
            raise InvalidInputError(f"can't advance the clock by {duration}: {error}") from error
        self.set(later)
        return self._now
