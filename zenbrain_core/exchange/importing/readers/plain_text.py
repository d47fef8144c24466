"""Plain text: a memory for each paragraph, or for each line of a list."""

from collections.abc import Iterator

from zenbrain_core.exchange.importing import subjects
from zenbrain_core.exchange.importing.decoding import text_of
from zenbrain_core.exchange.importing.items import Found, ImportOptions
from zenbrain_core.exchange.importing.readers.markdown import notes
from zenbrain_core.exchange.importing.sources import Source


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    decoded = text_of(source, by_record=True)
    yield from decoded.notes
    subject = subjects.of_file(source)._replace(day=None)
    tags = [subject.title] if subject.title else subjects.folder_tags(source)
    yield from notes(decoded.read().rstrip("\x1a"), "text", options, {}, subject, tags=tags)
