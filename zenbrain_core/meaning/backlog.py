"""Gives built-in vectors to memories that were stored without them, a short write at a time."""

from contextlib import suppress

from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.protocol import Mode, UnwritableError

STEP_MEMORIES = 500
STEP_CHARACTERS = 250_000


def waiting(op: Operation, among: int) -> int:
    return among ^ (among & op.index.read_one(facets.ENCODED))


def take_step(engine: Engine, *, wait: bool = True) -> bool:
    """The newest go first. Returns whether more are waiting."""
    # Their words still find them.
    with suppress(UnwritableError), engine.operation(Mode.WRITE, wait=wait) as op:
        members, room = waiting(op, op.everything()), STEP_CHARACTERS
        done = 0
        for record in op.memories.each(bitmaps.members(members, STEP_MEMORIES)):
            op.meanings.add(record.seq, record.text)
            done, room = done + 1, room - len(record.text)
            if room <= 0:
                break
        return 0 < done < members.bit_count()
    return False


def clear(engine: Engine) -> None:
    with engine.reading() as op:
        is_behind = bool(waiting(op, op.everything()))
    while is_behind:
        is_behind = take_step(engine)
