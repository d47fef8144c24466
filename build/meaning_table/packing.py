"""Writes the format that `zenbrain_core.meaning.table` reads."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from zenbrain_core.meaning import table

_STEP = 0.335  # in standard deviations: the best even step for 16 levels of a normal variable


def pack(entries: Sequence[str], vectors: NDArray[np.float32]) -> bytes:
    steps = _STEP * np.sqrt((vectors**2).mean(axis=1))
    unit = steps.max() / 255
    scales = np.maximum(np.round(steps / unit), 1)
    levels = np.clip(np.floor(vectors / (scales * unit)[:, None]) + 8, 0, 15).astype(np.uint8)
    rows = np.column_stack([scales.astype(np.uint8), levels[:, ::2] << 4 | levels[:, 1::2]])

    buckets: list[list[int]] = [[] for _ in range(table.BUCKETS + 1)]  # the last marks the end
    for number, entry in enumerate(entries):
        buckets[table.bucket_of(entry.encode())].append(number)
    start = table.HEADER.size + table.BUCKET.size * len(buckets)
    index, words, order = bytearray(), bytearray(), list[int]()
    for numbers in buckets:
        index += table.BUCKET.pack(start + len(words), len(order))
        words += "".join(f" {entries[number]}" for number in numbers).encode()
        order += numbers
    start += len(words) + 1
    header = table.HEADER.pack(table.MARK, start, start + rows.size)
    return header + index + words + b" " + rows[order].tobytes()
