"""A document as a row of headings and paragraphs, and how Markdown and plain text become one."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

DEEPEST = 6  # level of a heading

_FENCE = re.compile(r"\s*+(`{3,}+(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*))?")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}+|-{3,}+)\s*")
_RULE = re.compile(r" {0,3}([-*_])(?:[ \t]*+\1){2,}+\s*")
_ITEM = re.compile(r"\s*+(?:[-*+>]|\d{1,9}[.)])\s")
_UNDER_TABLE_HEAD = re.compile(r"(?=[^|]*\|)(?=[^-]*-)[\s|:-]+")
_SETTING = re.compile(r"([\w-]+):(?:\s(.*))?")


class Shape(Enum):
    PROSE = auto()
    CODE = auto()
    """Its first line is a fence."""
    TABLE = auto()
    """A row to a line, and its first is the header."""
    HIDDEN = auto()
    """Text that a person reading the document doesn't see."""


class Block(NamedTuple):
    text: str
    first: int  # line, page or paragraph
    last: int
    level: int = 0  # of a heading
    shape: Shape = Shape.PROSE


class Content(NamedTuple):
    blocks: Sequence[Block]
    format: str
    unit: str = "line"  # what the blocks' places count
    title: str | None = None


def from_text(text: str) -> Content:
    """Blank lines part the paragraphs, and an underlined line is a heading."""
    return Content(list(_blocks(_lines(text), 0, is_markdown=False)), "text")


def from_markdown(text: str) -> Content:
    lines = _lines(text)
    end = _front_matter_end(lines)
    settings = filter(None, map(_SETTING.fullmatch, lines[:end]))
    title = next((one[2].strip(" '\"") for one in settings if one[1] == "title" and one[2]), None)
    blocks = [Block("\n".join(lines[1 : end - 1]), 2, end - 1)] if end else []
    return Content([*blocks, *_blocks(lines, end, is_markdown=True)], "markdown", title=title)


def fence_of(line: str) -> str | None:
    found = _FENCE.match(line)
    return found[1] if found else None


def closes_fence(line: str, fence: str) -> bool:
    return line.strip().startswith(fence) and not line.strip().strip(fence[0])


def is_under_table_head(line: str) -> bool:
    return bool(_UNDER_TABLE_HEAD.fullmatch(line))


def table_row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()) for cell in cells) + " |"


def _lines(text: str) -> list[str]:
    """As an editor counts them, which `splitlines` doesn't."""
    return [line.rstrip() for line in re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))]


def _front_matter_end(lines: list[str]) -> int:
    if lines[0] != "---" or not _SETTING.fullmatch("".join(lines[1:2])):
        return 0
    return next((at + 1 for at in range(2, len(lines)) if lines[at] in ("---", "...")), 0)


def _blocks(lines: list[str], at: int, *, is_markdown: bool) -> Iterator[Block]:
    while at < len(lines):
        line, end = lines[at], at + 1
        if not line or _RULE.fullmatch(line):
            pass
        elif is_markdown and (fence := fence_of(line)):
            end = _fence_end(lines, end, fence)
            yield Block("\n".join(lines[at:end]), at + 1, end, shape=Shape.CODE)
        elif is_markdown and (heading := _HEADING.fullmatch(line)):
            yield Block(without_closing(heading[2] or ""), end, end, len(heading[1]))
        elif _is_underlined(lines, at):
            end += 1
            yield Block(line.strip(), at + 1, at + 1, 1 if "=" in lines[at + 1] else 2)
        else:
            while end < len(lines) and lines[end] and not (is_markdown and _interrupts(lines, end)):
                end += 1
            shape = Shape.TABLE if _starts_table(lines, at) else Shape.PROSE
            yield Block("\n".join(lines[at:end]), at + 1, end, shape=shape)
        at = end


def without_closing(heading: str) -> str:
    """Of "Title ##", but not of "C#"."""
    bare = heading.rstrip("#")
    return bare.rstrip() if not bare or bare[-1] in " \t" else heading


def _fence_end(lines: list[str], start: int, fence: str) -> int:
    for at in range(start, len(lines)):
        if closes_fence(lines[at], fence):
            return at + 1
    return len(lines)


def _is_underlined(lines: list[str], at: int) -> bool:
    below = "".join(lines[at + 1 : at + 2])
    return bool(_UNDERLINE.fullmatch(below)) and not _ITEM.match(lines[at])


def _starts_table(lines: list[str], at: int) -> bool:
    is_row = "|" in lines[at] and not is_under_table_head(lines[at])
    return is_row and is_under_table_head("".join(lines[at + 1 : at + 2]))


def _interrupts(lines: list[str], at: int) -> bool:
    line = lines[at]
    return bool(
        fence_of(line)
        or _HEADING.fullmatch(line)
        or _RULE.fullmatch(line)
        or _starts_table(lines, at)
    )
