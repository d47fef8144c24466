"""The graph, and what crosses between scopes."""

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.engine import views
from zenbrain_core.layers import cross_context
from zenbrain_core.model import NEWEST_IN_GRAPH, Association, Graph, LinkKind, Memory
from zenbrain_core.strength import associations
from zenbrain_core.truth import beliefs
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.verbs.base import Verbs


class LinkVerbs(Verbs):
    def link(self, source_id: str, target_id: str, kind: str, *, weight: float = 1.0) -> None:
        """Say that the source supports, contradicts, ... the target, whose belief then moves."""
        checked = inputs.choice(kind, LinkKind, "link")
        within("weight", weight, 0, 1)
        with self.engine.writing() as op:
            beliefs.link(op, op.record(source_id), op.record(target_id), checked, weight)

    def unlink(self, source_id: str, target_id: str, kind: str | None = None) -> None:
        """Remove one kind of link from the source to the target, or all."""
        checked = None if kind is None else inputs.choice(kind, LinkKind, "link")
        with self.engine.writing() as op:
            beliefs.unlink(op, op.record(source_id), op.record(target_id), checked)

    def associations(self, memory_id: str) -> list[Association]:
        """The memories that were stored or recalled with this one, strongest link first."""
        with self.engine.reading() as op:
            linked = associations.linked_to(op, op.record(memory_id).seq)
        return [Association(views.memory(other), weight) for other, weight in linked]

    def graph(self, *, scope: str = DEFAULT, limit: int = NEWEST_IN_GRAPH) -> Graph:
        """A scope's newest active memories, the entities they name, and the edges among them."""
        from zenbrain_core.reports import network

        with self.engine.reading() as op:
            return network.graph(op, op.current(arguments.scope(scope)), whole("limit", limit))

    def entity(self, name: str, *, limit: int = 20) -> dict[str, list[Memory]]:
        """Where a name appears: by scope, the newest memories that have it."""
        with self.engine.reading() as op:
            found = cross_context.appearances(
                op, inputs.label(name, "name"), whole("limit", limit, 1)
            )
        return {scope: list(map(views.memory, records)) for scope, records in found.items()}
