"""The graph of active memories and the entities they name, and the health of the whole store."""

from collections.abc import Sequence

from zenbrain_core.algorithms import spectral_health
from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import short_term, working
from zenbrain_core.model import NEWEST_IN_GRAPH, Edge, Graph, GraphHealth, Health, Kind, Status
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import associations, lifecycle
from zenbrain_core.text import analyser
from zenbrain_core.truth import beliefs


def graph(op: Operation, members: int, most: int) -> Graph:
    """Of the newest active memories in a set."""
    active = op.index.read_one(facets.status(Status.ACTIVE))
    records = list(op.memories.of(members & active, most))
    edges, entities = _edges(op, records), dict[str, str]()
    for record in records:
        for term, name in analyser.entities(record.text).items():
            edges.append(Edge(record.id, entities.setdefault(term, name), "mentions", 1.0))
    health = None
    if op.config.spectral_health:
        nodes = [record.id for record in records] + list(entities.values())
        spectrum = spectral_health.spectrum(nodes, [(e.source, e.target, e.weight) for e in edges])
        health = GraphHealth(
            len(nodes), spectrum.components, spectrum.fiedler, spectrum.is_fragmented
        )
    return Graph(tuple(map(views.memory, records)), tuple(entities.values()), tuple(edges), health)


def health(op: Operation) -> Health:
    current = op.current()

    running = [
        short_term.running(op, scope, talk.session)
        for scope in op.scopes.names()
        for talk in short_term.conversations(op, scope)
        if not talk.ended
    ]
    layers = {
        "working": len(working.items(op, op.focus.scopes())),
        "short_term": sum(map(len, running)),
        "episodic": op.count(Kind.EPISODE),
        "semantic": op.count(Kind.FACT),
        "procedural": op.count(Kind.PROCEDURE),
        "core": op.count(Kind.CORE),
        "cross_context": len(op.relations.of_kind(beliefs.COPIES)) + _shared_entities(op),
    }
    return Health(
        layers=layers,
        statuses={one: op.index.read_one(facets.status(one)).bit_count() for one in Status},
        due=len(lifecycle.review_queue(op, current)),
        conflicts=len(op.relations.of_kind(beliefs.CONFLICT)),
        multiplier=op.state.get("pace", 1.0),
        graph=graph(op, current, NEWEST_IN_GRAPH).health,
    )


def _edges(op: Operation, records: Sequence[Record]) -> list[Edge]:
    ids = {record.seq: record.id for record in records}
    edges = [
        Edge(
            ids[link.low],
            ids[link.high],
            "association",
            associations.weight(link, op.config, op.now),
        )
        for link in op.links.among(ids)
        if associations.is_alive(link, op)
    ]
    return edges + [
        Edge(ids[one.source], ids[one.target], one.kind, one.weight)
        for one in op.relations.out_of(ids)
        if one.target in ids and one.kind != beliefs.COMPATIBLE
    ]


def _shared_entities(op: Operation) -> int:
    """How many names appear in more than one scope."""
    scopes = [op.current(scope) for scope in op.scopes.names()]
    if len(scopes) < 2:
        return 0
    names = op.index.terms_between(analyser.NAME_MARK, analyser.NAME_MARK + "\U0010ffff")
    sets = map(op.index.read_one, names)
    return sum(sum(bool(members & scope) for scope in scopes) > 1 for members in sets)
