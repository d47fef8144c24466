"""What a recall does to the memories that it showed, at once or when the store is next free."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from zenbrain_core._support import times
from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import EventKind, Status
from zenbrain_core.storage.protocol import BusyError, DamageError, UnwritableError
from zenbrain_core.storage.records import Record
from zenbrain_core.storage.row_checks import from_json
from zenbrain_core.strength import associations, lifecycle, outcomes

SHOWN_BESIDE = "last_recall_beside"


class Use(TypedDict):
    at: int
    ids: list[str]
    scopes: list[str]
    beside: list[str] | None  # what other stores showed; None unless this one led the recall


def count(
    engine: Engine, shown: Sequence[Record], scopes: Sequence[str], beside: list[str] | None
) -> dict[int, Record]:
    """The memories after their use. It is empty if the store is busy or can't be written."""
    use = Use(
        at=times.instant(engine.clock.now(), "the clock's time"),
        ids=[record.id for record in shown],
        scopes=list(scopes or sorted({record.scope for record in shown})),
        beside=beside,
    )
    try:
        with engine.writing_if_free() as op:
            return _apply(op, use)
    except BusyError:
        engine.leave_note(json.dumps(use))
    except UnwritableError:
        pass
    return {}


def count_late(op: Operation, note: str) -> None:
    """As of the recall's own time. A note that a power cut has spoiled is passed over."""
    use: Use | None = None
    with suppress(DamageError):
        use = from_json(note, Use, "note")
    if use is not None and use.keys() >= Use.__required_keys__:
        now, op.now = op.now, max(times.EARLIEST, min(op.now, use["at"]))
        _apply(op, use)
        op.now = now


def _apply(op: Operation, use: Use) -> dict[int, Record]:
    """Rows are read again, as another writer may have come between."""
    found = op.memories.by_ids(use["ids"])
    records = [found[one] for one in dict.fromkeys(use["ids"]) if one in found]
    used = {one.seq: lifecycle.use(op, one, EventKind.RECALLED, op.now) for one in records}
    associations.link_recalled(op, [seq for seq in used if used[seq].status == Status.ACTIVE])
    outcomes.note_recall(op, use["scopes"], list(used))
    if use["beside"] is not None:  # the others' own notes may be another project's by then
        op.state.set(SHOWN_BESIDE, [list(used), use["beside"]] if use["beside"] else None)
    return used
