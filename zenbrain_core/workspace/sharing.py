"""Copies a memory from one store into another, where it stands alone."""

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Kind, Receipt
from zenbrain_core.strength import lifecycle
from zenbrain_core.writing import editing, receipts, storing
from zenbrain_core.writing.draft import Draft, redraft


def draft_of(brain: MemoryCoordinator, memory_id: str) -> Draft:
    """As for `share`, the copy has its origin's time, so that it can't pass for news."""
    with brain.engine.reading() as op:
        record = op.record(memory_id)
    lifecycle.require_current(record, "shared")
    label = record.label if record.kind == Kind.CORE else None
    return redraft(record)._replace(pinned=bool(record.pinned), label=label, once=True)


def take_in(brain: MemoryCoordinator, draft: Draft) -> Receipt:
    store = storing.store_one if draft.label is None else editing.store_labelled
    return receipts.of_write(brain.engine, lambda op: [store(op, draft)])[0]
