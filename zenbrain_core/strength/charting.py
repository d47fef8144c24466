"""A memory's retention curve, drawn from its history."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from zenbrain_core._support import times
from zenbrain_core._support.frozen import replaced
from zenbrain_core.algorithms import curves
from zenbrain_core.config import Config
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Curve, CurveMark, CurvePoint, EventKind, Grade
from zenbrain_core.storage.records import EventRecord, Record, Trace
from zenbrain_core.strength import ageing

FORECAST_DAYS = 30


def curve(
    op: Operation, record: Record, until: int | None, points: int, model_name: str | None
) -> Curve:
    models: dict[str | None, ageing.Model] = {
        None: ageing.model_of(record, op.config),
        "fsrs": ageing.Fsrs(op.config.fsrs_parameters),
        "ebbinghaus": ageing.Ebbinghaus(op.config.ebbinghaus_parameters, record.pace),
    }
    if model_name not in list(models):
        raise InvalidInputError(f"unknown model {model_name!r:.60}: use fsrs or ebbinghaus")
    until = times.after(op.now, FORECAST_DAYS) if until is None else until
    if until < op.now:
        raise InvalidInputError("until is in the past: it says where the forecast ends")
    model, points = models[model_name], points if op.config.curves else 2
    events = op.events.of(record.seq)
    traces = [event.trace for event in events]
    if model != models[None]:
        traces = list(_relived(record, events, model, op.config))

    def day(at: int) -> float:
        return (at - op.now) / times.DAY

    def sampled(stretches: Sequence[curves.Stretch], first: int, last: int) -> list[CurvePoint]:
        return [
            CurvePoint(
                times.moment(op.now + round(point.day * times.DAY)),
                point.retention,
                *((point.low, point.high) if op.config.intervals else [point.retention] * 2),
            )
            for point in curves.retention_curve(
                stretches, day(first), day(last), model.retention, points
            )
        ]

    # A clock that stepped back leaves events out of order.
    starts = list(accumulate((event.at for event in events), max))
    life = [
        curves.Stretch(
            day(min(start, op.now)), day(trace.reviewed_at), trace.stability, trace.rehearsals
        )
        for start, trace in zip(starts, traces, strict=True)
    ]
    past = sampled(life, min(starts[0], op.now), op.now)
    forecast = sampled(life[-1:], op.now, until)
    marks = [
        CurveMark(
            times.moment(start),
            EventKind(event.kind),
            curves.point(stretch, stretch.start, model.retention).retention,
        )
        for start, event, stretch in zip(starts, events, life, strict=True)
    ]
    if model_name is None and not ageing.fades(record):
        flat = tuple(replaced(mark, retention=1.0) for mark in marks)
        return Curve(None, _flat(past), _flat(forecast), flat, None)
    due_at = times.moment(ageing.due_at(traces[-1], model, record.stretch))
    return Curve(model.name, tuple(past), tuple(forecast), tuple(marks), due_at)


def _flat(points: Sequence[CurvePoint]) -> tuple[CurvePoint, ...]:
    return tuple(CurvePoint(point.at, 1.0, 1.0, 1.0) for point in points)


def _relived(
    record: Record, events: Sequence[EventRecord], model: ageing.Model, config: Config
) -> Iterator[Trace]:
    """The schedule after each event, had the memory aged by another model."""
    multiplier = ageing.first_multiplier(ageing.emotion_of(record), record.tag_list, config)
    trace = model.learn(events[0].at, multiplier)
    for earlier, event in pairwise([events[0], *events]):
        if event.grade is not None and event.kind == EventKind.STORED:
            if isinstance(model, ageing.Fsrs):
                trace = model.learn_graded(event.at, Grade(event.grade))
        elif event.grade is not None:
            trace = model.review(trace, Grade(event.grade), event.at)
        elif event.kind in (EventKind.RECALLED, EventKind.REPEATED) and config.reinforcement:
            trace = model.use(trace, event.at)
        elif event.kind == EventKind.REPLAYED:
            trace = ageing.replayed(trace, record, config)
        elif event.kind in (EventKind.OUTCOME, EventKind.SELECTED):
            trace = trace._replace(stability=trace.stability * event.stability / earlier.stability)
        yield trace
