"""Documents, given as text: no tool here reads a file or shows a path."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.mcp import paging, replies
from zenbrain_core.mcp.access import Access
from zenbrain_core.mcp.argument_types import Cursor, Limit
from zenbrain_core.mcp.tool import Effect, tool
from zenbrain_core.model.document import Chunk, Document
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.verbs.document_verbs import preview_removal

Named = Annotated[str, Field(description="its id or name")]
_CITED = 200  # characters of a chunk's reply besides its text and its source


class DocumentReply(BaseModel):
    id: str
    name: str
    title: str | None = None
    scope: str | None = None
    store: str | None = None
    chunks: int
    quarantined: int | None = None


class DocumentAdded(DocumentReply):
    added: int
    kept: int
    removed: int
    note: str | None = None


class Documents(BaseModel):
    documents: list[DocumentReply]
    total: int
    next_cursor: str | None = None


class SectionReply(BaseModel):
    number: str
    heading: str
    place: str
    chunks: int


class Outline(BaseModel):
    sections: list[SectionReply]
    total: int
    next_cursor: str | None = None


class ChunkReply(BaseModel):
    id: str
    section: str
    source: str
    text: str
    next_offset: int | None = None


class Part(BaseModel):
    chunks: list[ChunkReply]
    total: int
    next_cursor: str | None = None


class Removed(BaseModel):
    forgotten: int
    document: DocumentReply | None = None
    total: int | None = None
    confirm: str | None = None
    note: str | None = None


@tool(Effect.DESTROYS, idempotent=True)
def add_document(
    access: Access,
    name: str,
    text: str,
    format: Literal["markdown", "text", "html"] | None = None,
    tags: list[str] | None = None,
    scope: str = DEFAULT,
) -> DocumentAdded:
    """Store a document's text in chunks that recall finds and cites. It replaces the last text
    of this name."""
    report = access.brain.add_document(name, text, format=format, tags=tags, scope=scope)
    return DocumentAdded(
        **_shown(report.document, is_global=False).model_dump(),
        added=report.added,
        kept=report.kept,
        removed=report.removed,
        note=f"a chunk is {replies.WITHHELD}" if report.document.quarantined else None,
    )


@tool(Effect.READS)
def documents(
    access: Access, scope: str | None = None, limit: Limit = 20, cursor: Cursor = None
) -> Documents:
    """List the stored documents."""
    found = [
        _shown(one, is_global=brain is not access.brain)
        for brain in access.workspace.brains
        for one in brain.documents(scope=scope)
    ]
    shown, next_cursor = paging.page(found, lambda one: (bool(one.store), one.id), limit, cursor)
    return Documents(documents=shown, total=len(found), next_cursor=next_cursor)


@tool(Effect.READS)
def outline(access: Access, document: Named, limit: Limit = 50, cursor: Cursor = None) -> Outline:
    """Get a document's sections in order."""
    found = access.workspace.holder(document).outline(document)
    shown, next_cursor = paging.page(enumerate(found), lambda one: (one[0], "0"), limit, cursor)
    sections = [SectionReply.model_validate(one, from_attributes=True) for _, one in shown]
    return Outline(sections=sections, total=len(found), next_cursor=next_cursor)


@tool(Effect.READS)
def read_document(
    access: Access,
    document: Annotated[str, Field(description="its id or name, or a chunk's id")],
    part: Annotated[
        str | None, Field(description="a section's number or heading, or a chunk's id")
    ] = None,
    cursor: Cursor = None,
) -> Part:
    """Read a document or one part of it, in order."""
    found = access.workspace.holder(document).read_document(document, part)
    ids = [one.memory.id for one in found]
    if cursor and cursor not in ids:
        raise InvalidInputError("cursor is no next_cursor, or the document changed: leave it out")
    shown: list[ChunkReply] = []
    room, start = replies.PAGE_TEXT, ids.index(cursor) if cursor else 0
    for chunk in map(_chunk, found[start:]):
        if (room := room - len(chunk.text) - len(chunk.source) - _CITED) < 0:
            return Part(chunks=shown, total=len(found), next_cursor=chunk.id)
        shown.append(chunk)
    return Part(chunks=shown, total=len(found))


@tool(Effect.DESTROYS, idempotent=True)
def remove_document(
    access: Access,
    document: Named,
    confirm: Annotated[str | None, Field(description="the token from the preview")] = None,
) -> Removed:
    """Erase a document, and what was drawn from it, for good. The first call only previews."""
    brain = access.workspace.holder(document)
    found, preview = preview_removal(brain, document)
    if confirm is None:
        return Removed(
            forgotten=0,
            document=_shown(found, is_global=brain is not access.brain),
            total=len(preview.memories),
            confirm=preview.token,
            note="a preview: to erase it for good, repeat the call with this confirm",
        )
    if confirm != preview.token:
        raise InvalidInputError(
            "nothing was erased: confirm is not the token for this document as it is now. "
            "Call without confirm for a new preview"
        )
    return Removed(forgotten=brain.forget(preview))


def _shown(document: Document, *, is_global: bool) -> DocumentReply:
    return DocumentReply(
        id=document.id,
        name=document.name,
        title=document.title,
        scope=None if document.scope == DEFAULT else replies.screened(document.scope),
        store="global" if is_global else None,
        chunks=document.chunks,
        quarantined=document.quarantined or None,
    )


def _chunk(chunk: Chunk) -> ChunkReply:
    memory, most = chunk.memory, replies.LISTED_TEXT  # only an edit makes a chunk so long
    return ChunkReply(
        id=memory.id,
        section=chunk.section,
        source=memory.source,
        text=memory.text[:most],
        next_offset=most if len(memory.text) > most else None,
    )
