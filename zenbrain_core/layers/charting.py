"""A memory's retention curve, drawn from its history."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from zenbrain_core import times
from zenbrain_core.algorithms import curves
from zenbrain_core.config import Config
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import ageing
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import Curve, CurveMark, CurvePoint, EventKind, Grade, Kind
from zenbrain_core.storage.records import EventRecord, Record, Trace

FORECAST_DAYS = 30
_KIND_WITH_MODEL = {ageing.Fsrs.name: Kind.FACT, ageing.Ebbinghaus.name: Kind.EPISODE}


def curve(
    op: Operation, record: Record, until: int | None, points: int, model_name: str | None
) -> Curve:
    if model_name not in (None, *_KIND_WITH_MODEL):
        raise InvalidInputError(f"unknown model {model_name!r:.60}: use fsrs or ebbinghaus")
    until = times.after(op.now, FORECAST_DAYS) if until is None else until
    if until < op.now:
        raise InvalidInputError("until is in the past: it says where the forecast ends")
    own = ageing.model_for(record.kind, op.config)
    model = own if model_name is None else ageing.model_for(_KIND_WITH_MODEL[model_name], op.config)
    events = op.events.of(record.seq)
    traces = [event.trace for event in events]
    if model != own:
        traces = list(_relived(record, events, model, op.config))

    def day(at: int) -> float:
        return (at - op.now) / times.DAY

    def sampled(stretches: Sequence[curves.Stretch], first: int, last: int) -> list[CurvePoint]:
        return [
            CurvePoint(times.moment(op.now + round(point.day * times.DAY)), *point[1:])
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
        flat = tuple(replace(mark, retention=1.0) for mark in marks)
        return Curve(None, _flat(past), _flat(forecast), flat, None)
    due_at = times.moment(ageing.due_at(traces[-1], model))
    return Curve(model.name, tuple(past), tuple(forecast), tuple(marks), due_at)


def _flat(points: Sequence[CurvePoint]) -> tuple[CurvePoint, ...]:
    return tuple(CurvePoint(point.at, 1.0, 1.0, 1.0) for point in points)


def _relived(
    record: Record, events: Sequence[EventRecord], model: ageing.Model, config: Config
) -> Iterator[Trace]:
    """The schedule after each event, had the memory aged by another model."""
    multiplier = ageing.emotion_multiplier(ageing.emotion_of(record), config)
    trace = model.learn(events[0].at, multiplier)
    for event in events:
        if event.grade is not None:
            trace = model.review(trace, Grade(event.grade), event.at)
        elif event.kind in (EventKind.RECALLED, EventKind.REPEATED) and config.reinforcement:
            trace = model.use(trace, event.at)
        elif event.kind == EventKind.REPLAYED:
            trace = ageing.replayed(trace, record, config)
        yield trace
