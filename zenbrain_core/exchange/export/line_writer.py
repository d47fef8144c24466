"""A namespace as the lines of an export, a few rows in memory at a time."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from zenbrain_core.exchange.export import export_format
from zenbrain_core.exchange.export.export_format import LineType, as_line
from zenbrain_core.storage.protocol import DamageError, Row, Sql
from zenbrain_core.storage.tables import Tables
from zenbrain_core.storage.whole import Whole

FIRST, LAST = "start", "end"


class ExportPart(NamedTuple):
    """Some lines that a backup keeps together."""

    name: str  # a table's, `FIRST` or `LAST`
    shard: int | None
    text: str


def parts(sql: Sql, namespace: str, counts: dict[str, int]) -> Iterator[ExportPart]:
    """Fills `counts` as it goes."""
    header = {"format": export_format.FORMAT, "version": export_format.VERSION}
    yield ExportPart(FIRST, None, as_line(header | {"namespace": namespace}))
    whole, tables = Whole(sql, namespace), Tables(sql, namespace, None)
    for kind in export_format.LINE_TYPES:
        columns = list(kind.fields)
        for shard, rows in whole.windows(kind.table, columns, kind.number, kind.group):
            if kind is export_format.STATE:
                rows = [row for row in rows if export_format.is_exported_state(row[0])]
            if rows:
                counts[kind.name] = counts.get(kind.name, 0) + len(rows)
                text = "".join(_lines(tables, kind, rows))
                yield ExportPart(kind.table, None if kind.number is None else shard, text)
    yield ExportPart(LAST, None, as_line({"type": export_format.END, "counts": counts}))


def _lines(tables: Tables, kind: LineType, rows: list[Row]) -> Iterator[str]:
    references = [at for at, field in enumerate(kind.fields.values()) if field.is_reference]
    ids = tables.memories.ids({row[at] for row in rows for at in references} - {None})
    writers = [
        (kind.name_of(column), ids.__getitem__ if field.is_reference else field.write)
        for column, field in kind.fields.items()
    ]
    try:
        for row in sorted(rows, key=itemgetter(*map(list(kind.fields).index, kind.key))):
            pairs = zip(writers, row, strict=True)
            written = {name: write(value) for (name, write), value in pairs if value is not None}
            yield as_line({"type": kind.name} | written)
    except (ArithmeticError, AttributeError, TypeError, ValueError):
        fault = f"is damaged (a row of {kind.table} can't be read)"
        raise DamageError.of("the store", fault) from None
