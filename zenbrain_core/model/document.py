"""The frozen values that describe documents."""

from datetime import datetime

from zenbrain_core._support.frozen import frozen
from zenbrain_core.model import Kind, Memory

LABEL = "document "
"""A chunk's label is this and its document's id."""


def is_chunk(kind: str, label: str | None) -> bool:
    """A chunk's `source` cites its document and its place there."""
    return label is not None and label.startswith(LABEL) and kind == Kind.FACT


@frozen
class Document:
    id: str
    name: str
    title: str | None
    path: str | None
    """Of the file that it came from, if it came from one."""
    format: str
    scope: str
    chunks: int
    quarantined: int
    """Of its chunks. These are in no outline and no part."""
    updated_at: datetime
    """When its newest chunk came in."""


@frozen
class DocumentReport:
    """What adding a document did to its chunks."""

    document: Document
    added: int
    kept: int
    removed: int


@frozen
class Section:
    number: str
    """As "2.1". What stands before the first heading is "0", and has an empty heading."""
    heading: str
    level: int
    place: str
    chunks: int
    """With those of the sections within it."""


@frozen
class Chunk:
    memory: Memory
    section: str
    headings: tuple[str, ...]
    place: str
    """As "lines 3-5", "page 2" or "paragraph 7"."""
