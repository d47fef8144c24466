"""Cross-context memory: what reaches across scopes.

Keeps: copies of memories in other scopes. A copy follows its origin's edits and its end.
Ages: as the layer of its origin does, from the time of sharing.
Found: by recall in its own scope; and an entity by its name, in every scope.
"""

from zenbrain_core.engine.operation import Operation
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text import analyser


def appearances(op: Operation, name: str, most: int) -> dict[str, list[Record]]:
    """By scope, the newest current memories that name an entity, or that it said."""
    terms = [term.forms[0][0] for term in analyser.query_terms(name) if term.word]
    if not terms:
        return {}
    members = op.index.read_all(terms) | op.index.read_all(map(facets.speaker, terms))
    by_scope = {scope: members & op.current(scope) for scope in op.scopes.names()}
    return {scope: list(op.memories.of(found, most)) for scope, found in by_scope.items() if found}
