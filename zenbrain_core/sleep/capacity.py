"""The one phase that destroys: it holds a namespace to the capacity that its user set."""

from collections.abc import Iterator

from zenbrain_core._support import times
from zenbrain_core.algorithms import ib_budget, similarity
from zenbrain_core.content import entries
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Action, Change, Kind, Status
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing
from zenbrain_core.text import analyser
from zenbrain_core.writing import erasing

# What no longer holds goes before what has faded, and that before anything in use.
_ORDER = (Status.QUARANTINED, Status.SUPERSEDED, Status.DORMANT, Status.ACTIVE)

_WEIGHED = 4


def evict(op: Operation, night: Night) -> Iterator[Change]:
    assert op.config.capacity is not None
    excess = op.everything().bit_count() - op.config.capacity
    is_cut, excess = excess > night.room, min(excess, night.room)
    kept = op.index.read_any([facets.PINNED, facets.kind(Kind.CORE)]) & op.current()
    for status in _ORDER:
        if excess <= 0:
            return
        # Only the likeliest are weighed, so that the cost follows the excess and not the store.
        weighed = _WEIGHED * excess + 100
        if status is Status.ACTIVE:
            seqs = op.memories.soonest_to_fade(weighed)
        else:
            seqs = bitmaps.members(op.everything(status=status) & ~kept)[-weighed:]
        records = op.memories.each(seqs)
        items = [_item(op, record) for record in records]
        if op.config.ib_budget:
            doomed = ib_budget.first_to_go(items, excess, op.config.budget_parameters)
        else:
            doomed = sorted(items, key=lambda item: (-item.idle_days, item.key))[:excess]
        seqs = [item.key for item in doomed]
        for record in op.memories.each(seqs):
            yield Change(
                Action.EVICTED, (record.id,), "status", record.status, None, "over capacity"
            )
        erasing.destroy(op, seqs)
        excess -= len(seqs)
        night.is_unfinished = is_cut and not excess


def expire(op: Operation) -> list[Change]:
    """Delete the entries whose time to live has ended."""
    expired = op.entries.expired_by(op.now)
    changes = [
        Change(Action.EVICTED, (record.id,), "status", record.status, None, "its entry expired")
        for record in op.memories.each([one.seq for one in expired if one.seq is not None])
    ]
    entries.remove(op, expired)
    return changes


def _item(op: Operation, record: Record) -> ib_budget.Item:
    terms = record.terms.split()
    return ib_budget.Item(
        key=record.seq,
        length=len(record.text),
        entities=len({term for term in terms if term[0] == analyser.NAME_MARK}),
        # A unit vector's variance is all but fixed by its size, so the spread of words stands in.
        vector_variance=min(1.0, len(set(terms)) / similarity.DIMENSIONS),
        recalls=record.uses + record.good,
        confidence=min(
            1.0,
            record.belief * ageing.retention(record, op.config, op.now) * (0.5 + record.importance),
        ),
        idle_days=times.days_between(record.used_at or record.created_at, op.now),
        scope=record.scope,
    )
