"""A checked request to store one text, and what became of it."""

from collections.abc import Container
from typing import NamedTuple

from zenbrain_core.model import Confidence, Grade, Kind
from zenbrain_core.storage.records import Notes, Record


class Draft(NamedTuple):
    text: str
    kind: Kind | None
    scope: str
    tags: tuple[str, ...] = ()
    at: int | None = None
    importance: float | None = None  # if none was given, a known memory keeps its own
    pinned: bool = False
    speaker: str | None = None
    session: str | None = None
    confidence: Confidence = Confidence.OBSERVED
    source: str = "user"
    task: str | None = None
    label: str | None = None
    notes: Notes | None = None
    grade: Grade | None = None  # of its first review
    once: bool = False  # an episode that is the same however often it is told
    metadata: str | None = None  # as JSON
    beside: Container[int] = ()  # the memories that the same import states


class Written(NamedTuple):
    """What became of one draft."""

    record: Record
    known: bool = False
    redacted: bool = False


def redraft(record: Record) -> Draft:
    """The request that would store this memory again."""
    return Draft(
        text=record.text,
        kind=Kind(record.kind),
        scope=record.scope,
        tags=tuple(record.tag_list),
        at=record.created_at,
        importance=record.importance,
        speaker=record.speaker,
        confidence=Confidence(record.confidence),
        source=record.source,
        label=record.label,
        once=record.fingerprint is not None,
        metadata=record.metadata,
    )
