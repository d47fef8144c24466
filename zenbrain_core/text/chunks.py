"""Cuts a document's blocks into chunks.

A chunk is one paragraph, list, table or piece of code, so an edit changes only the chunks that it
touches. Packing paragraphs up to a size would move every later boundary.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from zenbrain_core.text.blocks import BlockShape, DocumentBlock, is_under_table_head
from zenbrain_core.text.sentences import split_sentences

LONGEST = 1_500  # characters of a chunk
LONGEST_HEADING = 200
_LONGEST_REPEATED = 500  # of a fence or a table's header, which each of their chunks gets
_STOPS = tuple(".!?…。！？｡\"'”’」』)")
_REDACTED = re.compile(r"(\[redacted [^\[\]\n]{1,40}\])")
_AFTER_REDACTED = re.compile(_REDACTED.pattern + r"\n{2,}")
_WORD = re.compile(r"[^\s\u200b-\u200d\u2060\ufeff]")


class Piece(NamedTuple):
    text: str
    section: tuple[int, ...]  # (2, 1) for the first section within the second
    headings: tuple[str, ...]
    first: int
    last: int
    is_hidden: bool = False


def redacted(blocks: Sequence[DocumentBlock], redact: Callable[[str], str]) -> list[DocumentBlock]:
    """Redacted as one text, because a key may span paragraphs and pages."""
    whole = "\n".join(block.text for block in blocks)
    if (clean := redact(whole)) == whole:
        return list(blocks)
    lines = iter(_with_lines_of(whole, clean).split("\n"))
    return [
        block._replace(text="\n".join(islice(lines, block.text.count("\n") + 1)))
        for block in blocks
    ]


def pieces(blocks: Iterable[DocumentBlock], unit: str) -> list[Piece]:
    """The chunks in order. Each has its headings, and one with nothing under it is a chunk."""
    found: list[Piece] = []
    path: list[tuple[int, int, str]] = []  # level, number, heading
    bare: Piece | None = None
    for block in blocks:
        if not _WORD.search(block.text):
            continue
        if block.level:
            if bare is not None and block.level <= path[-1][0]:
                found.append(bare)
            number = 1
            while path and path[-1][0] >= block.level:
                number = path.pop()[1] + 1
            path.append((block.level, number, shortened(block.text)))
        section, headings = tuple(one[1] for one in path), tuple(one[2] for one in path)
        if block.level and len(" ".join(block.text.split())) <= LONGEST_HEADING:
            bare = Piece(headings[-1], section, headings, block.first, block.last)
            continue
        is_hidden = block.shape is BlockShape.HIDDEN
        bare = bare if is_hidden else None
        for text, first, last in _parts(block, has_lines=unit == "line"):
            piece = Piece(text, section, headings, first, last, is_hidden)
            if found and _leads_into(found[-1], piece):
                lead = found.pop()
                piece = lead._replace(text=f"{lead.text}\n\n{text}", last=last)
            found.append(piece)
    return [*found, bare] if bare else found


def shortened(heading: str) -> str:
    line = " ".join(heading.split())
    return line if len(line) <= LONGEST_HEADING else line[: LONGEST_HEADING - 1] + "…"


def _with_lines_of(original: str, clean: str) -> str:
    """The redacted text, with the line breaks put back that its credentials took with them."""
    parts = _REDACTED.split(clean)  # what was kept, and between each two a mark
    at, missing = len(parts[0]), original.count("\n") - clean.count("\n")
    for index in range(2, len(parts), 2):
        start = max(at, original.find(parts[index], at))
        is_last = index == len(parts) - 1
        breaks = missing if is_last else min(missing, original.count("\n", at, start))
        parts[index - 1] += "\n" * breaks
        at, missing = start + len(parts[index]), missing - breaks
    return "".join(parts)


def _leads_into(lead: Piece, piece: Piece) -> bool:
    """Whether this is "Run:" before its command, which says little alone."""
    return (
        lead.text.endswith((":", "："))
        and lead.section == piece.section
        and not (lead.is_hidden or piece.is_hidden)
        and len(lead.text) + 2 + len(piece.text) <= LONGEST
    )


def _parts(block: DocumentBlock, *, has_lines: bool) -> Iterator[tuple[str, int, int]]:
    """Each with its own lines, where the block's text is line for line that of the file."""
    text = block.text
    is_exact = has_lines and text.count("\n") == block.last - block.first
    head, tail = _frame(block) if len(text) > LONGEST else ("", "")
    start, line = 0, block.first
    while start < len(text):
        before = head if start else ""
        end = len(text)
        if len(before) + end - start > LONGEST:
            room = LONGEST - len(before) - len(tail)
            end = start + _cut(text[start : start + LONGEST + 100], room, block.shape)
        part = text[start:end]
        if _WORD.search(part):
            first = line + part.count("\n", 0, len(part) - len(part.lstrip()))
            last = first + part.strip().count("\n")
            shown = part.rstrip().lstrip("\n") if block.shape is BlockShape.CODE else part.strip()
            shown = before + _AFTER_REDACTED.sub("\\1\n", shown) + (tail if end < len(text) else "")
            yield (shown, first, last) if is_exact else (shown, block.first, block.last)
        start, line = end, line + part.count("\n")


def _frame(block: DocumentBlock) -> tuple[str, str]:
    """What goes before and after a part of this block, so that it can be read alone."""
    first, second, *_ = [*block.text.split("\n", 2), ""]
    head, tail = "", ""
    if block.shape is BlockShape.CODE and (fence := re.search("`{3,}|~{3,}", first)):
        head, tail = f"{first}\n", f"\n{fence[0]}"
    elif block.shape is BlockShape.TABLE:
        head = f"{first}\n{second}\n" if is_under_table_head(second) else f"{first}\n"
    return (head, tail) if len(head + tail) <= _LONGEST_REPEATED else ("", "")


def _cut(window: str, room: int, shape: BlockShape) -> int:
    """After the last sentence that fits; failing that a line, a word or a character."""
    least = room // 3
    if shape in (BlockShape.PROSE, BlockShape.HIDDEN):
        best = end = 0
        for sentence in split_sentences(window):
            end = window.find(sentence, end) + len(sentence)
            best = end if end <= room and sentence.endswith(_STOPS) else best
        if best >= least:
            return best
    for separator in ("\n", " ", "，", "、"):
        if (at := window.rfind(separator, least, room)) >= 0:
            return at + 1
    return room
