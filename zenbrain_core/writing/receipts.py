"""What a write did, as the one value that every front end shows."""

from collections.abc import Callable, Iterator, Sequence

from zenbrain_core.engine import Engine, views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Receipt, Status
from zenbrain_core.truth import conflicts
from zenbrain_core.writing.draft import Written


def of_write(engine: Engine, write: Callable[[Operation], list[Written]]) -> list[Receipt]:
    """They are made in the write's own transaction, so they tell of no other writer's work."""
    with engine.storing() as op:
        first_new = op.state.get("memories", 0)
        return list(_receipts(op, write(op), first_new))


def _receipts(op: Operation, written: Sequence[Written], first_new: int) -> Iterator[Receipt]:
    retired_now = {change.memory_ids[0] for change in op.journal}
    for record, known, redacted in written:
        is_new = record.seq >= first_new and not known
        predecessors = op.memories.predecessors(record.seq)
        successor = record.superseded_by
        yield Receipt(
            memory=views.memory(record),
            known=known,
            superseded=tuple(
                views.memory(old)
                for old in predecessors
                if is_new or (record.seq < first_new and old.id in retired_now)
            ),
            superseded_by=None if successor is None else views.memory(op.memories.one(successor)),
            conflicts=tuple(conflicts.involving(op, record)),
            redacted=redacted,
            held=record.status == Status.QUARANTINED,
            reason=views.reason(record),
        )
