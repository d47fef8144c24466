"""Markdown and plain text as a document, whose paragraphs, lists and tables stay as written."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import fields, front_matter
from zenbrain_core.exchange.importing.outline import Dialect, MarkupElement, MarkupParser
from zenbrain_core.text.blocks import BlockShape, DocumentBlock, ParsedDocument, is_under_table_head


def parse_text(text: str) -> ParsedDocument:
    return ParsedDocument(_blocks(text, "text"), "text")


def parse_markdown(text: str) -> ParsedDocument:
    values, body = front_matter.split(text)
    title, tags, properties = None, [], []
    for name in sorted(values, key=fields.role):
        role, value = fields.role(name)[0], values[name]
        written = value if isinstance(value, str) else ", ".join(value)
        if role == "title" and not title:
            title = written or None
            continue
        with suppress(InvalidInputError):  # what can't be tags is a property like any other
            if role == "tags" and not fields.is_missing(value):
                tags += fields.tags(value)
                continue
        if written:
            properties.append(f"{name}: {written}")
    blocks = _blocks(body, "markdown")
    said = "\n".join(filter(None, [title, ", ".join(tags), *properties]))
    if said and all(
        block.shape is BlockShape.HIDDEN for block in blocks
    ):  # front matter is all it has
        return ParsedDocument([DocumentBlock(said, 1, 1), *blocks], "markdown", title=title)
    return ParsedDocument(blocks, "markdown", title=title, tags=tags, properties=properties)


def _blocks(text: str, dialect: Dialect) -> list[DocumentBlock]:
    """Headings, fenced code, rules and tables divide the lines, and so do empty lines."""
    outline = MarkupParser(text, dialect, is_document=True)
    lines, blocks, done = outline.lines, [*outline.comments], 0
    for element in outline.elements:
        first, start = element.line, element.line - 1
        is_underlined = element.sort == "heading" and len(element.lines) > 1
        is_within_paragraph = start > done and lines[start - 1] != ""
        if is_within_paragraph and (dialect == "text" or is_underlined):
            continue
        if not _divides(element, lines[start]):
            continue
        blocks += _paragraphs(lines, done, start)
        done = start + (1 if element.sort == "break" else len(element.lines))
        if element.sort == "heading":
            blocks.append(DocumentBlock(element.lines[0], first, first, element.depth))
        elif element.sort == "code":
            blocks.append(
                DocumentBlock("\n".join(lines[start:done]), first, done, 0, BlockShape.CODE)
            )
    return sorted([*blocks, *_paragraphs(lines, done, len(lines))], key=lambda block: block.first)


def _divides(element: MarkupElement, line: str) -> bool:
    """What is quoted or indented stays a part of the quotation or list that it is in."""
    if not element.is_fenced and element.sort not in ("heading", "break", "table"):
        return False
    if element.sort == "break" and "= " in line:  # the border of a table in reStructuredText
        return False
    is_indented = line.startswith(("    ", "\t")) and element.sort in ("heading", "break")
    return not (is_indented or line.lstrip().startswith(">"))


def _paragraphs(lines: list[str], start: int, end: int) -> Iterator[DocumentBlock]:
    for has_text, group in groupby(lines[start:end], key=bool):
        run = list(group)
        if has_text:
            is_table = "|" in run[0] and is_under_table_head("".join(run[1:2]))
            shape = BlockShape.TABLE if is_table else BlockShape.PROSE
            yield DocumentBlock("\n".join(run), start + 1, start + len(run), 0, shape)
        start += len(run)
