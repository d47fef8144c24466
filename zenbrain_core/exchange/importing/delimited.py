"""Delimited text as rows of cells.

The csv module can't go on after a quote that is never closed, and the size of its cells is a
setting of the whole process.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zenbrain_core.exchange.importing.items import Problem

NO_DELIMITER = "\n"  # that of a table with one column


class CellRow(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def rows(text: str, delimiter: str) -> Iterator[CellRow | Problem]:
    """Those that are not empty, with their cells stripped."""
    start, line, parser = 0, 1, _CellScanner(text, delimiter)
    while start < len(text):
        end = parser.line_end(start)
        cells: list[str] | None = text[start:end].split(delimiter)
        if text.find('"', start, end) >= 0:
            cells, end = parser.quoted_row(start)
        if cells is None:
            yield Problem(f"line {line}", "a quote is opened and never closed")
        elif any(stripped := [cell.strip() for cell in cells]):
            yield CellRow(line, stripped)
        line += text.count("\n", start, end) + 1
        start = end + 1


class _CellScanner:
    def __init__(self, text: str, delimiter: str) -> None:
        self._text, mark = text, re.escape(delimiter)
        ends = rf'" *(?=[{mark}\n]|\Z)'
        self._doubled = re.compile(rf' *"([^"]*+(?:""[^"]*+)*+){ends}')
        self._escaped = re.compile(rf' *"((?:[^"\\\n]|\\.)*+){ends}')
        # A cell that isn't quoted may still start with a quotation.
        self._bare = re.compile(rf'(?: *"[^"\n]*+"|(?! *"))[^{mark}\n]*')

    def line_end(self, start: int) -> int:
        end = self._text.find("\n", start)
        return len(self._text) if end < 0 else end

    def quoted_row(self, start: int) -> tuple[list[str] | None, int]:
        """Its cells, and where it ends."""
        cells = []
        while True:
            if found := self._doubled.match(self._text, start):
                cells.append(found[1].replace('""', '"'))
            elif found := self._escaped.match(self._text, start):
                cells.append(re.sub(r'\\(["\\])', r"\1", found[1]))
            elif (found := self._bare.match(self._text, start)) and not _is_torn(found[0]):
                cells.append(found[0])
            else:
                return None, self.line_end(start)
            if self._text[found.end() : found.end() + 1] in ("\n", ""):
                return cells, found.end()
            start = found.end() + 1


def _is_torn(cell: str) -> bool:
    return cell.lstrip().startswith('"') and cell.count('"') % 2 == 1
