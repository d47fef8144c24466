"""Stored rows as the values that callers see."""

from zenbrain_core import times
from zenbrain_core.algorithms.intervals import retention_interval
from zenbrain_core.layers import ageing
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import (
    Confidence,
    Event,
    EventKind,
    Grade,
    Inspection,
    Kind,
    Memory,
    Status,
)
from zenbrain_core.storage.records import Record

# Calling an enum is slow, and every hit is made here.
_KINDS = {str(kind): kind for kind in Kind}
_STATUSES = {str(status): status for status in Status}
_TIERS = {str(tier): tier for tier in Confidence}


def memory(record: Record) -> Memory:
    return Memory(
        id=record.id,
        text=record.text,
        kind=_KINDS[record.kind],
        status=_STATUSES[record.status],
        scope=record.scope,
        tags=tuple(record.tag_list),
        created_at=times.moment(record.created_at),
        emotion=ageing.emotion_of(record),
        importance=record.importance,
        pinned=bool(record.pinned),
        confidence=_TIERS[record.confidence],
        source=record.source,
        uses=record.uses,
        speaker=record.speaker,
        session=record.session,
    )


def inspection(op: Operation, record: Record) -> Inspection:
    confidence = ageing.confidence(record, op.now)
    if not ageing.fades(record):
        return Inspection(memory(record), None, 1.0, (1.0, 1.0), None, None, None, None, confidence)
    model = ageing.model_for(record.kind, op.config)
    retention = ageing.retention(record, op.config, op.now)
    return Inspection(
        memory=memory(record),
        model=model.name,
        retention=retention,
        retention_interval=retention_interval(retention, record.rehearsals),
        stability=record.stability,
        difficulty=record.difficulty,
        half_life=model.days_until(0.5, record.stability),
        due_at=times.moment(ageing.due_at(record.trace, model)),
        confidence=confidence,
    )


def history(op: Operation, record: Record) -> list[Event]:
    return [
        Event(
            at=times.moment(event.at),
            kind=EventKind(event.kind),
            grade=None if event.grade is None else Grade(event.grade),
            stability=event.stability,
            difficulty=event.difficulty,
        )
        for event in op.events.of(record.seq)
    ]
