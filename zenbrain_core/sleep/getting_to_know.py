"""Sleep reads the user's turns that no call has: imported ones, and those of an older store."""

from collections.abc import Iterator

from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Action, Change
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage import bitmaps
from zenbrain_core.truth import extraction, profile

_MOST_TURNS = 2_000  # a night, so that a long history is read in steps
_PROGRESS = "profiled"  # the first memory that no sleep has read


def read_turns(op: Operation, night: Night) -> Iterator[Change]:
    """Also those since released from quarantine, or whose fact went with another of its turns."""
    turns, first = profile.users_turns(op), op.state.get(_PROGRESS, 0)
    unread = bitmaps.members(turns >> first << first)[::-1][:_MOST_TURNS]
    if unread:
        op.state.set(_PROGRESS, unread[-1] + 1)
    again = [seq for seq in bitmaps.members(turns & bitmaps.of(night.fresh)) if seq < first]
    for turn in op.memories.each(sorted(again[:_MOST_TURNS] + unread)):
        for fact in profile.learn_from(op, turn):
            reason = "the user said it of themselves"
            yield Change(Action.CONSOLIDATED, (fact.id, turn.id), "sources", 0, 1, reason)


def extract_facts(op: Operation, night: Night) -> list[Change]:
    return extraction.extract(op, night.ask)
