"""Picks the few memories worth scoring in full, by adding up every clue over the whole store."""

from collections.abc import Sequence

from zenbrain_core.algorithms.dopamine_routing import Effort
from zenbrain_core.engine.operation import Operation
from zenbrain_core.recall.clues import Clue
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record

_SPARE = {Effort.FAST: 8, Effort.HYBRID: 10, Effort.FULL: 14}
_STEPS = 4  # counters are whole numbers: this many to one unit of weight


class ScoredMemory:
    __slots__ = ("recency", "record", "score", "why")

    def __init__(self, record: Record) -> None:
        self.record, self.score, self.recency = record, 0.0, (record.created_at, record.seq)
        self.why: dict[str, float] = {}

    def add(self, signal: str, amount: float) -> None:
        if amount:
            self.why[signal] = self.why.get(signal, 0.0) + amount
            self.score += amount

    def boost(self, signal: str, share: float) -> None:
        if share:
            self.add(signal, self.score * share)


Pool = dict[int, ScoredMemory]


def pool_size(limit: int, effort: Effort, *, has_turns: bool) -> int:
    """Turns need more room, as their neighbours can change their order a great deal."""
    return (max(limit, 10) + _SPARE[effort]) * (3 if has_turns else 1)


def select(
    op: Operation, clues: Sequence[Clue], groups: Sequence[tuple[int, float]], size: int
) -> list[int]:
    """The best of each set, as many as its share of `size`, so that no set is cut."""
    tally = bitmaps.Tally()
    for clue in clues:
        tally.add(clue.members, max(2, round(_STEPS * clue.weight)))
    tally.add(op.index.read_any([facets.PINNED, facets.IMPORTANT]), 1)
    chosen = [seq for part, share in groups if part for seq in tally.best(part, int(share * size))]
    return list(dict.fromkeys(chosen))
