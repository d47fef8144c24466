"""Finds the memories whose metadata passes a filter. The index answers a test for equality."""

from collections.abc import Mapping
from typing import Any

from zenbrain_core._support import json_filters
from zenbrain_core.engine.operation import Operation
from zenbrain_core.storage import bitmaps, facets


def passing(op: Operation, where: Mapping[str, Any], among: int) -> int:
    unindexed = {}
    for name, wanted in where.items():
        if name == "$and":
            for part in wanted:
                among = passing(op, part, among)
        elif name == "$or":
            among = bitmaps.any_of(passing(op, part, among) for part in wanted)
        elif (found := _indexed(op, (name,), wanted)) is not None:
            among &= found
        else:
            unindexed[name] = wanted
    for name, wanted in unindexed.items():
        test, having = json_filters.by_fields({name: wanted}), op.index.read_one(facets.field(name))
        rows = op.memories.metadata_of(among & having)
        without = among & ~having if test({}) else 0
        among = without | bitmaps.of(seq for seq, metadata in rows if test(metadata))
    return among


def _indexed(op: Operation, path: tuple[str, ...], wanted: Any) -> int | None:
    """The set that passes, or None if only the rows can tell."""
    if not isinstance(wanted, Mapping):
        wanted = {"$eq": wanted}
    members = -1
    for name, operand in wanted.items():
        if not json_filters.has_operators(wanted):
            found = _indexed(op, (*path, name), operand) if _is_plain(operand) else None
        elif name in ("$eq", "$in"):
            found = _any_equal(op, path, [operand] if name == "$eq" else operand)
        elif name in ("$ne", "$nin"):
            found = _any_equal(op, path, [operand] if name == "$ne" else operand)
            found = None if found is None else ~found
        else:
            found = None
        if found is None:
            return None
        members &= found
    return members if wanted else None


def _is_plain(wanted: Any) -> bool:
    """`$ne` within an object also needs that object to be there, which the index doesn't know."""
    return not (isinstance(wanted, Mapping) and json_filters.has_operators(wanted))


def _any_equal(op: Operation, path: tuple[str, ...], values: list[Any]) -> int | None:
    terms = [facets.value(path, value) for value in values]
    return None if None in terms else op.index.read_any(filter(None, terms))
