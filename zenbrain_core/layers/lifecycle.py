"""What happens to a memory after it is stored: use, review, and being forgotten."""

from zenbrain_core import times
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import ageing
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import EventKind, Grade, Kind, Status
from zenbrain_core.storage.records import EventRecord, Record, Trace

SAME_OCCASION = times.HOUR
"""Uses closer together than this count once."""


def log(
    op: Operation,
    record: Record,
    kind: EventKind,
    at: int,
    grade: Grade | None = None,
    exposure: float | None = None,
) -> None:
    """Add to a memory's history, with the schedule that the record has after the event."""
    number = op.state.take("events")
    named = None if grade is None else grade.value
    op.events.add(EventRecord(record.seq, number, at, str(kind), named, exposure, *record.trace))


def set_status(op: Operation, record: Record, status: Status, event: EventKind, at: int) -> Record:
    changed = ageing.with_trace(record._replace(status=status.value), record.trace, op.config)
    log(op, changed, event, at)
    return op.memories.update(record, changed)


def counts_as_use(record: Record, at: int) -> bool:
    if record.status == Status.DORMANT or record.used_at is None:
        return True
    return at - record.used_at >= SAME_OCCASION


def use(op: Operation, record: Record, event: EventKind, at: int) -> Record:
    """Count a recall or a repeat, which strengthens a memory and wakes a dormant one."""
    if not counts_as_use(record, at):
        return record
    trace = record.trace
    if op.config.reinforcement:
        trace = ageing.model_for(record.kind, op.config).use(trace, at)
    used = _used(op, record, trace, at)
    log(op, used, event, at)
    return _awake(op, used, at)


def review(op: Operation, record: Record, grade: Grade) -> Record:
    if record.kind == Kind.CORE:
        raise InvalidInputError(f"{record.id} is a core memory: it never fades, so has no reviews")
    exposure = None
    if record.kind == Kind.EPISODE and op.now - record.reviewed_at >= SAME_OCCASION:
        exposure = times.days_between(record.reviewed_at, op.now) * record.pace / record.stability
    trace = ageing.model_for(record.kind, op.config).review(record.trace, grade, op.now)
    reviewed = _used(op, record, trace, op.now)
    log(op, reviewed, EventKind.REVIEWED, op.now, grade, exposure)
    return _awake(op, reviewed, op.now)


def review_queue(op: Operation, kind: Kind | None, scope: str | None) -> list[Record]:
    """What is due, weakest first."""
    due: list[Record] = []
    for each in Kind if kind is None else [kind]:
        model = ageing.model_for(each, op.config)
        # FSRS rounds intervals to days and caps them, so ask for more and then check each.
        stabilities = model.days_until(model.due_retention, 1.0) * times.DAY
        longest = op.config.fsrs_parameters.maximum_interval * times.DAY
        due += [
            record
            for record in op.memories.overdue(each.value, scope, op.now, stabilities, longest)
            if ageing.fades(record) and ageing.due_at(record.trace, model) <= op.now
        ]
    return sorted(due, key=lambda record: (ageing.retention(record, op.config, op.now), record.seq))


def forget(op: Operation, record: Record) -> None:
    op.links.delete(op.links.touching([record.seq]))
    op.events.delete(record.seq)
    op.vectors.delete(record.seq)
    op.memories.delete(record)


def _used(op: Operation, record: Record, trace: Trace, at: int) -> Record:
    used = record._replace(
        uses=record.uses + counts_as_use(record, at),
        used_at=at if record.used_at is None else max(at, record.used_at),
        night=op.night,
    )
    return op.memories.update(record, ageing.with_trace(used, trace, op.config))


def _awake(op: Operation, record: Record, at: int) -> Record:
    if record.status != Status.DORMANT:
        return record
    return set_status(op, record, Status.ACTIVE, EventKind.REVIVED, at)
