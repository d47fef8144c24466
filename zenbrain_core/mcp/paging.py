"""Pages of a list. A cursor is a place in its order, so it holds whatever is added or forgotten."""

import heapq
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from zenbrain_core._support import times
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Memory

Item = TypeVar("Item")
Place = tuple[int, str]


def page(
    items: Iterable[Item], place: Callable[[Item], Place], limit: int, cursor: str | None
) -> tuple[list[Item], str | None]:
    """The items that follow the cursor, and the next cursor if more follow those."""
    if cursor:
        if not (parts := re.fullmatch(r"(-?[0-9]{1,20}):([0-9a-f-]+)", cursor)):
            raise InvalidInputError("cursor must be a reply's next_cursor; leave it out to start")
        last = int(parts[1]), parts[2]
        items = (item for item in items if place(item) > last)
    found = heapq.nsmallest(limit + 1, items, key=place)
    return found[:limit], "{:d}:{}".format(*place(found[limit - 1])) if found[limit:] else None


def newest_first(memory: Memory) -> Place:
    return -times.instant(memory.created_at), memory.id
