"""What a reader is given, and what it finds in a file."""

from collections.abc import Callable, Iterator
from datetime import datetime, tzinfo
from typing import NamedTuple

from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.exchange.importing.sources import Source


class ImportOptions(NamedTuple):
    """How the user asked for files to be read."""

    scope: str
    tags: tuple[str, ...]
    zone: tzinfo  # of times that name none
    date_order: str | None = None  # "dmy" or "mdy", for 03/04/2025
    text_field: str | None = None  # the column or key that has the text
    include_forgotten: bool = False


class ImportItem(NamedTuple):
    """A text to remember. The importer checks it, and reports it with its place if it is unfit."""

    text: str
    place: str  # within the file: "line 3"
    at: datetime | None = None
    kind: str | None = None
    tags: tuple[str, ...] = ()
    speaker: str | None = None
    session: str | None = None  # with a speaker, it makes the item a turn of that conversation
    key: str | None = None  # the same in every export of it; without one, its content identifies it
    importance: float | None = None
    pinned: bool = False
    scope: str | None = None  # where the user names none
    metadata: str | None = None  # as JSON
    subject: tuple[str, ...] = ()  # its file, headings and list; no other subject's item changes it
    earlier: tuple["ImportItem", ...] = ()  # as versions that knew no subjects may have stored it
    identity: str | None = None  # what stands for its text in telling whether it is known


class StoredCounts(NamedTuple):
    added: int
    known: int
    quarantined: int = 0  # of those added
    removed: int = 0  # documents whose files are gone
    forgotten: int = 0  # left out, as the user forgot them
    superseded: int = 0
    conflicts: int = 0


class WholeFile(NamedTuple):
    """A file that goes in as one, in a transaction of its own: a document or a meeting."""

    store: Callable[[Operation, Ask], StoredCounts]


class Skipped(NamedTuple):
    """Records that are left out by design, which are only counted."""

    reason: str  # what they are: "tool messages"
    number: int = 1


class Problem(NamedTuple):
    """A record that can't be read. The rest of the file goes in."""

    place: str
    reason: str


class Note(NamedTuple):
    """Something assumed in reading the file, which the user should be told."""

    text: str


Found = ImportItem | WholeFile | Skipped | Problem | Note
Reader = Callable[[Source, ImportOptions], Iterator[Found]]
"""It raises `InvalidInputError` for a file that it can't read at all, before it yields an item."""
