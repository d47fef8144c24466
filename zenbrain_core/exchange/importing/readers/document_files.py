"""Text, Markdown, HTML, PDF and DOCX as documents, each of which goes in as one."""

import os
import re
from collections.abc import Iterator

from zenbrain_core.content import chunking, documents
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import decoding, import_limits, sniffing
from zenbrain_core.exchange.importing.items import (
    Found,
    ImportOptions,
    Note,
    Problem,
    Skipped,
    StoredCounts,
    WholeFile,
)
from zenbrain_core.exchange.importing.readers import text_documents
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.text.blocks import BlockShape, ParsedDocument

_BY_SUFFIX = {
    **dict.fromkeys([".md", ".markdown", ".mdx", ".mdc"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".txt", ".text", ".rst", ".log"], "text"),
}
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    import_limits.check_text_size(source.size)
    content, remarks = _content(source)
    chunking.check_size(content)
    content = content._replace(
        blocks=[one._replace(text=_storable(one.text)) for one in content.blocks],
        title=content.title and _storable(content.title),
    )
    path = source.path and os.path.realpath(source.path)
    origin = chunking.Origin(source.name, options.scope, options.tags, path, path is None)

    def store(op: Operation, ask: Ask) -> StoredCounts:
        outcome = chunking.store(op, origin, content, include_forgotten=options.include_forgotten)
        return StoredCounts(
            outcome.added, outcome.kept, outcome.quarantined, forgotten=outcome.forgotten
        )

    yield from remarks
    hidden = sum(one.shape is BlockShape.HIDDEN for one in content.blocks)
    if hidden:
        yield Skipped("hidden passages", hidden)
    if hidden == len(content.blocks):
        yield Skipped("documents with no text")
    yield WholeFile(store)


def remove_missing(op: Operation, folder: str, scope: str) -> int:
    """Removes and counts the scope's documents whose files lay in this folder, and are gone."""
    within, removed = os.path.join(os.path.realpath(folder), ""), 0
    for one in documents.listed(op, scope):
        # A path that had a credential was stored redacted, and names no file.
        is_exact = one.id == chunking.id_of(one.scope, path=one.path)
        if one.path and is_exact and one.path.startswith(within) and _is_gone(one.path):
            documents.remove(op, one.id)
            removed += 1
    return removed


def parsed(name: str, text: str, text_format: str | None = None) -> ParsedDocument:
    """In the format given, or else the one that its name or its start shows."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))  # as reading a file does
    if text_format is None:
        text_format = _format(os.path.splitext(name)[1].lower(), text)
    if text_format == "html":
        from zenbrain_core.exchange.importing.readers import html_pages

        return html_pages.parse(text)
    if text_format == "markdown":
        return text_documents.parse_markdown(text)
    if text_format == "text":
        return text_documents.parse_text(text)
    raise InvalidInputError(f"unknown format {text_format!r:.60}: use markdown, text or html")


def _format(suffix: str, start: str) -> str:
    return _BY_SUFFIX.get(suffix) or ("html" if sniffing.HTML_PAGE.match(start) else "markdown")


def _content(source: Source) -> tuple[ParsedDocument, list[Note | Problem]]:
    with source.open() as stream:
        head = stream.read(1024)
    if source.suffix == ".pdf" or head.startswith(b"%PDF-"):
        from zenbrain_core.exchange.importing.readers import pdf_files

        content, problems = pdf_files.parse(source)
        return content, [*problems]
    if source.suffix == ".docx" or head.startswith(b"PK\x03\x04"):
        from zenbrain_core.exchange.importing.readers import word_files

        return word_files.parse(source), []
    if _format(source.suffix, head.decode("latin-1")) == "html":
        from zenbrain_core.exchange.importing.readers import html_pages

        source = html_pages.with_declared_charset(source)
    text = decoding.text_of(source)
    if "\0" in (written := text.read()):
        raise InvalidInputError("it has NUL bytes, so it is not text, Markdown or HTML")
    return parsed(source.name, written), [*text.notes]


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def _is_gone(path: str) -> bool:
    """A file that only can't be reached is not gone."""
    try:
        os.stat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
