"""What happens to a memory after it is stored: use, review and changes of status."""

from bisect import insort
from collections.abc import Iterator

from zenbrain_core._support import times
from zenbrain_core.algorithms import fsrs_vmpfc, similarity, surprise
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import EventKind, Grade, Kind, Status
from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.records import EventRecord, Record, Trace
from zenbrain_core.strength import ageing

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
    if not counts_as_use(record, at) or not ageing.is_current(record):
        return record
    trace = record.trace
    if op.config.reinforcement:
        trace = ageing.model_of(record, op.config).use(trace, at)
    if trace != record.trace:  # what a review's context did lasts for one interval
        record = op.memories.update(record, record._replace(stretch=1.0))
    used = _used(op, record, trace, at)
    log(op, used, event, at)
    return awake(op, used, at)


def review(
    op: Operation, record: Record, grade: Grade, context: str | None, at: int | None = None
) -> Record:
    if at is None:
        at = op.now
    elif at > op.now:
        raise InvalidInputError(f"at is in the future: it is now {times.moment(op.now)}")
    elif at < record.reviewed_at:
        raise InvalidInputError(
            f"{record.id} was stored or last used at {times.moment(record.reviewed_at)}, after "
            "this review: store it with at=, and then give its reviews oldest first"
        )
    modulated, trace = _graded(op, record, grade, context, at)
    exposure = None
    if record.difficulty is None and at - record.reviewed_at >= SAME_OCCASION:
        exposure = times.days_between(record.reviewed_at, at) * record.pace / record.stability
    if context is not None:
        modulated = modulated.noting(review_context=context)
    reviewed = _used(op, op.memories.update(record, modulated), trace, at)
    log(op, reviewed, EventKind.REVIEWED, at, grade, exposure)
    return awake(op, reviewed, at)


def due_if_graded(op: Operation, record: Record, grade: Grade) -> int:
    modulated, trace = _graded(op, record, grade, None, op.now)
    return ageing.due_at(trace, ageing.model_of(record, op.config), modulated.stretch)


def _graded(
    op: Operation, record: Record, grade: Grade, context: str | None, at: int
) -> tuple[Record, Trace]:
    if record.kind == Kind.CORE:
        raise InvalidInputError(f"{record.id} is a core memory: it never fades, so has no reviews")
    require_current(record, "reviewed")
    error = (grade is not Grade.AGAIN) - ageing.retention(record, op.config, at)
    stretch = _context_factor(op, record, context)
    # What began with a grade is a flashcard, whose owner expects FSRS's own dates.
    is_card = any(first.grade for first in op.events.of(record.seq)[:1])
    modulated = (
        record._replace(stretch=stretch) if is_card else surprised(op, record, error, stretch)
    )
    return modulated, ageing.model_of(record, op.config).review(record.trace, grade, at)


def surprised(op: Operation, record: Record, error: float, stretch: float) -> Record:
    """The record after a result that was `error` better than expected."""
    if not op.config.surprise:
        return record._replace(stretch=stretch)
    parameters = op.config.surprise_parameters
    trace = surprise.update(record.surprise, error, record.belief, parameters)
    return record._replace(
        surprise=trace, stretch=stretch * surprise.interval_factor(trace, parameters)
    )


def take_schedule(op: Operation, record: Record, stronger: Record) -> Record:
    """Give a memory the schedule of a duplicate that is merged into it."""
    changed = op.memories.update(record, ageing.with_trace(record, stronger.trace, op.config))
    log(op, changed, EventKind.REPEATED, op.now)
    return awake(op, changed, op.now)


def start_stronger(op: Operation, record: Record, factor: float) -> Record:
    """Scale the stability that its last event left, so that its curve agrees. A grade stands."""
    *earlier, last = op.events.of(record.seq)
    if last.grade is not None:
        return record
    changed = op.memories.update(record, ageing.scaled(record, factor, op.config))
    op.events.delete(record.seq)
    for event in (*earlier, last._replace(stability=changed.stability)):
        op.events.add(event)
    return changed


def require_current(record: Record, verb: str) -> None:
    if not ageing.is_current(record):
        raise InvalidInputError(f"{record.id} is {record.status}, so it can't be {verb}")


def review_queue(op: Operation, among: int) -> list[int]:
    """What is due in a set, weakest first."""
    config = op.config
    models = ageing.Fsrs(config.fsrs_parameters), ageing.Ebbinghaus(config.ebbinghaus_parameters)
    by_fsrs, by_ebbinghaus = (one.days_until(one.due_retention, 1.0) * times.DAY for one in models)
    longest = config.fsrs_parameters.maximum_interval * times.DAY
    # FSRS rounds intervals to days and caps them, so ask for more and then check each.
    due = {}
    for seq, stability, difficulty, reviewed_at, stretch in op.memories.overdue(
        op.now, by_fsrs, by_ebbinghaus, longest
    ):
        model = models[difficulty is None]
        if times.after(reviewed_at, model.interval(stability * stretch)) <= op.now:
            due[seq] = model.retention(times.days_between(reviewed_at, op.now), stability)
    return sorted(bitmaps.having(bitmaps.to_bytes(among), due), key=lambda seq: (due[seq], seq))


def weakest_due(op: Operation, among: int, most: int) -> list[int]:
    """The start of `review_queue`, without reading all that is due."""
    config, data = op.config, bitmaps.to_bytes(among)
    models = ageing.Fsrs(config.fsrs_parameters), ageing.Ebbinghaus(config.ebbinghaus_parameters)
    longest_wait = times.days_between(op.memories.earliest() or 0, op.now)
    weakest: list[tuple[float, int]] = []
    for model in models if most else ():
        for stability, retention, seq in _heads_of_runs(op, model, data, most):
            # No review is older than the oldest memory, and the rest are more stable still.
            floor = min(retention, model.retention(longest_wait, stability))
            if len(weakest) == most and floor > weakest[-1][0]:
                break
            insort(weakest, (retention, seq))
            del weakest[most:]
    return [seq for _, seq in weakest]


def _heads_of_runs(
    op: Operation, model: ageing.Model, among: bytes, most: int
) -> Iterator[tuple[float, float, int]]:
    """The stability, retention and seq of what is due, the least stable first.

    A run has one stability and stretch, so only its oldest few can be among the weakest.
    """
    last, size = (0.0, 0.0, 0, 0), most + 1
    run, wanted = (0.0, 0.0), 0
    while page := op.memories.schedules_after(last, size, by_fsrs=isinstance(model, ageing.Fsrs)):
        for stability, stretch, reviewed_at, seq in page:
            if run != (stability, stretch):
                run, wanted = (stability, stretch), most
                interval = model.interval(stability * stretch)
            if wanted and times.after(reviewed_at, interval) > op.now:
                wanted = 0
            if wanted and bitmaps.having(among, [seq]):
                wanted -= 1
                waited = times.days_between(reviewed_at, op.now)
                yield stability, model.retention(waited, stability), seq
        is_in_long_run = not wanted and page[0][:2] == run
        size = most + 1 if is_in_long_run else min(2 * size, most + 1024)
        last = page[-1] if wanted else (*run, times.LATEST + 1, 0)


def _context_factor(op: Operation, record: Record, context: str | None) -> float:
    earlier = record.notes.get("review_context") or record.task
    if not op.config.fsrs_vmpfc or context is None or earlier is None:
        return 1.0
    error = fsrs_vmpfc.prediction_error(*map(similarity.hashed_vector, (earlier, context)))
    return fsrs_vmpfc.interval_factor(error, op.config.vmpfc_parameters)


def _used(op: Operation, record: Record, trace: Trace, at: int) -> Record:
    used = record._replace(
        uses=record.uses + counts_as_use(record, at),
        used_at=at if record.used_at is None else max(at, record.used_at),
        night=op.night,
    )
    return op.memories.update(record, ageing.with_trace(used, trace, op.config))


def awake(op: Operation, record: Record, at: int) -> Record:
    if record.status != Status.DORMANT:
        return record
    return set_status(op, record, Status.ACTIVE, EventKind.REVIVED, at)
