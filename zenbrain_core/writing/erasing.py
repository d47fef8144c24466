"""Destroying memories, with everything that was made of their words."""

from collections.abc import Iterable, Sequence

from zenbrain_core._support import inputs
from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import working
from zenbrain_core.model import ForgetPreview, Memory, Remnant
from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.records import Record, as_extra, part_digest
from zenbrain_core.strength import outcomes
from zenbrain_core.truth import beliefs

_MADE_OF_ITS_WORDS = (beliefs.CITES, beliefs.COPIES, beliefs.REPEATS)


def with_derived(op: Operation, seqs: Iterable[int]) -> list[int]:
    doomed = frontier = set(seqs)
    while frontier:
        relations = op.relations.into(frontier)
        derived = {one.source for one in relations if one.kind in _MADE_OF_ITS_WORDS}
        twins = {one.target for one in op.relations.out_of(frontier) if one.kind == beliefs.REPEATS}
        frontier = (derived | twins) - doomed
        doomed = doomed | frontier
    return sorted(doomed)


def preview(op: Operation, seqs: Iterable[int], found: Iterable[Remnant] = ()) -> ForgetPreview:
    memories = tuple(map(views.memory, op.memories.each(with_derived(op, seqs))))
    texts = {memory.text for memory in memories}
    in_focus = [
        Remnant("focus", item.scope, "", item.text)
        for item in op.focus.of({memory.scope for memory in memories})
        if item.text in texts
    ]
    return ForgetPreview(memories, tuple(dict.fromkeys([*in_focus, *found])))


def forget_for_good(op: Operation, seqs: Iterable[int]) -> int:
    """At the user's word, so that importing the same file again doesn't undo it."""
    asked = set(seqs)
    doomed = with_derived(op, asked)
    parts = [(one.scope, _digest_as_part(one)) for one in op.memories.each(doomed)]
    op.forgotten.add([*op.imports.of(doomed), *(key for _, key in parts if key is not None)])
    count = forget(op, asked)
    for emptied in {scope for scope, _ in parts} - set(op.scopes.names()):
        op.recalls.delete(emptied)  # or its name would stay
    return count


def _digest_as_part(record: Record) -> int | None:
    if chunk := record.notes.get("chunk"):
        return part_digest(record.scope, record.label, chunk["key"])
    if "meeting" in record.notes:
        return part_digest(record.scope, record.session, record.speaker, record.text)
    return None


def forget(op: Operation, seqs: Iterable[int]) -> int:
    asked = set(seqs)
    doomed = with_derived(op, asked)
    if scopes := op.focus.scopes():
        texts = {record.text for record in op.memories.each(doomed)}
        for scope in scopes:
            working.unfocus(op, scope, texts)
    # A fact that goes only because one source does can be drawn again from the others.
    cited = [
        one.target for one in op.relations.out_of(set(doomed) - asked) if one.kind == beliefs.CITES
    ]
    reconsider(op, cited)
    op.entries.delete(op.entries.of_memories(doomed))
    destroy(op, doomed)
    return len(doomed)


def of_scope(op: Operation, scope: str) -> list[int]:
    """Its memories of every status, and their copies in other scopes."""
    return with_derived(op, bitmaps.members(op.everything(scope)))


def forget_scope(op: Operation, scope: str) -> int:
    """Another scope keeps what it was told itself, even in the same words."""
    doomed = of_scope(op, scope)
    for copy in op.memories.of(bitmaps.of(doomed) & ~op.everything(scope)):
        working.unfocus(op, copy.scope, [copy.text])
    working.unfocus(op, scope, None)
    op.entries.delete([*op.entries.of_memories(doomed), *op.entries.of_scope(scope)])
    outcomes.forget_recalls(op, scope)
    destroy(op, doomed)
    return len(doomed)


def reconsider(op: Operation, seqs: Sequence[int]) -> None:
    """Have the next sleep look at these episodes as if it had never consolidated them."""
    for record in op.memories.each(sorted(set(seqs))):
        if record.notes.get("consolidated"):
            op.memories.update(record, record._replace(night=op.night).noting(consolidated=None))


def forget_previewed(op: Operation, shown: ForgetPreview) -> int:
    """Destroy exactly what a preview showed, or nothing if that can no longer be done."""
    previewed = inputs.several(shown.memories, "a preview")
    remnants = inputs.several(shown.remnants, "a preview")
    if not (
        all(isinstance(one, Memory) for one in previewed)
        and all(isinstance(one, Remnant) for one in remnants)
    ):
        raise InvalidInputError("a preview holds memories: get one from preview_forget()")
    records = op.memories.by_ids(memory.id for memory in previewed)
    seqs = [record.seq for record in records.values()]
    is_edited = any(one.id in records and records[one.id].text != one.text for one in previewed)
    if is_edited or len(with_derived(op, seqs)) > len(seqs):
        raise InvalidInputError(
            "since the preview, one of its memories was edited or another was drawn from one: "
            "nothing was forgotten, so preview again"
        )
    for remnant in remnants:
        _remove(op, remnant)
    return forget_for_good(op, seqs)


def _remove(op: Operation, remnant: Remnant) -> None:
    if remnant.kind == "focus":
        working.unfocus(op, remnant.place, [remnant.text])
    elif remnant.kind == "entry":
        if entry := op.entries.get(remnant.place, remnant.key):
            if entry.value != remnant.text:
                raise InvalidInputError(
                    "since the preview, one of its entries has changed: "
                    "nothing was forgotten, so preview again"
                )
            op.entries.delete([entry])
    else:
        for record in op.memories.by_ids([remnant.place]).values():
            if record.notes.get(remnant.key) == remnant.text:
                cleared = as_extra({**record.notes, remnant.key: None})
                op.memories.update(record, record._replace(extra=cleared))


def destroy(op: Operation, seqs: Sequence[int]) -> None:
    """Remove these memories alone. An entry stays: a capacity bounds memories, not values."""
    op.destroyed += len(seqs)
    op.entries.detach(seqs)
    op.imports.delete(seqs)
    relations = op.relations.touching(seqs)
    op.relations.delete(relations)
    op.links.delete(op.links.touching(seqs))
    for seq in seqs:
        _destroy(op, op.memories.one(seq))
    beliefs.refresh(op, {end for one in relations for end in (one.source, one.target)})


def _destroy(op: Operation, record: Record) -> None:
    # What it superseded stays superseded: forgetting a move doesn't move anyone back.
    for older in op.memories.predecessors(record.seq):
        passed_on = older._replace(superseded_by=record.superseded_by)
        op.memories.update(older, passed_on.noting(by_rule=None))  # no rule judged the new pair
    op.events.delete(record.seq)
    op.vectors.delete(record.seq)
    op.memories.delete(record)
