"""Copies every row that can still be read from a damaged SQLite file into a new one."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from typing import Any, NamedTuple

from zenbrain_core._support import times
from zenbrain_core._support.frozen import frozen
from zenbrain_core.clock import SystemClock
from zenbrain_core.doctor import sound_values
from zenbrain_core.doctor.pages import Pages
from zenbrain_core.errors import InvalidInputError, StorageError
from zenbrain_core.exchange.export import export_files, field_types
from zenbrain_core.exchange.export.export_format import LINE_TYPES
from zenbrain_core.storage.protocol import Mode, Row, Sql, placeholders
from zenbrain_core.storage.sqlite import SqliteStore

# A page that has lost its way to a root is known by its rows: whether they have rowids, their
# number of values, and the types that tell them from an index's.
_SHAPES: Mapping[str, tuple[bool, Mapping[int, type]]] = {
    **{table: (True, {}) for table in ("memories", "vectors", "focus", "entries")},
    **{table: (False, {}) for table in ("events", "links")},
    "relations": (False, {1: int, 3: str}),
    "state": (False, {1: str, 2: str}),
}
_WIDENED = ("memories", "entries")  # rows written before format 3 lack their last column


@frozen
class Salvage:
    file: str
    rows: Mapping[str, int]
    """Those copied, by table."""
    lost_memories: int
    is_exact: bool
    """Otherwise every count of the memories was damaged too, and more may be lost."""
    lost_ids: tuple[str, ...]
    """Those that the index of ids still names."""
    damaged_pages: Mapping[str, int]
    """By table, those that couldn't be read whole. Without the schema, no table is known."""


class _Tree(NamedTuple):
    pages: set[int]
    bad: int


def salvage(path: str, target: str) -> Salvage:
    """The rows go in as they are, to be mended there. `path` is only read."""
    path = os.path.realpath(path)
    with (
        export_files.own_errors(f"{path!r} can't be salvaged into {target!r}"),
        ExitStack() as stack,
    ):
        file = stack.enter_context(open(path, "rb"))
        has_log = os.path.exists(f"{path}-wal")
        pages = Pages(file, stack.enter_context(open(f"{path}-wal", "rb")) if has_log else None)
        if any(os.path.lexists(target + ending) for ending in ("", "-wal", "-shm", "-journal")):
            raise InvalidInputError(f"{target!r} exists, or its log does: name a new file")
        os.close(os.open(target, os.O_CREAT | os.O_EXCL, 0o600))
        try:
            with closing(SqliteStore(target)) as store, store.transaction(Mode.WRITE) as sql:
                return _copy(pages, sql, path, target)
        except BaseException:
            for ending in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    os.unlink(target + ending)
            raise


def _copy(pages: Pages, sql: Sql, path: str, target: str) -> Salvage:
    trees = {
        row[1]: _Tree(*pages.tree(row[3]))
        for _, row in _rows(pages, pages.tree(1)[0])
        if len(row) == 5 and isinstance(row[3], int)
    }
    columns = {kind.table: sql.run(f"PRAGMA table_info({kind.table})") for kind in LINE_TYPES}
    copied: Counter[str] = Counter()
    rowids = set()
    # The rows of these look like several indexes'.
    owners = {
        at: one for one in ("imports", "forgotten") if one in trees for at in trees[one].pages
    }
    for number in range(1, pages.count + 1):
        for rowid, row in _rows(pages, {number}):
            if rowid is not None and len(row) + 1 in (len(columns[one]) for one in _WIDENED):
                row.append(None)
            table = owners.get(number) or _table_of(rowid, row, columns)
            if table and len(row) == len(columns[table]) and _put(sql, table, columns[table], row):
                copied[table] += 1
                rowids |= {rowid} if table == "memories" else set()
    if not copied and "zenbrain_format" not in trees:
        raise StorageError(f"{path!r} holds nothing of a ZenBrain store: restore a backup")
    sql.run("DELETE FROM state WHERE name = 'analyser'")  # the index is built afresh
    if tokens := _close_tokens(pages, sql, trees.get("tokens")):
        copied["tokens"] = tokens

    def witness(name: str, width: int) -> tuple[list[list[Any]], bool]:
        tree = trees.get(name, _Tree(set(), 1))
        return [row for _, row in _rows(pages, tree.pages) if len(row) == width], not tree.bad

    (ids, has_all_ids), (scopes, has_all_scopes) = (
        witness("memories_by_id", 3),
        witness("scopes", 4),
    )
    has_all_ids &= len(ids) >= copied["memories"]
    total = sum(row[2] for row in scopes if isinstance(row[2], int))
    [(told,)] = sql.run("SELECT COUNT(*) FROM (SELECT DISTINCT namespace, seq FROM events)")
    had = len(ids) if has_all_ids else total if has_all_scopes else max(len(ids), total, told)
    lost = max(0, had - copied["memories"])
    gone = [
        row[1]
        for row in ids
        if row[2] not in rowids and sound_values.is_sound(field_types.ID, row[1])
    ]
    return Salvage(
        target,
        dict(copied),
        lost,
        has_all_ids or has_all_scopes,
        tuple(sorted(gone)) if lost else (),
        {table: trees[table].bad for table in columns if table in trees and trees[table].bad},
    )


def _close_tokens(pages: Pages, sql: Sql, tree: _Tree | None) -> int:
    """Tokens come over revoked: damage may have undone a revocation, or changed a token's rights.

    They can't just be left out, as a store that has never had one is served without any.
    """
    types = [str, str, str, int, int]  # but for the name and the time of revoking
    numbers = set(range(1, pages.count + 1)) if tree is None or tree.bad else tree.pages
    now = times.instant(SystemClock().now())
    for rowid, row in _rows(pages, numbers):
        is_token = rowid is None and len(row) == 7 and list(map(type, row[:3] + row[4:6])) == types
        if is_token and re.fullmatch("[0-9a-f]{64}", row[2]):
            name = row[3] if isinstance(row[3], str) else None
            made = row[5] if 0 <= row[5] <= now else now
            sql.run(
                "INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?)",
                [*row[:3], name, row[4], made, now],
            )
    return int(sql.run("SELECT COUNT(*) FROM tokens")[0][0])


def _rows(pages: Pages, numbers: set[int]) -> Iterator[tuple[int | None, list[Any]]]:
    return (cell for number in sorted(numbers) for cell in pages.cells(number) if cell)


def _table_of(rowid: int | None, row: list[Any], columns: dict[str, list[Row]]) -> str | None:
    for table, (has_rowids, types) in _SHAPES.items():
        fits = has_rowids == (rowid is not None) and len(row) == len(columns[table])
        if fits and all(isinstance(row[place], kind) for place, kind in types.items()):
            return table
    return None


def _put(sql: Sql, table: str, columns: list[Row], row: list[Any]) -> bool:
    """Whether it went in. A value that can't be stored is replaced by one that the repair mends."""
    named = {
        name: b"" if is_required and (value is None or value != value) else value
        for (_, name, _, is_required, *_), value in zip(columns, row, strict=True)
    }
    named["namespace"] = sound_values.legible(named["namespace"], "default")
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({placeholders(len(row))})"

    def went_in(**changes: object) -> bool:
        sql.run(insert, list((named | changes).values()))
        return bool(sql.run("SELECT changes()")[0][0])

    if went_in() or table != "memories":
        return bool(sql.run("SELECT changes()")[0][0])
    # Damage may have given it another's number or id. A mere second copy of a row is left out.
    same = "SELECT 1 FROM memories WHERE namespace = ? AND id = ? AND text = ?"
    if sql.run(same, [named["namespace"], named["id"], named["text"]]):
        return False
    spare = os.urandom(8)
    return went_in(seq=spare) or went_in(id=spare) or went_in(seq=spare, id=spare)
