"""WebVTT, SRT and "Name: text" transcripts."""

from collections.abc import Iterator

from zenbrain_core.content import meetings
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.exchange.importing import decoding
from zenbrain_core.exchange.importing.items import (
    Found,
    ImportOptions,
    Note,
    Problem,
    StoredCounts,
    WholeFile,
)
from zenbrain_core.exchange.importing.sources import Source


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    text = decoding.text_of(source, by_record=True)
    transcript = meetings.read(text.read(), options.date_order)
    request = meetings.MeetingRequest(
        transcript, source.name, options.scope, options.tags, options.date_order
    )._replace(include_forgotten=options.include_forgotten)
    notes: list[str] = []

    def store(op: Operation, ask: Ask) -> StoredCounts:
        outcome = meetings.add(op, ask, request)
        notes[:] = outcome.notes  # with a model it runs twice
        return StoredCounts(
            outcome.added, outcome.known, outcome.quarantined, forgotten=outcome.forgotten
        )

    yield WholeFile(store)
    yield from text.notes
    yield from map(Note, notes)
    yield from (Problem(f"line {line}", reason) for line, reason in transcript.faults)
