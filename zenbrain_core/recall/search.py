"""Finds the memories for a query, by BM25."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from zenbrain_core.layers import ageing, associations, lifecycle
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import EventKind, Kind
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text import analyser

K1, B = 0.9, 0.2


class Request(NamedTuple):
    query: str
    limit: int
    scope: str
    kind: Kind | None


class Found(NamedTuple):
    record: Record
    score: float
    why: dict[str, float]


def search(op: Operation, request: Request) -> list[Found]:
    terms = analyser.query_terms(request.query)
    if not terms and (phrase := analyser.phrase_term(request.query)):
        terms = [phrase]
    sets = op.index.read(part for term in terms for form in term.forms for part in form)
    in_scope = allowed = op.index.read_one(facets.scope(request.scope))
    if request.kind is not None:
        allowed &= op.index.read_one(facets.kind(request.kind))
    count, length = op.scopes.totals([request.scope])
    tally, matching, weights = bitmaps.Tally(), 0, []
    for term in terms:
        having = (
            reduce(or_, (reduce(and_, map(sets.__getitem__, f)) for f in term.forms)) & in_scope
        )
        weights.append(
            math.log(1 + (count - having.bit_count() + 0.5) / (having.bit_count() + 0.5))
        )
        tally.add(having, max(1, round(4 * weights[-1])))
        matching |= having
    pool = 3 * request.limit + 30
    sure, tied = tally.top(matching & allowed, pool)
    found = []
    for record in op.memories.each(bitmaps.members(sure) + bitmaps.members(tied, pool)):
        held, words = record.terms.split(), 0.0
        for term, weight in zip(terms, weights, strict=True):
            times = max(min(map(held.count, form)) for form in term.forms)
            norm = 1 - B + B * record.length * count / max(1, length)
            words += weight * times * (K1 + 1) / (times + K1 * norm)
        why = {
            "words": words,
            "retention": 0.05 * words * ageing.retention(record, op.config, op.now),
        }
        found.append(Found(record, sum(why.values()), why))
    return sorted(found, key=lambda one: (-one.score, -one.record.seq))[: request.limit]


def reinforce(op: Operation, found: Sequence[Found]) -> list[Found]:
    """Count the hits as used. Rows are read again, as another writer may have come between."""
    current = op.memories.by_seq(one.record.seq for one in found)
    used = [
        one._replace(record=lifecycle.use(op, current[one.record.seq], EventKind.RECALLED, op.now))
        for one in found
        if one.record.seq in current
    ]
    associations.link_recalled(op, [one.record.seq for one in used])
    return used
