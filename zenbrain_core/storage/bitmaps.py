"""Sets of memories as integers: bit n stands for the memory whose `seq` is n.

Python's integers do AND, OR and XOR a machine word at a time, so a whole store is filtered or
scored in microseconds. On disk a set is cut into blocks, so a write touches a few hundred bytes.
"""

import struct
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from zenbrain_core.storage.protocol import DamageError

BLOCK = 7168  # a dense block just fits in a SQLite index page without overflowing
BLOCK_BYTES = BLOCK // 8
SPARSE_MOST = 32  # up to here a block is a list of offsets, as most words are rare

_LAST_BLOCK = 2**30 // BLOCK  # a higher number is damage, and would claim gigabytes
_IS_OCCUPIED = bytes([0] + [1] * 255)
_BITS = [[bit for bit in range(7, -1, -1) if byte >> bit & 1] for byte in range(256)]


def of(members: Iterable[int]) -> int:
    listed = members if isinstance(members, list) else list(members)
    data = bytearray(max(listed, default=0) // 8 + 1)
    for member in listed:
        data[member >> 3] |= 1 << (member & 7)
    return int.from_bytes(data, "little")


def any_of(sets: Iterable[int]) -> int:
    """The union. Empty sets are skipped, as even an OR with 0 copies the other."""
    filled = filter(None, sets)
    return reduce(or_, filled, next(filled, 0))


def members(bitmap: int, most: int | None = None) -> list[int]:
    """The members, highest first, or the `most` highest."""
    found: list[int] = []
    data = to_bytes(bitmap)
    occupied, at = data.translate(_IS_OCCUPIED), len(data)
    while (most is None or len(found) < most) and (at := occupied.rfind(1, 0, at)) >= 0:
        for bit in _BITS[data[at]]:
            found.append(8 * at + bit)
    return found[:most]


def sample(bitmap: int, most: int) -> list[int]:
    """Up to `most` members, from even steps between the lowest and the highest."""
    if bitmap.bit_count() <= most:
        return members(bitmap)
    data = to_bytes(bitmap)
    occupied = data.translate(_IS_OCCUPIED)
    first = occupied.find(1)
    places = [occupied.find(1, first + (len(data) - first) * step // most) for step in range(most)]
    bits = [_BITS[data[at]] for at in places]
    return list({8 * at + bits[n][n % len(bits[n])]: None for n, at in enumerate(places)})


def to_bytes(bitmap: int) -> bytes:
    return bitmap.to_bytes((bitmap.bit_length() + 7) // 8, "little")


def having(data: bytes, seqs: Iterable[int]) -> list[int]:
    """Those of `seqs` that are in a set given as bytes, where a test doesn't copy the set."""
    size = 8 * len(data)
    return [seq for seq in seqs if seq < size and data[seq >> 3] >> (seq & 7) & 1]


def changed_block(stored: bytes, added: Sequence[int], removed: Sequence[int]) -> bytes:
    """A block with offsets added and removed. It is empty when none is left."""
    if not isinstance(stored, bytes):
        raise DamageError.bad("postings")
    if len(stored) != BLOCK_BYTES and len(stored) // 2 + len(added) <= SPARSE_MOST:
        return _sparse(sorted({*_offsets(stored), *added}.difference(removed)))
    bitmap = (union([(0, stored)]) | _block_of(added)) & ~of(removed)
    if bitmap.bit_count() <= SPARSE_MOST:
        return _sparse(members(bitmap)[::-1])
    return bitmap.to_bytes(BLOCK_BYTES, "little")


def union(blocks: Sequence[tuple[int, bytes]]) -> int:
    """The set made of stored (block number, block) pairs."""
    try:
        return _joined(blocks) if blocks else 0
    except (IndexError, TypeError, ValueError):
        raise DamageError.bad("postings") from None


def _joined(blocks: Sequence[tuple[int, bytes]]) -> int:
    if (last := max(blocks)[0]) > _LAST_BLOCK:
        raise DamageError.bad("postings")
    data = bytearray((last + 1) * BLOCK_BYTES)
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


class Cluster:
    """A set whose members lie close together, such as a conversation, without its leading zeros."""

    def __init__(self, blocks: Sequence[tuple[int, bytes]]) -> None:
        if not all(type(number) is int for number, _ in blocks):
            raise DamageError.bad("postings")
        first = min(blocks)[0]
        if not (bits := union([(number - first, block) for number, block in blocks])):
            raise DamageError.bad("postings")
        empty_bytes = ((bits & -bits).bit_length() - 1) // 8
        self._bits = bits >> 8 * empty_bytes
        self._start = first * BLOCK_BYTES + empty_bytes
        self._end = self._start + (self._bits.bit_length() + 7) // 8

    def members(self) -> list[int]:
        """Highest first."""
        return [8 * self._start + member for member in members(self._bits)]

    def count_in(self, data: bytes) -> int:
        """How many members are also in a set given as bytes."""
        return (int.from_bytes(data[self._start : self._end], "little") & self._bits).bit_count()

    def before(self, seq: int) -> int | None:
        if seq < 8 * self._start:
            raise DamageError.bad("postings")  # it isn't the member that its row says it is
        below = self._bits & ((1 << seq - 8 * self._start) - 1)
        return 8 * self._start + below.bit_length() - 1 if below else None

    def after(self, seq: int) -> int | None:
        above = self._bits >> seq - 8 * self._start + 1
        return seq + (above & -above).bit_length() if above else None


class Tally:
    """A counter for every memory at once. Slice k holds bit k of each counter."""

    def __init__(self) -> None:
        self._slices: list[int] = []

    @classmethod
    def counting(cls, sets: Iterable[int]) -> "Tally":
        """One for each set that has a member. Adding three sets at a time saves most carries."""
        tally, totals, spare = cls(), list[int](), list[int]()
        for carry in sets:  # each is added as it comes, since holding them all costs fresh memory
            for place, total in enumerate(totals):
                if not (held := spare[place]):
                    spare[place] = carry
                    break
                half = held ^ carry
                totals[place], spare[place] = total ^ half, 0
                carry = held & carry | half & total
            else:
                totals.append(carry)
                spare.append(0)
        tally._slices = totals
        for place, held in enumerate(spare):
            tally.add(held, 1 << place)
        return tally

    def add(self, bitmap: int, amount: int) -> None:
        """Add `amount` to the counter of each member."""
        slices, place, carry = self._slices, 0, 0
        while bitmap and (amount or carry):
            if place == len(slices):
                slices.append(0)
            held = slices[place]
            if amount & 1 and not held and not carry:
                slices[place] = bitmap
            elif amount & 1:
                half = held ^ bitmap
                slices[place] = half ^ carry if carry else half
                carry = (held & bitmap) | (half & carry) if carry else held & bitmap
            elif carry:
                slices[place], carry = held ^ carry, held & carry
            place, amount = place + 1, amount >> 1

    def at_least(self, least: int) -> int:
        """The set whose counters have reached `least`, which is above 0."""
        above, equal = 0, -1
        for place in reversed(range(max(len(self._slices), least.bit_length()))):
            held = self._slices[place] if place < len(self._slices) else 0
            if least >> place & 1:
                equal &= held
            else:
                above |= equal & held
        return above | equal

    def best(self, among: int, count: int) -> list[int]:
        """The `count` members with the highest counters. Of equals, the newest."""
        sure, tied = self.top(among, count)
        found = members(sure)
        return found + members(tied, count - len(found))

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


def _block_of(offsets: Sequence[int]) -> int:
    if len(offsets) < 256:
        return of(offsets)
    digits = bytearray(b"0" * BLOCK)  # for many members, a digit each is quicker than a bit each
    for offset in offsets:
        digits[offset] = ord("1")
    return int(digits[::-1], 2)


def _sparse(offsets: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(offsets)}H", *offsets)


def _offsets(block: bytes) -> tuple[int, ...]:
    if len(block) % 2:
        raise DamageError.bad("postings")
    return struct.unpack(f"<{len(block) // 2}H", block)
