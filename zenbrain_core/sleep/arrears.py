"""More fresh memories than one step can take are worked off first, the oldest first.

Their night is closed, and each step hands on to the next night what that must still see: the best
candidates for replay, and the newest, which are compared with the store.
"""

from zenbrain_core.engine.operation import Operation
from zenbrain_core.sleep import night, rehearsal

_PROGRESS = "arrears"  # the first memory of the closed night that no step has taken


def exist(op: Operation) -> bool:
    """From an earlier sleep that was cut short, or from now."""
    most = night.STEP + night.COMPARED
    return remain(op) or len(op.memories.used_before_night(op.night, 0, most + 1)) > most


def begin(op: Operation) -> None:
    if not remain(op) and exist(op):
        op.state.take("night")
        op.state.set(_PROGRESS, 0)


def remain(op: Operation) -> bool:
    return op.state.get(_PROGRESS, -1) >= 0


def take(op: Operation) -> list[int]:
    """The next few, less those that are handed on."""
    if not remain(op):  # another process has finished them
        return []
    most = night.STEP + night.COMPARED
    seqs = op.memories.used_before_night(op.night - 1, op.state.get(_PROGRESS, 0), most + 1)
    if len(seqs) > most:
        op.state.set(_PROGRESS, seqs[night.STEP])
        taken, newest = seqs[: night.STEP], []
    else:
        op.state.delete([_PROGRESS])
        taken, newest = seqs[: -night.COMPARED], seqs[-night.COMPARED :]
    handed_on = {*rehearsal.best_of(op, taken), *newest}
    for record in op.memories.each(sorted(handed_on)):
        op.memories.update(record, record._replace(night=op.night))
    return [seq for seq in taken if seq not in handed_on]
