"""Sets of memories as integers: bit n stands for the memory whose `seq` is n.

Python's integers do AND, OR and XOR a machine word at a time, so a whole store is filtered or
scored in microseconds. On disk a set is cut into blocks, so a write touches a few hundred bytes.
"""

import struct
from collections.abc import Iterable, Sequence

BLOCK = 4096
BLOCK_BYTES = BLOCK // 8
SPARSE_MOST = 48  # up to here a block is a list of offsets, as most words are rare


def of(members: Iterable[int]) -> int:
    listed = list(members)
    data = bytearray(max(listed, default=0) // 8 + 1)
    for member in listed:
        data[member >> 3] |= 1 << (member & 7)
    return int.from_bytes(data, "little")


def members(bitmap: int, most: int | None = None) -> list[int]:
    """The members, highest first, or the `most` highest."""
    found: list[int] = []
    while bitmap and (most is None or len(found) < most):
        # Taking a window at a time keeps the many small steps off the large integer.
        base = max(0, bitmap.bit_length() - 1024)
        window = bitmap >> base
        bitmap ^= window << base
        while window and len(found) != most:
            top = window.bit_length() - 1
            found.append(base + top)
            window ^= 1 << top
    return found


def changed_block(stored: bytes, added: Sequence[int], removed: Sequence[int]) -> bytes:
    """A block with offsets added and removed. It is empty when none is left."""
    if len(stored) != BLOCK_BYTES and len(stored) // 2 + len(added) <= SPARSE_MOST:
        return _sparse(sorted({*_offsets(stored), *added}.difference(removed)))
    bitmap = (union([(0, stored)]) | of(added)) & ~of(removed)
    if bitmap.bit_count() <= SPARSE_MOST:
        return _sparse(members(bitmap)[::-1])
    return bitmap.to_bytes(BLOCK_BYTES, "little")


def union(blocks: Sequence[tuple[int, bytes]]) -> int:
    """The set made of stored (block number, block) pairs."""
    if not blocks:
        return 0
    data = bytearray((max(blocks)[0] + 1) * BLOCK_BYTES)
    filled = set()
    for number, block in blocks:
        start = number * BLOCK_BYTES
        if len(block) != BLOCK_BYTES:
            for offset in _offsets(block):
                data[start + (offset >> 3)] |= 1 << (offset & 7)
        elif number in filled:
            both = int.from_bytes(block, "little")
            both |= int.from_bytes(data[start : start + BLOCK_BYTES], "little")
            data[start : start + BLOCK_BYTES] = both.to_bytes(BLOCK_BYTES, "little")
        else:
            data[start : start + BLOCK_BYTES] = block
        filled.add(number)
    return int.from_bytes(data, "little")


class Tally:
    """A counter for every memory at once. Slice k holds bit k of each counter."""

    def __init__(self) -> None:
        self._slices: list[int] = []

    def add(self, bitmap: int, amount: int) -> None:
        """Add `amount` to the counter of each member."""
        slices, place, carry = self._slices, 0, 0
        while bitmap and (amount or carry):
            if place == len(slices):
                slices.append(0)
            held = slices[place]
            if amount & 1:
                half = held ^ bitmap
                slices[place] = half ^ carry if carry else half
                carry = (held & bitmap) | (half & carry)
            elif carry:
                slices[place], carry = held ^ carry, held & carry
            place, amount = place + 1, amount >> 1

    def top(self, among: int, count: int) -> tuple[int, int]:
        """Of `among`: those surely in the top `count`, and those tied for the places left."""
        sure = 0
        for held in reversed(self._slices):
            ahead = among & held
            number = ahead.bit_count()
            if number > count:
                among = ahead
            elif number:
                sure, among, count = sure | ahead, among ^ ahead, count - number
        return sure, among if count else 0


def _sparse(offsets: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(offsets)}H", *offsets)


def _offsets(block: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(block) // 2}H", block)
