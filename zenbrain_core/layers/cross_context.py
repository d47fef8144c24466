"""Cross-context memory: one entity in several scopes, and memories shared between them."""

from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import core
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record, Relation
from zenbrain_core.strength import lifecycle
from zenbrain_core.text import analyser
from zenbrain_core.truth import beliefs
from zenbrain_core.writing import analysing


def appearances(op: Operation, name: str, most: int) -> dict[str, list[Record]]:
    """By scope, the newest current memories that name an entity, or that it said."""
    terms = [term.forms[0][0] for term in analyser.query_terms(name) if term.word]
    if not terms:
        return {}
    members = op.index.read_all(terms) | op.index.read_all(map(facets.speaker, terms))
    by_scope = {scope: members & op.current(scope) for scope in op.scopes.names()}
    return {scope: list(op.memories.of(found, most)) for scope, found in by_scope.items() if found}


def copy(op: Operation, record: Record, scope: str) -> Record:
    """The memory in another scope, where a copy is made if it isn't known there yet."""
    lifecycle.require_current(record, "shared")
    if scope == record.scope:
        raise InvalidInputError(f"{record.id} is in the scope {scope!r} already")
    draft = analysing.redraft(record)._replace(scope=scope, once=True, label=None)
    [reading] = analysing.read(op, [draft._replace(source=f"shared from {record.scope}")])
    for seq in op.memories.with_fingerprints([reading.fingerprint or 0]).get(
        reading.fingerprint, ()
    ):
        if (known := op.memories.one(seq)).superseded_at is None:
            return known
    # The origin is current, so any suspicion of this text has been reviewed.
    shared = analysing.create(op, reading._replace(suspicion=None), learned_at=op.now)
    op.relations.put(Relation(shared.seq, record.seq, beliefs.COPIES, 1.0, op.now))
    core.check_bounds(op, shared)
    return shared
