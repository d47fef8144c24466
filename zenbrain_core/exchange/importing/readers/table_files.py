"""CSV and its relatives: finds the delimiter and the header, and leaves the rest to `records`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from zenbrain_core.exchange.importing import delimited, fields, own_views, row_items
from zenbrain_core.exchange.importing.date_values import is_date
from zenbrain_core.exchange.importing.decoding import text_of
from zenbrain_core.exchange.importing.delimited import NO_DELIMITER, CellRow
from zenbrain_core.exchange.importing.items import Found, ImportOptions, Note, Problem
from zenbrain_core.exchange.importing.sources import Source

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 40
# An apostrophe keeps a spreadsheet from taking a cell for a formula.
_GUARD = re.compile(r"\A'(?='*\s*[=+\-@＝＋－＠]|'*[\t\r\n])")


class _TableLayout(NamedTuple):
    delimiter: str
    first: CellRow
    """The header, or without one the first row."""
    has_header: bool


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    decoded = text_of(source, by_record=True)
    text, delimiters = decoded.read().rstrip("\x1a"), _DELIMITERS
    if fence := re.match(r"\s*```\w*\n", text):  # as copied from a chat
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    if declared := re.match(r'(?i)"?sep=([^\w\n"])"?[,;\t]*\n', text):
        text, delimiters = text[declared.end() - 1 :], declared[1]
    samples = {one: _sample(text, one) for one in delimiters + NO_DELIMITER}
    table = _by_names(samples, options) or _by_shape(samples) or _one_column(samples, options)
    yield from decoded.notes
    if table is None:  # nothing but empty or broken rows
        found = delimited.rows(text, delimiters[0])
        yield from (row for row in found if isinstance(row, Problem))
        return
    sample = samples[table.delimiter]
    names = _names(table, sample)
    if above := [row for row in sample if row.line < table.first.line]:
        title = " ".join(cell for row in above for cell in row.filled)
        yield Note(f"what stands above line {table.first.line} was left out: {title!r:.80}")
    if not table.has_header:
        yield Note(f"it has no header, so its columns are called {', '.join(names[:12])}")
    yield from row_items.read(
        lambda: _records(text, table, names), options, has_header=table.has_header
    )


def _records(
    text: str, table: _TableLayout, names: list[str]
) -> Iterator[row_items.FieldRow | Problem]:
    guard = own_views.CELL_GUARD if own_views.COLUMNS.issubset(names) else _GUARD
    for row in delimited.rows(text, table.delimiter):
        if isinstance(row, Problem):
            yield row
        elif row.line < table.first.line or (table.has_header and row.cells == table.first.cells):
            continue
        elif table.delimiter == "|" and not "".join(row.cells).strip("-:"):
            continue  # the rule of a table in Markdown
        elif any(row.cells[len(names) :]):
            counts = f"it has {len(row.cells)} cells, and the table {len(names)}"
            yield Problem(f"line {row.line}", f"{counts}: quote a text with {table.delimiter!r}")
        else:
            cells = [guard.sub("", cell) for cell in row.cells] + [""] * len(names)
            yield row_items.FieldRow(f"line {row.line}", dict(zip(names, cells, strict=False)))


def _sample(text: str, delimiter: str) -> list[CellRow]:
    first = islice(delimited.rows(text, delimiter), _SAMPLE_ROWS)
    return [row for row in first if isinstance(row, CellRow)]


def _by_names(samples: dict[str, list[CellRow]], options: ImportOptions) -> _TableLayout | None:
    """The header is the row with the most names that mean something."""
    best, most = None, 0
    for delimiter, sample in samples.items():
        widest = 0
        for row in sample:
            filled = row.filled
            known = len({name.lower() for name in filled if _is_known(name, options)})
            could_be = widest < len(filled) and all(map(_is_name, filled))
            is_likely = known > max(1, len(filled) / 2) and not any(map(is_date, filled[:50]))
            if len(filled) > 1 and known > most and (could_be or is_likely):
                best, most = _TableLayout(delimiter, row, has_header=True), known
            widest = max(widest, len(filled))
    return best


def _by_shape(samples: dict[str, list[CellRow]]) -> _TableLayout | None:
    """The delimiter is the one that gives most rows the same number of cells."""
    best, most = None, 0.6
    lines = samples[NO_DELIMITER]
    for delimiter, sample in samples.items():
        widths = Counter(len(row.cells) for row in sample if len(row.filled) > 1)
        if not widths:
            continue
        [(width, count)] = widths.most_common(1)
        start = next(at for at, row in enumerate(sample) if len(row.filled) > 1)
        first, *rest = sample[start:]
        has_dates = any(is_date(cell) for row in sample for cell in row.cells)
        is_named = all(map(_is_name, first.filled)) and any(map(fields.is_naming, first.filled))
        is_punctuation = (
            delimiter in ",;"
            and not is_named
            and not has_dates
            and bool(lines)
            and not any(re.search(rf"{delimiter}(?! |\d{{3}}\b)", row.cells[0]) for row in lines)
        )
        share = count / len(sample[start:])
        if share > most and start <= max(count, 3) and width > 1 and not is_punctuation:
            differs = any(not _is_name(cell) for row in rest for cell in row.filled)
            has_header = is_named or (differs and all(map(_is_name, first.filled)))
            above = sample[start - 1].filled[0] if start else ""
            is_one_column = delimiter == "," and fields.role(above[:40])[0] == "text"
            if has_header or has_dates or not is_one_column:
                best, most = _TableLayout(delimiter, first, has_header), share
    return best


def _one_column(samples: dict[str, list[CellRow]], options: ImportOptions) -> _TableLayout | None:
    # A spreadsheet pads even a single column.
    padded = (
        one
        for one, sample in samples.items()
        if all(len(row.cells) > 1 == len(row.filled) for row in sample)
    )
    delimiter = next(padded, NO_DELIMITER)
    if not (sample := samples[delimiter]):
        return None
    named = [_is_known(row.filled[0], options, "text") for row in sample[:3]] + [False]
    for at, row in enumerate(sample[:3]):
        if named[at] and not named[at + 1]:  # "Notes" may be the title above "Text"
            return _TableLayout(delimiter, row, has_header=True)
    return _TableLayout(delimiter, sample[0], has_header=_is_known(sample[0].filled[0], options))


def _is_known(name: str, options: ImportOptions, role: str = "") -> bool:
    if len(name) > 200:
        return False
    if options.text_field and fields.plain(name) == fields.plain(options.text_field):
        return True
    found = fields.role(name)[0]
    return found == role if role else bool(found)


def _is_name(cell: str) -> bool:
    is_short = len(cell) <= 40 and len(cell.partition("(")[0].split()) <= 3
    return is_short and not re.fullmatch(r"[\d\s.,:+-]+|.* .*[.!]", cell) and not is_date(cell)


def _names(table: _TableLayout, sample: list[CellRow]) -> list[str]:
    if table.has_header:
        cells = table.first.cells
        given = cells[: max(at for at, cell in enumerate(cells) if cell) + 1]
    else:
        rows = [row.cells for row in sample if row.line >= table.first.line]
        [(width, _)] = Counter(map(len, rows)).most_common(1)
        dated = Counter(at for cells in rows for at, cell in enumerate(cells) if is_date(cell))
        given = ["date" if dated[at] > len(rows) / 2 else "" for at in range(width)]
        given = ["text"] if width == 1 else given
    seen: Counter[str] = Counter()
    names = []
    for number, name in enumerate(given, 1):
        seen[name] += 1
        again = f" ({seen[name]})" if seen[name] > 1 else ""
        names.append(name + again if name else f"column {number}")
    return names
