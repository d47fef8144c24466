"""What the user said outranks an assistant's replies, unless the question asks for those."""

from zenbrain_core.engine.operation import Operation
from zenbrain_core.recall.candidates import Pool
from zenbrain_core.storage import bitmaps, facets

_ASKED_FOR = 0.5  # of the usual loss, what replies gain if the question is about them


class Roles:
    def __init__(self, op: Operation, *, asks_for_reply: bool) -> None:
        loss = op.config.ranking.assistant
        self._replies = op.index.read_one(facets.ASSISTANT) if loss else 0
        self._data = bitmaps.to_bytes(self._replies)
        self._weight = 1 + _ASKED_FOR * loss if asks_for_reply else 1 - loss

    def weight(self, seq: int) -> float:
        is_reply = seq >> 3 < len(self._data) and self._data[seq >> 3] >> (seq & 7) & 1
        return self._weight if is_reply else 1.0

    def groups(self, among: int) -> list[tuple[int, float]]:
        """Sets to pick candidates from, with their shares. Long replies would take every place."""
        if not (replies := among & self._replies):
            return [(among, 1.0)]
        if others := among ^ replies:
            return [(others, 1.0), (replies, min(1.0, self._weight))]
        return [(replies, 1.0)]

    def apply(self, pool: Pool) -> None:
        for seq in bitmaps.having(self._data, pool):
            pool[seq].boost("assistant", self._weight - 1)
