"""A clock that leapt ahead and came back has left times in the future, where nothing ages.

Only a return from a leap counts. A clock that merely goes back may be the wrong one, and to follow
it would age the whole store.
"""

from zenbrain_core._support.times import DAY, EARLIEST
from zenbrain_core.storage.protocol import Sql, Table
from zenbrain_core.storage.state import StateRows

LEAP_DAYS = 30
_LAST, _BEFORE_LEAP = "clock_day", "clock_day_before_leap"  # of writes
_AGEING_FROM = (  # each table's time, and the deadline that was worked out from it
    ("memories", "reviewed_at", "fades_at"),
    ("memories", "used_at", None),
    ("links", "changed_at", "weak_at"),
    ("links", "used_at", None),
    ("focus", "focused_at", None),
)


class ClockLeaps(Table):
    def __init__(self, sql: Sql, namespace: str, state: StateRows) -> None:
        super().__init__(sql, namespace)
        self._state = state

    def has_returned(self, now: int) -> bool:
        today, before = (now - EARLIEST) // DAY, self._state.get(_BEFORE_LEAP, 0)
        last = self._state.get(_LAST, 0)
        return 0 < before <= today < (before + last) // 2 and last - today >= LEAP_DAYS

    def follow(self, now: int) -> None:
        """Note a writer's time. After a return, what lies ahead starts to age from now."""
        today, last = (now - EARLIEST) // DAY, self._state.get(_LAST, 0)
        if self.has_returned(now):
            for table, time, deadline in _AGEING_FROM:
                moved = f", {deadline} = {deadline} - ({time} - ?)" if deadline else ""
                self._sql.run(
                    f"UPDATE {table} SET {time} = ?{moved} WHERE namespace = ? AND {time} > ?",
                    (*[now] * (1 + bool(deadline)), self._namespace, now),
                )
            self._state.delete([_BEFORE_LEAP])
            self._state.set(_LAST, today)
        elif today > last:
            self._state.set(_LAST, today)
            if last and today - last >= LEAP_DAYS:
                self._state.set(_BEFORE_LEAP, last)
