"""A document as a row of headings and paragraphs, whatever format it was read from."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

DEEPEST = 6  # level of a heading

_UNDER_TABLE_HEAD = re.compile(r"(?=[^|]*\|)(?=[^-]*-)[\s|:-]+")


class BlockShape(Enum):
    PROSE = auto()
    CODE = auto()
    """Its first line is a fence."""
    TABLE = auto()
    """A row to a line, and its first is the header."""
    HIDDEN = auto()
    """Text that a person reading the document doesn't see."""


class DocumentBlock(NamedTuple):
    text: str
    first: int  # line, page or paragraph
    last: int
    level: int = 0  # of a heading
    shape: BlockShape = BlockShape.PROSE


class ParsedDocument(NamedTuple):
    blocks: Sequence[DocumentBlock]
    format: str
    unit: str = "line"  # what the blocks' places count
    title: str | None = None
    tags: Sequence[str] = ()
    properties: Sequence[str] = ()  # the rest of its front matter: "author: Dana"


def is_under_table_head(line: str) -> bool:
    return bool(_UNDER_TABLE_HEAD.fullmatch(line))


def table_row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()) for cell in cells) + " |"
