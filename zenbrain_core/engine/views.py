"""Stored rows as the values that callers see."""

from datetime import datetime

from zenbrain_core._support import times
from zenbrain_core.algorithms.emotional import Emotion
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Confidence, Event, EventKind, Grade, Kind, Memory, Status
from zenbrain_core.model.metadata import NO_METADATA, Metadata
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
        emotion=Emotion(record.valence, record.arousal, record.significance),
        importance=record.importance,
        pinned=bool(record.pinned),
        confidence=_TIERS[record.confidence],
        source=record.source,
        uses=record.uses,
        speaker=record.speaker,
        session=record.session,
        label=record.label,
        metadata=NO_METADATA if record.metadata is None else Metadata(record.metadata_fields),
    )


def reason(record: Record) -> str | None:
    """Why it is quarantined or superseded."""
    notes = record.notes
    return notes.get("suspicion") if record.status == Status.QUARANTINED else notes.get("reason")


def optional_moment(at: int | None) -> datetime | None:
    return None if at is None else times.moment(at)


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
