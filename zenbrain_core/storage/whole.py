"""A namespace's rows as a whole, for moving them. No order here depends on a collation."""

from collections.abc import Iterable, Iterator, Sequence

from zenbrain_core.storage.protocol import DamageError, Row, Table, inserting, selecting

WINDOW = 100


class Whole(Table):
    def windows(
        self, table: str, columns: Sequence[str], number: str | None, group: str | None
    ) -> Iterator[tuple[int, list[Row]]]:
        """The rows in ranges of their whole-number column, each range with its own number.

        `group` is a column that comes before that one in the table's index. A table with no
        number is one range. The rows of a range are in no order.
        """
        select = selecting(table, columns)
        if number is None:
            yield 0, self._run(select)
            return
        within = "" if group is None else f" AND {group} = ?"
        groups = f"SELECT DISTINCT {group} FROM {table} WHERE namespace = ?"
        lowest = f"SELECT MIN({number}) FROM {table} WHERE namespace = ?{within} AND {number} >= ?"
        ranged = f"{select}{within} AND {number} >= ? AND {number} < ?"
        for name in (
            [()] if group is None else sorted(self._run(groups), key=lambda row: str(row[0]))
        ):
            end = 0
            while (first := self._run(lowest, *name, end)[0][0]) is not None:
                if type(first) is not int or first < end:
                    raise DamageError.bad(number)
                end = first - first % WINDOW + WINDOW
                yield first // WINDOW, self._run(ranged, *name, first, end)

    def has_rows(self, table: str) -> bool:
        return bool(self._run(f"SELECT 1 FROM {table} WHERE namespace = ? LIMIT 1"))

    def clear(self, table: str) -> None:
        self._run(f"DELETE FROM {table} WHERE namespace = ?")

    def clear_state(self, but: Iterable[str]) -> None:
        self._run_for("DELETE FROM state WHERE namespace = ? AND name NOT IN ({})", but)

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        self._run_many(inserting(table, columns), rows)
