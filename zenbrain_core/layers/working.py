"""Working memory: the few items in focus.

Keeps: seven texts for each scope, outside the table of memories. The weakest makes room.
Ages: by half every 30 minutes, and is gone after two hours.
Found: without a search, in every context.
"""

from collections.abc import Container, Iterable

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import FocusItem
from zenbrain_core.storage.clock_leaps import LEAP_DAYS
from zenbrain_core.storage.records import FocusRecord

CAPACITY = 7
LONGEST = 2_000
HALF_LIFE = 30 * times.MINUTE
LIFETIME = 4 * HALF_LIFE


def focus(op: Operation, scope: str, text: str, importance: float) -> None:
    """Bring a text into focus, or back to the front if it is there."""
    kept = [item for item in _alive(op, [scope]) if item.text != text][: CAPACITY - 1]
    new = FocusRecord(scope, op.state.take("focus"), text, importance, op.now)
    op.focus.replace(scope, [*kept, new])


def unfocus(op: Operation, scope: str, texts: Container[str] | None) -> None:
    """Drop some texts, or all."""
    kept = [] if texts is None else [item for item in _alive(op, [scope]) if item.text not in texts]
    op.focus.replace(scope, kept)


def reword(op: Operation, scope: str, old: str, new: str) -> None:
    """An item follows the edit of the memory whose text it has."""
    held = op.focus.of([scope])
    if any(item.text == old for item in held):
        kept = (
            item._replace(text=new) if item.text == old else item
            for item in held
            if item.text != new
        )
        op.focus.replace(scope, [item for item in kept if len(item.text) <= LONGEST])


def items(op: Operation, scopes: Iterable[str]) -> list[FocusItem]:
    return [
        FocusItem(item.text, _activation(item, op.now), times.moment(item.focused_at))
        for item in _alive(op, scopes)
    ]


def _alive(op: Operation, scopes: Iterable[str]) -> list[FocusRecord]:
    """Strongest first."""
    ahead = LEAP_DAYS * times.DAY  # only a wrong clock gives a time so far ahead
    alive = [one for one in op.focus.of(scopes) if -ahead < op.now - one.focused_at < LIFETIME]
    return sorted(alive, key=lambda item: (_activation(item, op.now), item.number), reverse=True)


def _activation(item: FocusRecord, now: int) -> float:
    return float(item.importance * 0.5 ** (max(0, now - item.focused_at) / HALF_LIFE))
