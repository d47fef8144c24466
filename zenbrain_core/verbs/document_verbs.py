"""Documents, in parts that cite their place."""

from collections.abc import Iterable
from contextlib import suppress

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.model import ForgetPreview
from zenbrain_core.model.document import Chunk, Document, DocumentReport, Section
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.verbs.base import Verbs

_LONGEST_REFERENCE = 5_000


class DocumentVerbs(Verbs):
    def add_document(
        self,
        name: str,
        text: str,
        *,
        format: str | None = None,
        tags: Iterable[str] | None = None,
        scope: str = DEFAULT,
    ) -> DocumentReport:
        """Keep "markdown", "text" or "html" as chunks, in place of the last text of this name.

        For a file, use `import_file(path, format="document")`.
        """
        from zenbrain_core.content import chunking, documents
        from zenbrain_core.exchange.importing.readers.document_files import parsed

        name = inputs.label(name, "name")
        origin = chunking.Origin(name, arguments.scope(scope), inputs.tags(tags))
        content = parsed(name, inputs.text(text, "text", chunking.MOST_CHARACTERS), format)
        with self.engine.storing() as op:
            outcome = chunking.store(op, origin, content)
            if not outcome.added + outcome.kept:
                raise InvalidInputError("the document has no text to keep")
            document = documents.view(op, outcome.id)
        return DocumentReport(document, outcome.added, outcome.kept, outcome.removed)

    def documents(self, *, scope: str | None = None) -> list[Document]:
        """By name, from every scope unless one is named."""
        from zenbrain_core.content import documents

        with self.engine.reading() as op:
            return documents.listed(op, inputs.optional_label(scope, "scope"))

    def outline(self, document: str, *, scope: str | None = None) -> list[Section]:
        """The sections of the document with this id, name or path, or that has this chunk."""
        from zenbrain_core.content import documents

        with self.engine.reading() as op:
            return documents.outline(op, documents.find_by_chunk_too(op, *_named(document, scope)))

    def read_document(
        self, document: str, part: str | None = None, *, scope: str | None = None
    ) -> list[Chunk]:
        """Its chunks in order, or those of a part: a section's number or heading, or a chunk's id.

        Reading doesn't count as a use.
        """
        from zenbrain_core.content import documents

        part = inputs.optional_text(part, "part")
        with self.engine.reading() as op:
            found = documents.find_by_chunk_too(op, *_named(document, scope))
            return documents.read(op, found, part)

    def remove_document(self, document: str, *, scope: str | None = None) -> int:
        """Destroy its chunks and all drawn from them, as `forget` does. Returns their number."""
        from zenbrain_core.content import documents

        with self.engine.erasing() as op:
            return documents.remove(op, documents.find(op, *_named(document, scope)))


def has_document(brain: DocumentVerbs, document: str, scope: str | None) -> bool:
    from zenbrain_core.content import documents

    with suppress(NotFoundError), brain.engine.reading() as op:
        return bool(documents.find_by_chunk_too(op, *_named(document, scope)))
    return False


def preview_removal(brain: DocumentVerbs, document: str) -> tuple[Document, ForgetPreview]:
    """What `remove_document` would destroy, for `forget` to confirm."""
    from zenbrain_core.content import documents
    from zenbrain_core.writing import erasing

    with brain.engine.reading() as op:
        found = documents.find(op, *_named(document, None))
        chunks = documents.chunks(op, found)
        return documents.view(op, found), erasing.preview(op, (one.seq for one in chunks))


def _named(document: str, scope: str | None) -> tuple[str, str | None]:
    reference = inputs.text(document, "document", _LONGEST_REFERENCE)
    return reference, inputs.optional_label(scope, "scope")
