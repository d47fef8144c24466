"""Markdown and plain text as blocks: headings, paragraphs, list items, code and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Literal

from zenbrain_core.exchange.importing import wrapping
from zenbrain_core.exchange.importing.items import Note, Skipped
from zenbrain_core.text.blocks import closes_fence, is_under_table_head, without_closing

# What `zenbrain init` writes between these is about ZenBrain, not about the project.
OWN_BLOCK = ("<!-- zenbrain:begin -->", "<!-- zenbrain:end -->")
_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}).*")
_HEADING = re.compile(r"(#{1,6})(?:\s+(.*))?")
_ITEM = re.compile(r"(?:[-*+–]\s+|[•◦▪‣●·]\s*|(\d{1,3}[.)])\s+)(\S.*)")
_RULE = re.compile(r"([-*_=])(?: *\1){2,}+|[-*+•]")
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
class Block:
    sort: Literal["heading", "paragraph", "item", "code", "row", "break"]
    line: int
    lines: list[str] = field(default_factory=list)
    depth: int = 0  # a heading's level, or another block's indentation
    number: str = ""  # of an item in an ordered list: "2."


class Outline:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self._lines = [line.rstrip().lstrip("\ufeff") for line in text.split("\n")]
        self._has_markup = dialect != "text"
        self._at = 0  # the number of lines read, and so that of the last one
        self._open: Block | None = None  # what the next line may continue
        self._unclosed: set[str] = set()
        self.blocks: list[Block] = []
        self.remarks: list[Note | Skipped] = []
        while self._at < len(self._lines):
            self._at += 1
            self._read(self._lines[self._at - 1])

    def _read(self, line: str) -> None:
        text = line.lstrip()
        indent = len(line[: len(line) - len(text)].expandtabs(4))
        if self._has_markup and text and self._starts_indented_code(indent, text):
            return self._indented_code()
        if self._has_markup and not _FENCE.fullmatch(text):
            text = re.sub(r"^(?:>(?: |$|(?=>)))+", "", self._without_comments(text)).strip()
        item = None if _MONTH_NEXT.match(text) else _ITEM.fullmatch(text)
        if not text:
            self._open = None
        elif fence := _FENCE.fullmatch(item[2] if item else text):
            self._fenced_code(fence, indent)
        elif self._has_markup and (heading := _HEADING.fullmatch(text)):
            title = without_closing(heading[2] or "")
            self._add(Block("heading", self._at, [title], len(heading[1])))
        elif self._open and self._underlines(self._open, text):
            self._open.sort, self._open.depth = "heading", 1 if text[0] == "=" else 2
            self._open = None
        elif _RULE.fullmatch(text):
            if len(text) > 1:
                self._add(Block("break", self._at))
        elif self._has_markup and "|" in text and is_under_table_head(self._next()):
            self._table(text)
        elif item and not self._is_wrapped_number(item):
            self._add(Block("item", self._at, [item[2]], indent, item[1] or ""))
        elif self._has_markup and _MARKUP_ONLY.fullmatch(text):
            self.remarks.append(Skipped("lines of images, links or layout"))
        elif self._open and self._continues(self._open, text, indent):
            self._open.lines.append(text)
        else:
            self._add(Block("paragraph", self._at, [text], indent))
        return None

    def _add(self, block: Block) -> None:
        self.blocks.append(block)
        self._open = block if block.sort in ("paragraph", "item") else None

    def _next(self) -> str:
        return self._lines[self._at] if self._at < len(self._lines) else ""

    def _continues(self, block: Block, text: str, indent: int) -> bool:
        if block.sort == "paragraph" or indent > block.depth:
            return True
        return text[0].islower() and not wrapping.has_ended(block.lines[-1])

    def _is_wrapped_number(self, item: re.Match[str]) -> bool:
        """A sentence may end with a number at the start of a line."""
        if not item[1] or item[1][:-1] == "1" or not self._open:
            return False
        before = self._open.lines[-1]
        is_unfinished = not wrapping.has_ended(before) and not before.endswith(":")
        return self._open.sort == "paragraph" and is_unfinished and len(before) > 50

    def _underlines(self, block: Block, text: str) -> bool:
        """People also put a rule straight under a note, which must not turn it into a tag."""
        title = block.lines[0]
        if block.sort != "paragraph" or len(block.lines) > 1 or not re.fullmatch("==+|--+", text):
            return False
        if abs(len(text) - len(title)) <= 2 and not title.endswith("."):
            return True
        return self._has_markup and len(title) <= 80 and not title.endswith(".")

    def _without_comments(self, text: str) -> str:
        kept, start = [], 0
        while found := _COMMENT_OR_CODE.search(text, start):
            if found[0] != "<!--":
                kept.append(text[start : found.end()])
                start = found.end()
                continue
            is_own = text.startswith(OWN_BLOCK[0], found.start()) and self._has(OWN_BLOCK[1], text)
            closing = OWN_BLOCK[1] if is_own else "-->"
            if text.find(closing, found.end()) < 0 and not self._has(closing, ""):
                break
            kept.append(text[start : found.start()])
            start = found.end()
            while (end := text.find(closing, start)) < 0:
                text, start, self._at = self._next(), 0, self._at + 1
            start = end + len(closing)
            self.remarks.append(
                Skipped("blocks that zenbrain init wrote" if is_own else "comments")
            )
        return "".join(kept) + text[start:]

    def _has(self, closing: str, text: str) -> bool:
        """Whether it is still to come. A search that failed is not made again."""
        if closing in text:
            return True
        later = range(self._at, len(self._lines))
        if closing in self._unclosed or not any(closing in self._lines[at] for at in later):
            self._unclosed.add(closing)
        return closing not in self._unclosed

    def _starts_indented_code(self, indent: int, text: str) -> bool:
        if indent < 4 or self._open or _ITEM.fullmatch(text) or _FENCE.fullmatch(text):
            return False
        last = self.blocks[-1] if self.blocks else None
        return last is not None and (
            last.sort == "heading" or (last.sort == "paragraph" and last.depth == 0)
        )

    def _indented_code(self) -> None:
        block = Block("code", self._at, [self._lines[self._at - 1]])
        while self._at < len(self._lines) and self._next()[:1] in ("", " ", "\t"):
            block.lines.append(self._next())
            self._at += 1
        self._add(block)

    def _fenced_code(self, fence: re.Match[str], indent: int) -> None:
        block, marks = Block("code", self._at, [fence[0]], indent), fence[1] or fence[2]
        is_quoted = self._lines[self._at - 1].lstrip().startswith(">")
        margin = re.compile(r"\s*> ?" if is_quoted else rf"[ \t]{{0,{indent}}}")
        self._add(block)
        while self._at < len(self._lines):
            found = margin.match(line := self._next())
            block.lines.append(line := line[found.end() :] if found else line)
            self._at += 1
            if closes_fence(line, marks):
                return
        self.remarks.append(Note(f"the code at line {block.line} is never closed: it runs on"))

    def _table(self, header: str) -> None:
        names = [name[:200] for name in _cells(header)]
        self._at += 1
        while "|" in self._next():
            row = self._next()
            self._at += 1
            cells = zip(chain(names, repeat("")), _cells(self._without_comments(row)), strict=False)
            if filled := [(name, cell) for name, cell in cells if cell]:
                # With a colon after the first name, each row would read as a change to the last.
                rest = "; ".join(f"{name}: {cell}" if name else cell for name, cell in filled[1:])
                text = " — ".join(filter(None, [" ".join(filled[0]).strip(), rest]))
                self._add(Block("row", self._at, [text]))
        self._open = None


def _cells(row: str) -> Iterator[str]:
    for cell in re.split(r"(?<!\\)\|", row.strip().removeprefix("|")):
        yield cell.strip().replace("\\|", "|")
