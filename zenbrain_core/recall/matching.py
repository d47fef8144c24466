"""Exact selection, for calls that destroy: every word must be there, and nothing is guessed."""

from zenbrain_core.algorithms.similarity import is_negated
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.recall import clues
from zenbrain_core.recall.request import Request, filtered
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.text import analyser


def exactly(op: Operation, request: Request) -> list[int]:
    """The memories of any status that pass the filters and have all of the query's words."""
    members = op.index.read_any(map(facets.scope, request.scopes)) & filtered(op, request)
    if request.query:
        terms = [term for term in analyser.query_terms(request.query) if term.word]
        if not terms:
            raise InvalidInputError(f"the query {request.query!r:.60} has no word to look for")
        sets = op.index.read(part for term in terms for form in term.forms for part in form)
        for term in terms:
            members &= clues.having(term, sets) | op.index.read_one(
                facets.speaker(term.forms[0][0])
            )
    if is_negated(request.query):  # "not" is a stop word, but here it decides
        return [record.seq for record in op.memories.of(members) if is_negated(record.text)]
    return bitmaps.members(members)
