"""How the metadata of several tellings or sources combine. Each is JSON text, or None."""

from collections.abc import Iterable, Sequence

from zenbrain_core._support import inputs, json_values
from zenbrain_core._support.json_filters import are_equal
from zenbrain_core.engine.operation import Operation
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record, fields_in


def can_merge(one: str | None, other: str | None) -> bool:
    """Whether one memory can hold both without losing a value."""
    if one is None or other is None or one == other:
        return True
    first, second = fields_in(one), fields_in(other)
    agrees = all(are_equal(first[name], second[name]) for name in first.keys() & second.keys())
    return agrees and len(merged(one, other) or "") <= inputs.MAX_METADATA


def may_agree(op: Operation, seqs: Sequence[int], metadata: str) -> list[int]:
    """These memories, less those that the index shows to have another value in some field."""
    members = bitmaps.of(seqs)
    for name, value in fields_in(metadata).items():
        if term := facets.value((name,), value):
            members &= op.index.read_one(term) | ~op.index.read_one(facets.field(name))
    return bitmaps.members(members)[::-1]


def merged(one: str | None, other: str | None) -> str | None:
    if one is None or other is None or one == other:
        return one or other
    return json_values.encoded(fields_in(one) | fields_in(other))


def shared_by(sources: Iterable[Record]) -> str | None:
    """The fields in which all agree, so that no filter lets through what a source would fail."""
    first, *others = [source.metadata_fields for source in sources] or [{}]
    shared = {
        name: value
        for name, value in first.items()
        if all(name in other and are_equal(other[name], value) for other in others)
    }
    return json_values.encoded(shared) if shared else None
