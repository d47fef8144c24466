"""Destroying memories, with everything that was made of their words."""

from collections.abc import Iterable, Sequence

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import beliefs, working
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import Memory
from zenbrain_core.storage.records import Record

_MADE_OF_ITS_WORDS = (beliefs.CITES, beliefs.COPIES, beliefs.REPEATS)


def with_derived(op: Operation, seqs: Iterable[int]) -> list[int]:
    doomed = frontier = set(seqs)
    while frontier:
        relations = op.relations.into(frontier)
        frontier = {one.source for one in relations if one.kind in _MADE_OF_ITS_WORDS} - doomed
        doomed = doomed | frontier
    return sorted(doomed)


def forget(op: Operation, seqs: Iterable[int]) -> int:
    doomed = with_derived(op, seqs)
    for record in op.memories.each(doomed):
        working.unfocus(op, record.scope, record.text)
    destroy(op, doomed)
    return len(doomed)


def forget_previewed(op: Operation, previewed: Sequence[Memory]) -> int:
    """Destroy exactly what a preview showed, or nothing if that can no longer be done."""
    records = op.memories.by_ids(memory.id for memory in previewed)
    seqs = [record.seq for record in records.values()]
    is_edited = any(one.id in records and records[one.id].text != one.text for one in previewed)
    if is_edited or len(with_derived(op, seqs)) > len(seqs):
        raise InvalidInputError(
            "since the preview, one of its memories was edited or another was drawn from one: "
            "nothing was forgotten, so preview again"
        )
    return forget(op, seqs)


def destroy(op: Operation, seqs: Sequence[int]) -> None:
    """Remove these memories alone."""
    relations = op.relations.touching(seqs)
    op.relations.delete(relations)
    op.links.delete(op.links.touching(seqs))
    for seq in seqs:
        _destroy(op, op.memories.one(seq))
    beliefs.refresh(op, {end for one in relations for end in (one.source, one.target)})


def _destroy(op: Operation, record: Record) -> None:
    # What it superseded stays superseded: forgetting a move doesn't move anyone back.
    for older in op.memories.predecessors(record.seq):
        op.memories.update(older, older._replace(superseded_by=record.superseded_by))
    op.events.delete(record.seq)
    op.vectors.delete(record.seq)
    op.memories.delete(record)
