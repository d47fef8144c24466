"""The parser of Markdown and plain text, for notes and for documents alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Literal

from zenbrain_core.exchange.importing import wrapping
from zenbrain_core.exchange.importing.items import Note, Skipped
from zenbrain_core.text.blocks import BlockShape, DocumentBlock, is_under_table_head

# What `zenbrain init` writes between these is about ZenBrain, not about the project.
OWN_BLOCK = ("<!-- zenbrain:begin -->", "<!-- zenbrain:end -->")
_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}).*")
_HEADING = re.compile(r"(#{1,6})(?:\s+(.*))?")
_ITEM = re.compile(r"(?:[-*+–]\s+|[•◦▪‣●·]\s*|(\d{1,3}[.)])\s+)(\S.*)")
_RULE = re.compile(r"([-*_=])(?: *\1){2,}+|[-*+•]")
_QUOTE_MARKS = re.compile(r"^(?:>(?: |$|(?=>)))+")
_COMMENT_OR_CODE = re.compile(r"`[^`]*`|<!--")
_MARKUP_ONLY = re.compile(
    r"\[[^]^]{1,200}\]: *<?(?:https?://|[#./])\S*(?: +[\"(].*)?"  # a link's definition
    r"|(?:\[?!\[[^]]{0,200}\]\([^)]*\)(?:\]\([^)]*\))? *)++"  # images
    r"|!\[\[[^]]{1,200}\]\]|%%[^%]*%%"  # Obsidian's embedded files and comments
    r"|(?:</?(?:br|hr|p|div|img|a|details|center|picture|source)\b[^<>]*> *)++"
)
_MONTH_NEXT = re.compile(r"\d\d?\. \w+\.? \d{4}\b")  # "3. März 2025" starts no list

Dialect = Literal["markdown", "rules", "text"]


@dataclass
class MarkupElement:
    sort: Literal["heading", "paragraph", "item", "code", "table", "row", "break"]
    line: int
    lines: list[str] = field(default_factory=list)
    depth: int = 0  # a heading's level, or another element's indentation
    number: str = ""  # of an item in an ordered list: "2."
    is_fenced: bool = False


class MarkupParser:
    """A text's elements in order. Its `lines` are as written, less the `comments`."""

    def __init__(self, text: str, dialect: Dialect, *, is_document: bool = False) -> None:
        self.lines = [line.rstrip().lstrip("\ufeff") for line in text.split("\n")]
        self.elements: list[MarkupElement] = []
        self.comments: list[DocumentBlock] = []
        self.remarks: list[Note | Skipped] = []
        self._has_markup, self._is_document = dialect != "text", is_document
        self._has_fences = self._has_markup or not is_document  # reStructuredText underlines with ~
        self._at = 0  # the number of lines read, and so that of the last one
        self._open: MarkupElement | None = None  # what the next line may continue
        self._searched: dict[tuple[str, bool], int] = {}  # in vain, up to this line
        while self._at < len(self.lines):
            self._read(self._take())

    def _read(self, line: str) -> None:
        text = line.lstrip()
        indent = len(line[: len(line) - len(text)].expandtabs(4))
        if self._has_markup and text and self._starts_indented_code(indent, text):
            return self._indented_code()
        if self._has_markup and not _FENCE.fullmatch(text):
            text = _QUOTE_MARKS.sub("", self._without_comments(line).lstrip()).strip()
        item = None if _MONTH_NEXT.match(text) else _ITEM.fullmatch(text)
        if not text:
            self._open = None
        elif self._has_fences and (fence := _FENCE.fullmatch(item[2] if item else text)):
            self._fenced_code(fence, indent)
        elif self._has_markup and (heading := _HEADING.fullmatch(text)):
            title = _without_closing(heading[2] or "")
            self._add(MarkupElement("heading", self._at, [title], len(heading[1])))
        elif self._open and self._underlines(self._open, text):
            self._open.sort, self._open.depth = "heading", 1 if text[0] == "=" else 2
            self._open.lines.append(text)
            self._open = None
        elif _RULE.fullmatch(text):
            if len(text) > 1:
                self._add(MarkupElement("break", self._at))
        elif self._has_markup and "|" in text and is_under_table_head(self._next()):
            self._table(text)
        elif item and not self._is_wrapped_number(item):
            self._add(MarkupElement("item", self._at, [item[2]], indent, item[1] or ""))
        elif self._has_markup and _MARKUP_ONLY.fullmatch(text):
            self.remarks.append(Skipped("lines of images, links or layout"))
        elif self._open and self._continues(self._open, text, indent):
            self._open.lines.append(text)
        else:
            self._add(MarkupElement("paragraph", self._at, [text], indent))
        return None

    def _add(self, element: MarkupElement) -> None:
        self.elements.append(element)
        self._open = element if element.sort in ("paragraph", "item") else None

    def _next(self) -> str:
        return self.lines[self._at] if self._at < len(self.lines) else ""

    def _take(self) -> str:
        self._at += 1
        return self.lines[self._at - 1]

    def _continues(self, element: MarkupElement, text: str, indent: int) -> bool:
        if element.sort == "paragraph" or indent > element.depth:
            return True
        return text[0].islower() and not wrapping.has_ended(element.lines[-1])

    def _is_wrapped_number(self, item: re.Match[str]) -> bool:
        """A sentence may end with a number at the start of a line."""
        if not item[1] or item[1][:-1] == "1" or not self._open:
            return False
        before = self._open.lines[-1]
        is_unfinished = not wrapping.has_ended(before) and not before.endswith(":")
        return self._open.sort == "paragraph" and is_unfinished and len(before) > 50

    def _underlines(self, element: MarkupElement, text: str) -> bool:
        """People also put a rule straight under a note, which must not turn it into a tag."""
        title = element.lines[0]
        if (
            element.sort != "paragraph"
            or len(element.lines) > 1
            or not re.fullmatch("==+|--+", text)
        ):
            return False
        if self._is_document:  # where a heading's words are kept in any case
            return len(text) > 2
        if abs(len(text) - len(title)) <= 2 and not title.endswith("."):
            return True
        return self._has_markup and len(title) <= 80 and not title.endswith(".")

    def _without_comments(self, text: str) -> str:
        """Of the line just taken. A comment that runs on takes the next lines too."""
        kept, start, first = [], 0, self._at
        has_words = bool(re.search(r"[^\W\d]", text.partition("<!--")[0]))
        while found := _COMMENT_OR_CODE.search(text, start):
            if found[0] != "<!--":
                kept.append(text[start : found.end()])
                start = found.end()
                continue
            is_own = text.startswith(OWN_BLOCK[0], found.start()) and self._has(OWN_BLOCK[1], text)
            closing = OWN_BLOCK[1] if is_own else "-->"
            is_inline = has_words and not is_own
            if text.find(closing, found.end()) < 0 and not self._has(closing, "", is_inline):
                break
            kept.append(text[start : found.start()])
            start, line, hidden = found.end(), self._at, []
            while (end := text.find(closing, start)) < 0:
                hidden.append(text[start:])
                text, start = self._take(), 0
            comment = "\n".join([*hidden, text[start:end]])
            self.comments.append(DocumentBlock(comment, line, self._at, shape=BlockShape.HIDDEN))
            start = end + len(closing)
            self.remarks.append(
                Skipped("blocks that zenbrain init wrote" if is_own else "comments")
            )
        shown = "".join(kept) + text[start:]
        self.lines[first - 1 : self._at] = [*[""] * (self._at - first), shown.rstrip()]
        return shown

    def _has(self, closing: str, text: str, in_paragraph: bool = False) -> bool:
        """Whether it is still to come. A comment that starts within a paragraph must end there."""
        if closing in text:
            return True
        at = max(self._at, self._searched.get((closing, in_paragraph), 0))
        while at < len(self.lines) and (self.lines[at] or not in_paragraph):
            if closing in self.lines[at]:
                return True
            at += 1
        self._searched[closing, in_paragraph] = at
        return False

    def _starts_indented_code(self, indent: int, text: str) -> bool:
        if indent < 4 or self._open or _ITEM.fullmatch(text) or _FENCE.fullmatch(text):
            return False
        last = self.elements[-1] if self.elements else None
        return last is not None and (
            last.sort == "heading" or (last.sort == "paragraph" and last.depth == 0)
        )

    def _indented_code(self) -> None:
        element = MarkupElement("code", self._at, [self.lines[self._at - 1]])
        while self._at < len(self.lines) and self._next()[:1] in ("", " ", "\t"):
            element.lines.append(self._take())
        self._add(element)

    def _fenced_code(self, fence: re.Match[str], indent: int) -> None:
        element = MarkupElement("code", self._at, [fence[0]], indent, is_fenced=True)
        marks = fence[1] or fence[2]
        is_quoted = self.lines[self._at - 1].lstrip().startswith(">")
        margin = re.compile(r"\s*> ?" if is_quoted else rf"[ \t]{{0,{indent}}}")
        self._add(element)
        while self._at < len(self.lines):
            found = margin.match(line := self._take())
            element.lines.append(line := line[found.end() :] if found else line)
            if line.strip().startswith(marks) and not line.strip().strip(marks[0]):
                return
        self.remarks.append(Note(f"the code at line {element.line} is never closed: it runs on"))

    def _table(self, header: str) -> None:
        names = [name[:200] for name in _cells(header)]
        self._add(MarkupElement("table", self._at))
        self._take()
        while "|" in self._next():
            row = self._without_comments(self._take())
            cells = zip(chain(names, repeat("")), _cells(row), strict=False)
            if filled := [(name, cell) for name, cell in cells if cell]:
                self._add(MarkupElement("row", self._at, [row_text(filled)]))


def row_text(cells: list[tuple[str, str]]) -> str:
    """With a colon after the first column's name, each row would read as a change to the last."""
    rest = "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells[1:])
    return " — ".join(filter(None, [" ".join(cells[0]).strip(), rest]))


def _without_closing(heading: str) -> str:
    """Of "Title ##", but not of "C#"."""
    bare = heading.rstrip("#")
    return bare.rstrip() if not bare or bare[-1] in " \t" else heading


def _cells(row: str) -> Iterator[str]:
    for cell in re.split(r"(?<!\\)\|", row.strip().removeprefix("|")):
        yield cell.strip().replace("\\|", "|")
