"""Faded memories go dormant. Sleep finds them by a stored time, and looks at no others."""

from collections.abc import Iterator

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation, fading_signature
from zenbrain_core.model import Action, Change, EventKind, Status
from zenbrain_core.sleep import links
from zenbrain_core.sleep.night import Night
from zenbrain_core.strength import ageing, associations, lifecycle


def mark_dormant(op: Operation, night: Night) -> Iterator[Change]:
    faded = op.memories.faded_by(op.now, night.room)
    night.is_unfinished = len(faded) == night.room
    for record in op.memories.each(faded):
        lifecycle.set_status(op, record, Status.DORMANT, EventKind.DORMANT, op.now)
        reason = f"retention fell to {ageing.retention(record, op.config, op.now):.0%}"
        yield Change(Action.DORMANT, (record.id,), "status", record.status, "dormant", reason)
    dropped = [(link, None) for link in op.links.touching(faded)]
    yield from links.change_links(op, dropped, Action.LINK_PRUNED, "one end went dormant")


def follow_config(op: Operation) -> None:
    """Work out the stored times of fading again if the config they came from has changed."""
    signature = fading_signature(op.config)
    if op.state.get("fading", signature) == signature:
        return
    for record in op.memories.each(op.memories.faded_by(times.LATEST)):
        op.memories.update(record, ageing.with_trace(record, record.trace, op.config))
    for link in op.links.weak_by(times.LATEST):
        op.links.put(associations.reweighed(link, link.weight, op.config, link.changed_at))
    op.state.set("fading", signature)
