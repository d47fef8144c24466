"""The vectors again in pgvector's type, under an HNSW index: a table for each number of dimensions.

It is derived from `vectors`, whose rows take their copies with them when they are deleted.
"""

import re
import struct
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager

from zenbrain_core.errors import StorageError
from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.protocol import Sql

EXACT_UP_TO = 5_000  # vectors that pass a filter; among more, the search is approximate
_MOST_DIMENSIONS = 2_000  # that HNSW can index
_FIND = (
    "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector' "
    "AND string_to_array(extversion, '.')::int[] >= ARRAY[0, 8]"  # which filters as it scans
)


class PgVector:
    def __init__(self, schema: str, dimensions: int) -> None:
        self.table, self._type = f"vectors_{dimensions}", f"{schema}.vector"
        self._distance = f"embedding OPERATOR({schema}.<#>) ?::{self._type}"  # minus the cosine

    def last(self, sql: Sql, namespace: str) -> int:
        latest = f"SELECT COALESCE(MAX(number), -1) FROM {self.table} WHERE namespace = ?"
        return int(sql.run(latest, [namespace])[0][0])

    def add(self, sql: Sql, namespace: str, rows: Sequence[tuple[int, int, bytes]]) -> None:
        sql.run_many(
            f"INSERT INTO {self.table} VALUES (?, ?, ?, ?::{self._type})",
            [(namespace, number, seq, _literal(vector)) for number, seq, vector in rows],
        )

    def nearest(
        self, sql: Sql, namespace: str, query: bytes, among: int, count: int
    ) -> list[tuple[int, float]]:
        size = among.bit_count()
        found = self._approximate(sql, namespace, query, among, count) if size > EXACT_UP_TO else []
        # The index gives up when a filter turns too many of its neighbours away.
        if len(found) < min(count, size):
            found = sql.run(
                f"SELECT seq, -({self._distance}) AS cosine FROM {self.table} "
                "WHERE namespace = ? AND seq = ANY(?) ORDER BY cosine DESC, seq LIMIT ?",
                [_literal(query), namespace, bitmaps.members(among), count],
            )
        return sorted(found, key=lambda row: (-row[1], row[0]))

    def _approximate(
        self, sql: Sql, namespace: str, query: bytes, among: int, count: int
    ) -> list[tuple[int, float]]:
        sql.run(
            "SELECT set_config('hnsw.iterative_scan', 'relaxed_order', true), "
            "set_config('hnsw.ef_search', '200', true), set_config('enable_sort', 'off', true)"
        )
        rows = sql.run(
            f"SELECT seq, {self._distance} AS distance FROM {self.table} WHERE namespace = ? "
            "AND CASE WHEN seq < ? THEN get_bit(?, seq) = 1 END ORDER BY distance LIMIT ?",
            [_literal(query), namespace, among.bit_length(), bitmaps.to_bytes(among), count],
        )
        sql.run("SET LOCAL enable_sort = on")
        return [(seq, -distance) for seq, distance in rows]


def prepare(
    defining: Callable[[], AbstractContextManager[Sql]], dimensions: int
) -> PgVector | None:
    """None where pgvector is neither there nor can be added, or can't index such vectors."""
    if dimensions > _MOST_DIMENSIONS:
        return None
    with defining() as sql:
        schema = _extension(sql)
        if schema is None:
            return None
        index = PgVector(schema, dimensions)
        if sql.run("SELECT to_regclass(?) IS NULL", [index.table])[0][0]:
            sql.run(
                f"""CREATE TABLE {index.table} (
                namespace TEXT COLLATE "C" NOT NULL, number BIGINT NOT NULL, seq BIGINT NOT NULL,
                embedding {schema}.vector({dimensions}) NOT NULL,
                PRIMARY KEY (namespace, number), UNIQUE (namespace, seq),
                FOREIGN KEY (namespace, number) REFERENCES vectors ON DELETE CASCADE)"""
            )
            sql.run(f"CREATE INDEX ON {index.table} USING hnsw (embedding {schema}.vector_ip_ops)")
        return index


def bad_copies(sql: Sql, namespace: str, tables: Iterable[str]) -> dict[str, int]:
    """For each table of copies, the vectors that it should have by now, and hasn't."""
    statement = (
        "SELECT COUNT(*) FROM vectors LEFT JOIN {0} copy USING (namespace, number) "
        "WHERE namespace = ? AND copy.seq IS DISTINCT FROM vectors.seq "
        "AND number <= (SELECT MAX(number) FROM {0} WHERE namespace = ?)"
    )
    return {
        table: sql.run(statement.format(table), [namespace, namespace])[0][0]
        for table in tables
        if re.fullmatch(r"vectors_\d+", table)
    }


def _extension(sql: Sql) -> str | None:
    """The schema that has it."""
    if not sql.run(_FIND):
        sql.run("SAVEPOINT adding")
        try:
            sql.run("CREATE EXTENSION vector SCHEMA public")
        except StorageError:  # it isn't installed, or this user may not add it
            sql.run("ROLLBACK TO SAVEPOINT adding")
    return next((str(schema) for (schema,) in sql.run(_FIND)), None)


def _literal(vector: bytes) -> str:
    return f"[{','.join(f'{number:.9g}' for (number,) in struct.iter_unpack('<f', vector))}]"
