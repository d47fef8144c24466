"""Copies a memory into another scope."""

from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import core
from zenbrain_core.storage.records import Record, RelationRecord
from zenbrain_core.strength import lifecycle
from zenbrain_core.truth import beliefs
from zenbrain_core.writing import analysing, creating
from zenbrain_core.writing.draft import redraft


def copy(op: Operation, record: Record, scope: str) -> Record:
    """The memory in another scope, where a copy is made if it isn't known there yet."""
    lifecycle.require_current(record, "shared")
    if scope == record.scope:
        raise InvalidInputError(f"{record.id} is in the scope {scope!r} already")
    draft = redraft(record)._replace(scope=scope, once=True, label=None)
    [analysed] = analysing.analyse(op, [draft._replace(source=f"shared from {record.scope}")])
    for seq in op.memories.with_fingerprints([analysed.fingerprint or 0]).get(
        analysed.fingerprint, ()
    ):
        if (known := op.memories.one(seq)).superseded_at is None:
            return known
    # The origin is current, so any suspicion of this text has been reviewed.
    shared = creating.create(op, analysed._replace(suspicion=None), learned_at=op.now)
    op.relations.put(RelationRecord(shared.seq, record.seq, beliefs.COPIES, 1.0, op.now))
    core.check_bounds(op, shared)
    return shared
