"""What a shared server allows each caller."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

BODY_SECONDS = 30
LOGIN_SECONDS = 20
FAILURES_A_MINUTE = 30
REQUESTS_AT_ONCE = 64


class Limits(NamedTuple):
    """Those that the command line sets."""

    body_bytes: int = 4 * 2**20
    requests_a_minute: int = 3_000
    open_tenants: int = 128


class Rate:
    """A bucket for each key, which holds a minute's allowance and refills evenly.

    Beyond `most_keys`, the longest unused is dropped, and so starts full again.
    """

    def __init__(
        self, a_minute: int, most_keys: int = 10_000, now: Callable[[], float] = time.monotonic
    ) -> None:
        self.a_minute, self._most_keys, self._now = a_minute, most_keys, now
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def is_spent(self, key: Hashable) -> bool:
        return self._left(key, self._now()) < 1

    def take(self, key: Hashable) -> int:
        """0 if one more is allowed, and otherwise the seconds until it is."""
        left = self._left(key, now := self._now())
        self._buckets[key] = (left - 1 if left >= 1 else left), now
        self._buckets.move_to_end(key)
        if len(self._buckets) > self._most_keys:
            self._buckets.popitem(last=False)
        return 0 if left >= 1 else math.ceil((1 - left) * 60 / self.a_minute)

    def _left(self, key: Hashable, now: float) -> float:
        left, then = self._buckets.get(key, (self.a_minute, now))
        return min(self.a_minute, left + (now - then) * self.a_minute / 60)
