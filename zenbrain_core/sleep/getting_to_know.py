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
    yield from read_turns_again(op, night)
    first = op.state.get(_PROGRESS, 0)
    unread = bitmaps.members(profile.users_turns(op) >> first << first)[::-1][:_MOST_TURNS]
    if unread:
        op.state.set(_PROGRESS, unread[-1] + 1)
    yield from _read(op, unread)


def read_turns_again(op: Operation, night: Night) -> Iterator[Change]:
    """Those since released from quarantine, or whose fact went with another of its turns."""
    fresh, first = profile.users_turns(op) & bitmaps.of(night.fresh), op.state.get(_PROGRESS, 0)
    return _read(op, sorted([seq for seq in bitmaps.members(fresh) if seq < first][:_MOST_TURNS]))


def _read(op: Operation, seqs: list[int]) -> Iterator[Change]:
    for turn in op.memories.each(seqs):
        for fact in profile.learn_from(op, turn):
            reason = "the user said it of themselves"
            yield Change(Action.CONSOLIDATED, (fact.id, turn.id), "sources", 0, 1, reason)


def extract_facts(op: Operation, night: Night) -> list[Change]:
    return extraction.extract(op, night.ask)
