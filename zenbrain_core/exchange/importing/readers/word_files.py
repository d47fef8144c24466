"""The text of a DOCX file. It has neither lines nor pages, so a place is a paragraph's number."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from zenbrain_core.errors import InvalidInputError, missing_extra
from zenbrain_core.exchange.importing import import_limits
from zenbrain_core.exchange.importing.readers.equations import MATH, in_line, raised
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.text.blocks import DEEPEST, BlockShape, DocumentBlock, ParsedDocument, table_row

try:
    import docx
    from docx.opc.exceptions import OpcError
    from docx.oxml.parser import parse_xml
except ImportError as error:
    raise missing_extra("documents", error) from error

# lxml's errors are syntax errors. The others are what python-docx runs into on a damaged file.
_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, OpcError, SyntaxError, OSError, EOFError),
    *(ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError),
)
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = {_FALLBACK, *(_W + name for name in ("del", "moveFrom", "pPr", "rPr"))}
_MARKS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_TEXTS = (f"{_W}t", f"{MATH}t")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

Element = Any  # of lxml, which has no types


def parse(source: Source) -> ParsedDocument:
    with source.open() as stream:
        data = stream.read()
    if data.startswith(_OLD_OFFICE):
        raise InvalidInputError("it is encrypted, or an old .doc: save it as a plain .docx")
    try:
        _check_archive(data)
        document = docx.Document(io.BytesIO(data))
        styles = {one.get(f"{_W}styleId"): one for one in document.styles.element}
        notes = [
            parse_xml(one.target_part.blob)
            for one in document.part.rels.values()
            if one.reltype.endswith(("/footnotes", "/endnotes")) and not one.is_external
        ]
        blocks = list(_blocks([document.element, *notes], styles))
        # Asking for properties that aren't there makes up a title.
        has_title = any(r.reltype.endswith("/core-properties") for r in _relations(document))
        title = document.core_properties.title if has_title else None
    except InvalidInputError:
        raise
    except _FAULTS as error:
        raise InvalidInputError(f"it is damaged, or not a DOCX file: {error!s:.100}") from error
    return ParsedDocument(blocks, "docx", "paragraph", title or None)


def _relations(document: Any) -> Any:
    return document.part.package.rels.values()


def _check_archive(data: bytes) -> None:
    """Every part is read into memory, so the limit is that of a file which is read whole."""
    most = min(import_limits.UNPACKED_BYTES, import_limits.TEXT_BYTES)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if (size := sum(part.file_size for part in parts)) > most:
        raise InvalidInputError(
            f"it unpacks to {size // import_limits.MEGABYTE:,} MB; "
            f"the limit is {most // import_limits.MEGABYTE:,} MB"
        )
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise InvalidInputError("it is damaged, or not a DOCX file: Word doesn't pack it this way")


def _blocks(roots: list[Element], styles: dict[str, Element]) -> Iterator[DocumentBlock]:
    """A table counts as one paragraph, and the items of a list make one block."""
    items: list[str] = []
    number = 0
    for element in (one for root in roots for one in _found(root, f"{_W}p", f"{_W}tbl")):
        is_table = element.tag == f"{_W}tbl"
        text = _table(element) if is_table else _text(element).strip()
        hidden = _text(element, hidden=True).strip()
        if not (text or hidden):
            continue
        number += 1
        level, is_item = (0, False) if is_table else _role(element, styles)
        if is_item and not level and not hidden:
            items.append(f"- {text}")
            continue
        if items:
            yield DocumentBlock("\n".join(items), number - len(items), number - 1)
            items = []
        if text:
            yield DocumentBlock(
                text, number, number, level, BlockShape.TABLE if is_table else BlockShape.PROSE
            )
        if hidden:
            yield DocumentBlock(hidden, number, number, 0, BlockShape.HIDDEN)
    if items:
        yield DocumentBlock("\n".join(items), number - len(items) + 1, number)


def _found(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost with these tags, through content controls and tracked insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _found(child, *tags)


def _table(table: Element) -> str:
    rows = ([_text(cell) for cell in _found(row, f"{_W}tc")] for row in _found(table, f"{_W}tr"))
    return "\n".join(table_row(cells) for cells in rows if "".join(cells).strip())


def _text(element: Element, *, hidden: bool = False) -> str:
    """What shows of it, or else what is hidden."""

    def written(parent: Element, is_hidden: bool) -> str:
        if parent.tag in _TEXTS or parent.tag in _MARKS:
            return (_MARKS.get(parent.tag) or parent.text or "") if is_hidden == hidden else ""
        is_hidden |= _value(parent, "rPr", "vanish") not in (None, "0", "false", "off")
        children = [child for child in parent if child.tag not in _LEFT_OUT]
        if str(parent.tag).startswith(MATH):
            return in_line(parent, [(child.tag, written(child, is_hidden)) for child in children])
        texts: list[str] = []
        for is_raised, run in groupby(children, _is_raised):  # Word splits "-6" as it likes
            text = "".join("\n" * (one.tag == f"{_W}p") + written(one, is_hidden) for one in run)
            texts.append(raised(texts[-1] if texts else "", text) if is_raised else text)
        return "".join(texts)

    return written(element, False)


def _is_raised(run: Element) -> bool:
    return run.tag == f"{_W}r" and _value(run, "rPr", "vertAlign") == "superscript"


def _role(paragraph: Element, styles: dict[str, Element]) -> tuple[int, bool]:
    """Its level as a heading, and whether it is in a list: by itself, or by its styles."""
    element, is_item = paragraph, False
    style_id = _value(paragraph, "pPr", "pStyle")
    for _ in range(20):  # styles may be based on each other in a circle
        is_item = is_item or _value(element, "pPr", "numPr", "numId") not in (None, "0")
        # Built-in styles have their English names in every language of Word.
        name = (_value(element, "name") or "").lower()
        if named := re.fullmatch(r"heading ([1-9])|title", name):
            return min(int(named[1] or 1), DEEPEST), False
        if re.fullmatch("[0-9]", outline := _value(element, "pPr", "outlineLvl") or ""):
            return 0 if outline == "9" else min(int(outline) + 1, DEEPEST), is_item
        if style_id is None or style_id not in styles:
            break
        element = styles[style_id]
        style_id = _value(element, "basedOn")
    return 0, is_item


def _value(element: Element, *path: str) -> str | None:
    found = element.find("/".join(_W + name for name in path))
    return None if found is None else str(found.get(f"{_W}val", ""))
