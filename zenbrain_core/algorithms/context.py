"""Encoding specificity: recall is easier in the setting of learning (Tulving and Thomson, 1973)."""

from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import within


@frozen
class ContextParameters:
    time_of_day: float = 0.4
    weekday: float = 0.2
    task: float = 0.4
    max_boost: float = 0.3

    def __post_init__(self) -> None:
        shares = sum(within(name, getattr(self, name), 0, 1) for name in Setting._fields)
        within("time_of_day + weekday + task", round(shares, 9), 0, 1)
        within("max_boost", self.max_boost, 0, 1)


class Setting(NamedTuple):
    time_of_day: float  # the local hour, from 0 to 24
    weekday: int  # 0 is Monday
    task: str | None = None


DEFAULT = ContextParameters()


def similarity(one: Setting, other: Setting, parameters: ContextParameters = DEFAULT) -> float:
    """In [0, 1]. Hours are alike until six apart; two workdays or weekend days are half alike."""
    apart = abs(within("hour", one.time_of_day, 0, 24) - within("hour", other.time_of_day, 0, 24))
    hours = max(0.0, 1 - min(apart, 24 - apart) / 6)
    days = ((one.weekday == other.weekday) + ((one.weekday < 5) == (other.weekday < 5))) / 2
    tasks = one.task is not None and one.task == other.task
    total = parameters.time_of_day * hours + parameters.weekday * days + parameters.task * tasks
    return min(1.0, total)


def boost(one: Setting, other: Setting, parameters: ContextParameters = DEFAULT) -> float:
    return 1 + parameters.max_boost * similarity(one, other, parameters)
