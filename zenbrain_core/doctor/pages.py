"""Reads rows straight from a SQLite file's pages, as sqlite.org/fileformat.html lays them out.

SQLite gives up at the first bad page on its way to a row, and at a bad header or schema.
"""

import os
import struct
from collections.abc import Iterator
from typing import IO, Any

Cell = tuple[int | None, list[Any]]  # a rowid, where the table has them, and the values

TABLE_LEAF, _TABLE_BRANCH, _INDEX_LEAF, _INDEX_BRANCH = 13, 5, 10, 2
_SIZES = [4096, *(1 << power for power in range(9, 17))]
_WIDTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)
_UNREADABLE = (LookupError, ValueError, struct.error)


class Pages:
    """The file as of the last commit in its write-ahead log."""

    def __init__(self, file: IO[bytes], log: IO[bytes] | None) -> None:
        self._file, self._log = file, log
        self._size = max(_SIZES, key=self._fit)
        self.count = -(-os.fstat(file.fileno()).st_size // self._size)
        self._in_log: dict[int, int] = {}
        if log is not None:
            self._read_log(log)

    def cells(self, number: int) -> Iterator[Cell | None]:
        """A page's rows, with None for each that can't be read."""
        page, kind, starts = self._head(number)
        for start in starts if kind != _TABLE_BRANCH else ():
            try:
                yield self._cell(page, kind, start + 4 * (kind == _INDEX_BRANCH))
            except _UNREADABLE:
                yield None

    def tree(self, root: int) -> tuple[set[int], int]:
        """The pages that can be reached from a root, and how many of them can't be read whole."""
        found, waiting, bad = set(), [root], 0
        while waiting:
            page, kind, starts = self._head(number := waiting.pop())
            if number in found or not kind:
                bad += 1
                continue
            found.add(number)
            bad += None in self.cells(number)
            if kind in (_TABLE_BRANCH, _INDEX_BRANCH):
                waiting += [_number(page, at) for at in (8 + 100 * (number == 1), *starts)]
        return found, bad

    def _fit(self, size: int) -> int:
        """How many of the first pages start like one, as the header may be lost."""
        kinds = []
        for number in range(1, 20):
            self._file.seek(number * size)
            kinds.append(self._file.read(1))
        return sum(kind in (b"\x02", b"\x05", b"\n", b"\r") for kind in kinds)

    def _read_log(self, log: IO[bytes]) -> None:
        head, pending = log.read(32), {}
        if len(head) < 32 or _number(head, 8) != self._size:
            return
        order = ">" if head[3] & 1 else "<"
        first, second = _number(head, 24), _number(head, 28)
        while len(frame := log.read(24 + self._size)) == 24 + self._size:
            for one, other in struct.iter_unpack(f"{order}II", frame[:8] + frame[24:]):
                first = (first + one + second) & 0xFFFFFFFF
                second = (second + other + first) & 0xFFFFFFFF
            if frame[8:24] != head[16:24] + struct.pack(">II", first, second):
                return
            pending[_number(frame, 0)] = log.tell() - self._size
            if pages := _number(frame, 4):  # a commit
                self._in_log |= pending
                self.count, pending = pages, {}

    def _page(self, number: int) -> bytes:
        if not 0 < number <= self.count:
            return b""
        file = self._log if self._log and number in self._in_log else self._file
        file.seek(self._in_log.get(number, (number - 1) * self._size))
        return file.read(self._size)

    def _head(self, number: int) -> tuple[bytes, int, list[int]]:
        """A page, its kind or 0, and where its cells start."""
        page, at = self._page(number), 100 * (number == 1)
        kind = page[at] if len(page) > at + 12 else 0
        if kind not in (TABLE_LEAF, _TABLE_BRANCH, _INDEX_LEAF, _INDEX_BRANCH):
            return page, 0, []
        count = min(_number(page, at + 3, 2), self._size // 6)
        at += 8 if kind in (TABLE_LEAF, _INDEX_LEAF) else 12
        return page, kind, [_number(page, at + 2 * n, 2) for n in range(count)]

    def _cell(self, page: bytes, kind: int, at: int) -> Cell:
        length, at = _varint(page, at)
        rowid, at = _varint(page, at) if kind == TABLE_LEAF else (None, at)
        most = self._size - 35 if kind == TABLE_LEAF else (self._size - 12) * 64 // 255 - 23
        least = (self._size - 12) * 32 // 255 - 23
        here = length if length <= most else least + (length - least) % (self._size - 4)
        here = here if here <= most else least
        payload, following, passed = bytearray(page[at : at + here]), _number(page, at + here), {0}
        while len(payload) < length:
            if following in passed or not any(more := self._page(following)):
                raise ValueError("the row is cut short")
            passed.add(following)
            payload += more[4 : 4 + length - len(payload)]
            following = _number(more, 0)
        return rowid, _values(bytes(payload))


def _values(payload: bytes) -> list[Any]:
    end, at = _varint(payload, 0)
    values: list[Any] = []
    start = end
    while at < end:
        kind, at = _varint(payload, at)
        data = payload[start : (start := start + (_WIDTHS[kind] if kind < 12 else kind // 2 - 6))]
        if kind >= 12:
            values.append(data.decode(errors="replace") if kind & 1 else data)
        elif kind == 7:
            values += struct.unpack(">d", data)
        else:
            values.append({0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(data, signed=True)))
    if start != len(payload) or not values:
        raise ValueError("the values don't fill the row")
    return values


def _number(data: bytes, at: int, width: int = 4) -> int:
    return int.from_bytes(data[at : at + width])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    number = 0
    for place in range(at, at + 8):
        number = number << 7 | data[place] & 127
        if data[place] < 128:
            return number, place + 1
    return number << 8 | data[at + 8], at + 9
