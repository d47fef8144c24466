"""Pages of a list. A cursor is a place in its order, so it holds whatever is added or forgotten."""

import heapq
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from zenbrain_core._support import times
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.engine import views
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Memory
from zenbrain_core.verbs import arguments

Item = TypeVar("Item")
Place = tuple[int, str]

_PER_STORE = 1 << 32  # numbers, so that one number tells a memory's store and its place there


def page(
    items: Iterable[Item], place: Callable[[Item], Place], limit: int, cursor: str | None
) -> tuple[list[Item], str | None]:
    """The items that follow the cursor, and the next cursor if more follow those."""
    if cursor:
        last = _place_of(cursor)
        items = (item for item in items if place(item) > last)
    found = heapq.nsmallest(limit + 1, items, key=place)
    return found[:limit], "{:d}:{}".format(*place(found[limit - 1])) if found[limit:] else None


def newest_first(memory: Memory) -> Place:
    return -times.instant(memory.created_at), memory.id


def newest_memories(
    brains: Sequence[MemoryCoordinator], limit: int, cursor: str | None, *filters: Any
) -> tuple[list[Memory], str | None]:
    """A page for which no other row is read. Of one time, the last stored comes first."""
    age, rank = _place_of(cursor) if cursor else (-times.LATEST - 1, "0")
    at = max(times.EARLIEST - 1, min(-age, times.LATEST + 1))
    passed = int(rank.replace("-", "0")[:12], 16)
    found: list[tuple[Place, Memory]] = []
    for number, brain in enumerate(brains, 1):
        top = number * _PER_STORE
        with brain.engine.reading() as op:
            members = arguments.listed(op, *filters)
            for one in op.memories.newest(members, (at, top - passed), limit + 1):
                found.append(((-one.created_at, f"{top - one.seq:012x}"), views.memory(one)))
    shown, following = page(found, lambda pair: pair[0], limit, None)
    return [memory for _, memory in shown], following


def _place_of(cursor: str) -> Place:
    if not (parts := re.fullmatch(r"(-?[0-9]{1,20}):([0-9a-f-]+)", cursor)):
        raise InvalidInputError("cursor must be a reply's next_cursor; leave it out to start")
    return int(parts[1]), parts[2]
