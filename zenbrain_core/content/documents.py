"""Documents: finding one, reading it back and removing it.

A document is nothing but its chunks: facts whose label has its id, and which note their place. So
its name goes with its last chunk, and whatever carries memories carries documents. Having a label,
a chunk is never merged, consolidated or compared with another claim.
"""

import os
from collections.abc import Iterator, Sequence

from zenbrain_core._support import times
from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.model import Kind, Status
from zenbrain_core.model.document import LABEL, Chunk, Document, Section, is_chunk
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text.tokens import fold_text
from zenbrain_core.writing import erasing, screening

ID_LENGTH = 16
WITHHELD = "(in quarantine)"


def ids(op: Operation, prefix: str = "") -> list[str]:
    first, last = (facets.label(LABEL + prefix.ljust(ID_LENGTH, digit)) for digit in "0f")
    found = (term[-ID_LENGTH:] for term in op.index.terms_between(first, last))
    return sorted(one for one in found if members(op, one))


def members(op: Operation, document_id: str) -> int:
    return op.index.read_all([facets.label(LABEL + document_id), facets.kind(Kind.FACT)])


def chunks(op: Operation, document_id: str) -> list[Record]:
    """In the document's order, those in quarantine too."""
    records = op.memories.labelled(LABEL + document_id, members(op, document_id))
    return sorted(records, key=lambda record: record.notes["chunk"]["position"])


def newest(op: Operation, document_id: str) -> Record:
    return op.memories.labelled(LABEL + document_id, members(op, document_id), 1)[0]


def view(op: Operation, document_id: str) -> Document:
    own, record = members(op, document_id), newest(op, document_id)
    held = own & op.index.read_one(facets.status(Status.QUARANTINED))
    about = record.notes["document"]
    name, title, path = about["name"], about["title"], about["path"]
    if held == own:  # the instruction may be in any of these
        name, title = WITHHELD if screening.suspicion(op.config, name) else name, None
    counts = own.bit_count(), held.bit_count()
    updated_at = times.moment(record.created_at)
    return Document(
        document_id, name, title, path, about["format"], record.scope, *counts, updated_at
    )


def listed(op: Operation, scope: str | None) -> list[Document]:
    found = (view(op, one) for one in ids(op))
    wanted = (one for one in found if scope in (None, one.scope))
    return sorted(wanted, key=lambda one: (one.name, one.id))


def find(op: Operation, reference: str, scope: str | None) -> str:
    """The id of the document that has this id, label, name or path."""
    if members(op, document_id := reference.removeprefix(LABEL)):
        return document_id
    known, name = listed(op, scope), screening.without_credentials(op.config, reference)
    found = [one for one in known if one.name == name]
    if not found:
        path = os.path.realpath(os.path.expanduser(reference))
        found = [one for one in known if one.path == path]
    if not found:
        raise NotFoundError(f"there is no document with the id, name or path {name!r:.200}")
    if len(found) > 1:
        raise InvalidInputError(
            f"{len(found)} documents are {name!r:.200}: "
            f"give the id of one, such as {', '.join(one.id for one in found[:10])}"
        )
    return found[0].id


def find_by_chunk_too(op: Operation, reference: str, scope: str | None) -> str:
    record = op.memories.by_ids([reference]).get(reference)
    if record and record.label and is_chunk(record.kind, record.label):
        reference = record.label
    return find(op, reference, scope)


def remove(op: Operation, document_id: str) -> int:
    """How many memories went: its chunks, and what was drawn from them."""
    return erasing.forget(
        op, [one.seq for one in op.memories.labelled(LABEL + document_id, members(op, document_id))]
    )


def outline(op: Operation, document_id: str) -> list[Section]:
    sections: dict[str, tuple[str, list[Record]]] = {}
    for record in _readable(op, document_id):
        for number, heading in _path(record):
            sections.setdefault(number, (heading, []))[1].append(record)
    return [
        Section(number, heading, number.count(".") + 1, _place(own[0], own[-1]), len(own))
        for number, (heading, own) in sections.items()
    ]


def read(op: Operation, document_id: str, part: str | None) -> list[Chunk]:
    """All of it, a chunk by its id, or a section by its number or its heading."""
    records = _readable(op, document_id)
    if part is not None:
        records = [one for one in records if one.id == part] or _section(records, part)
    return [
        Chunk(views.memory(one), _number(at["section"]), tuple(at["headings"]), _place(one, one))
        for one in records
        for at in [one.notes["chunk"]]
    ]


def place(unit: str, first: int, last: int) -> str:
    return f"{unit} {first}" if first == last else f"{unit}s {first}-{last}"


def _readable(op: Operation, document_id: str) -> list[Record]:
    return [one for one in chunks(op, document_id) if one.status != Status.QUARANTINED]


def _section(records: Sequence[Record], part: str) -> list[Record]:
    paths = [dict(_path(record)) for record in records]
    headings = {number: heading for path in paths for number, heading in path.items()}
    wanted = fold_text(" ".join(part.split()))
    numbers = [number for number, heading in headings.items() if fold_text(heading) == wanted]
    if part in headings:
        numbers = [part]
    if not numbers:
        raise NotFoundError(f"the document has no readable part {part!r:.200}: see its outline")
    if len(numbers) > 1:
        raise InvalidInputError(
            f"{len(numbers)} sections have this heading: "
            f"give the number of one, such as {', '.join(numbers[:10])}"
        )
    return [record for record, path in zip(records, paths, strict=True) if numbers[0] in path]


def _path(record: Record) -> Iterator[tuple[str, str]]:
    """The number and heading of each section that a chunk is in, outermost first."""
    at = record.notes["chunk"]
    for depth, heading in enumerate(at["headings"] or [""], 1):
        yield _number(at["section"][:depth]), heading


def _number(section: Sequence[int]) -> str:
    return ".".join(map(str, section)) or "0"


def _place(first: Record, last: Record) -> str:
    span = sorted([first.notes["chunk"]["first"], last.notes["chunk"]["last"]])
    return place(first.notes["document"]["unit"], *span)
