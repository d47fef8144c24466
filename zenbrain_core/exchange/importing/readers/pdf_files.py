"""The text of a PDF, by page. Its headings are its bookmarks or, without any, its larger type."""

import logging
import math
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from zenbrain_core.content.chunking import MOST_CHARACTERS
from zenbrain_core.errors import InvalidInputError, missing_extra
from zenbrain_core.exchange.importing.items import Problem
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.text.blocks import DEEPEST, DocumentBlock, ParsedDocument

try:
    import pypdf
    from pypdf import errors
except ImportError as error:
    raise missing_extra("documents", error) from error

# On a damaged file, pypdf lets through whatever its code runs into.
_FAULTS = (
    *(errors.PyPdfError, errors.DependencyError, zlib.error, struct.error, OSError),
    *(ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError),
    *(EOFError, NameError, StopIteration, TypeError, ValueError),
)
_LIGATURES = dict(zip(range(0xFB00, 0xFB05), ["ff", "fi", "fl", "ffi", "ffl"], strict=True))
_HYPHENATED = re.compile(r"(?<=[^\W\d_][a-zäöüß])[-\xad]\n(?!(?:and|or|und|oder) )(?=[a-zäöüß])")
# "Day 3" at the top of page 3 is a heading.
_PAGE_NUMBER = re.compile(
    r"(?i)\b(?:page|seite|p\.|s\.) ?(\d{1,5})\b"
    r"|(?:^|[-–—|·•] )(\d{1,5})(?=$| ?[–—|·•/]| -$| of | von )"
)
_LARGER = 1.15  # times the body's type, from which a line is a heading
_LONGEST_HEADING = 120
_NO_TITLES = ("untitled", "(anonymous)", "unbenannt")
_SHORT = 0.8  # of the page's longest line; a sentence that ends on such a line ends its paragraph


class _PrintedLine(NamedTuple):
    text: str
    size: float
    level: int = 0


def parse(source: Source) -> tuple[ParsedDocument, list[Problem]]:
    if not (log := logging.getLogger("pypdf")).handlers:  # or what it mends goes to the terminal
        log.addHandler(logging.NullHandler())
    with source.open() as stream:
        try:
            reader = pypdf.PdfReader(stream)
            is_locked = reader.is_encrypted and not reader.decrypt("")
            sheets = [] if is_locked else list(reader.pages)
        except errors.DependencyError as error:
            raise InvalidInputError(f"the PDF is encrypted, and {error}") from error
        except _FAULTS as error:
            raise InvalidInputError(f"it is damaged, or not a PDF: {error!s:.100}") from error
        if is_locked:
            raise InvalidInputError("the PDF is encrypted: save a copy without a password")
        pages, problems = _pages(sheets)
        title, bookmarks = _title(reader), _bookmarks(reader)
    if not any(pages):
        if not sheets or any("damaged" in one.reason for one in problems):
            raise InvalidInputError("the PDF is damaged: no page of it can be read")
        raise InvalidInputError("the PDF has no text; if it is scanned, run OCR on it first")
    pages = _without_margins(pages)
    marked = _by_bookmarks(pages, bookmarks) if bookmarks else _by_size(pages)
    blocks = [block for number, page in enumerate(marked, 1) for block in _blocks(page, number)]
    return ParsedDocument(blocks, "pdf", "page", title), problems


def _pages(sheets: Sequence[pypdf.PageObject]) -> tuple[list[list[_PrintedLine]], list[Problem]]:
    pages: list[list[_PrintedLine]] = []
    problems, characters = [], 0
    for number, sheet in enumerate(sheets, 1):
        try:
            lines, reason = _lines(sheet), "it has no text; if it is scanned, run OCR on it first"
        except errors.DependencyError as error:
            raise InvalidInputError(f"the PDF can't be read: {error}") from error
        except _FAULTS as error:
            lines, reason = [], f"it is damaged: {error!s:.100}"
        if not any(line.text for line in lines):
            lines = []
            problems.append(Problem(f"page {number}", reason))
        pages.append(lines)
        if (characters := characters + sum(len(line.text) for line in lines)) > MOST_CHARACTERS:
            raise InvalidInputError(f"it has over {MOST_CHARACTERS:,} characters: split it")
    return pages, problems


def _lines(sheet: pypdf.PageObject) -> list[_PrintedLine]:
    sizes: dict[str, float] = {}

    def note(text: str, page: Sequence[float], own: Sequence[float], _: Any, size: float) -> None:
        height = size * math.hypot(*page[2:4]) * math.hypot(*own[2:4])
        for line in text.split("\n"):
            sizes[line.strip()] = round(min(height, sizes.get(line.strip(), height)), 1)

    lines = (line.strip() for line in sheet.extract_text(visitor_text=note).split("\n"))
    return [_PrintedLine(line.translate(_LIGATURES), sizes.get(line, 0.0)) for line in lines]


def _without_margins(pages: list[list[_PrintedLine]]) -> list[list[_PrintedLine]]:
    """Less the page numbers and running titles: first or last lines that most pages repeat."""

    def forms(number: int, line: _PrintedLine) -> set[str]:
        counted = _PAGE_NUMBER.sub(
            lambda found: f"#{int(found[found.lastindex or 0]) - number}", line.text, count=1
        )
        return {line.text, counted}

    for edge in (0, -1):
        lines = {number: page[edge] for number, page in enumerate(pages) if len(page) > 1}
        counts = Counter(form for one in lines.items() for form in forms(*one))
        running = {form for form, count in counts.items() if count > max(2, len(pages) / 2)}
        repeats = [number for number, line in lines.items() if running & forms(number, line)]
        for number in repeats:
            if number != repeats[0] or lines[number].text not in running:  # a title is kept once
                del pages[number][edge]
    return pages


def _title(reader: pypdf.PdfReader) -> str | None:
    try:
        title = reader.metadata.title if reader.metadata else None
    except _FAULTS:
        return None
    return str(title) if isinstance(title, str) and title.lower() not in _NO_TITLES else None


def _bookmarks(reader: pypdf.PdfReader) -> list[tuple[int, str, int]]:
    """The page, from 0, the heading and the level of each."""

    def walk(entries: list[Any], level: int) -> Iterator[tuple[int, str, int]]:
        for entry in entries:
            if isinstance(entry, list):
                yield from walk(entry, min(level + 1, DEEPEST))
            elif (page := reader.get_destination_page_number(entry)) is not None:
                yield page, " ".join(str(entry.title or "").split()), level

    try:
        return [one for one in walk(reader.outline, 1) if one[1]]
    except _FAULTS:
        return []


def _by_bookmarks(
    pages: list[list[_PrintedLine]], bookmarks: list[tuple[int, str, int]]
) -> list[list[_PrintedLine]]:
    """One that no line of its page spells stands at the top, or after the page's last."""
    starts: Counter[int] = Counter()
    for number, heading, level in bookmarks:
        if not 0 <= number < len(pages):
            continue
        page, start = pages[number], starts[number]
        at = next((n for n in range(start, len(page)) if _spells(page[n].text, heading)), None)
        if at is None:
            page.insert(at := start, _PrintedLine(heading, 0.0))
        page[at], starts[number] = page[at]._replace(level=level), at + 1
    return pages


def _spells(line: str, heading: str) -> bool:
    """With or without its number."""
    bare = ["".join(one.casefold().split()).lstrip("0123456789.") for one in (line, heading)]
    return bare[0] == bare[1] != ""


def _by_size(pages: list[list[_PrintedLine]]) -> list[list[_PrintedLine]]:
    amounts: Counter[float] = Counter()
    for line in (line for page in pages for line in page if line.size > 0):
        amounts[line.size] += len(line.text)
    body = max(amounts, key=amounts.__getitem__, default=0.0)
    larger = sorted((size for size in amounts if size >= body * _LARGER), reverse=True)
    levels = {size: min(rank, DEEPEST) for rank, size in enumerate(larger, 1)}

    def marked(line: _PrintedLine) -> _PrintedLine:
        is_fit = len(line.text) <= _LONGEST_HEADING and any(map(str.isalpha, line.text))
        return line._replace(level=levels.get(line.size, 0)) if is_fit else line

    return [list(map(marked, page)) for page in pages]


def _blocks(page: list[_PrintedLine], number: int) -> Iterator[DocumentBlock]:
    short = _SHORT * max((len(line.text) for line in page), default=0)
    gathered: list[str] = []
    for line in [*page, _PrintedLine("", 0.0)]:
        if line.text and not line.level:
            gathered.append(line.text)
        ends = len(line.text) < short and line.text.endswith(tuple(".!?。！？"))
        if gathered and (ends or line.level or not line.text):
            yield DocumentBlock(_HYPHENATED.sub("", "\n".join(gathered)), number, number)
            gathered = []
        if line.level:
            yield DocumentBlock(line.text, number, number, line.level)
