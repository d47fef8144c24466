"""Relations between memories, and the belief that flows along them."""

from collections.abc import Callable, Collection, Iterable, Iterator

from zenbrain_core.algorithms import bayesian
from zenbrain_core.algorithms.bayesian import Evidence
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Confidence, LinkKind
from zenbrain_core.storage.records import Record, RelationRecord
from zenbrain_core.strength import ageing

PRIORS: dict[str, float] = {
    Confidence.VERIFIED: 0.95,
    Confidence.OBSERVED: 0.7,
    Confidence.INFERRED: 0.5,
}

# The engine's own kinds of relation, beside `LinkKind`.
CITES = "cites"  # a fact or a summary, to an episode that it was drawn from
COPIES = "copies"  # a shared memory, to its origin
REPEATS = "repeats"  # a merged duplicate, to the memory that stands for it
CONFLICT = "conflict"  # the older, to the newer
COMPATIBLE = "compatible"  # the user has said that both hold
CORRECTS = "corrects"  # "make it Thursday", to what was said just before
DRAWN_FROM = (CITES, COPIES)

CITATION_WEIGHT = 0.3
CONFLICT_WEIGHT = 0.5


def link(op: Operation, source: Record, target: Record, kind: LinkKind, weight: float) -> None:
    if source.seq == target.seq:
        raise InvalidInputError("a memory can't be linked to itself")
    op.relations.put(RelationRecord(source.seq, target.seq, kind.value, weight, op.now))
    refresh(op, [target.seq])


def unlink(op: Operation, source: Record, target: Record, kind: LinkKind | None) -> None:
    kinds = list(LinkKind) if kind is None else [kind]
    relations = op.relations.out_of([source.seq])
    op.relations.delete(one for one in relations if one.target == target.seq and one.kind in kinds)
    refresh(op, [target.seq])


def witnesses(op: Operation, record: Record) -> int:
    return len({link.source for link in _evidence(op, {record.seq}) if link.target == record.seq})


def disputed_among(op: Operation, seqs: Collection[int]) -> set[int]:
    conflicts = (one for one in op.relations.touching(seqs) if one.kind == CONFLICT)
    return {end for one in conflicts for end in (one.source, one.target) if end in seqs}


def refresh(op: Operation, seqs: Iterable[int]) -> None:
    """Work belief out again for some memories and those downstream of them."""
    parameters = op.config.propagation_parameters
    affected, _ = _reach(op, set(seqs), parameters.rounds, lambda link: (link.source, link.target))
    involved, links = _reach(
        op, affected, parameters.rounds, lambda link: (link.target, link.source)
    )
    records = op.memories.by_seq(involved)
    priors = {seq: PRIORS[record.confidence] for seq, record in records.items()}
    # What no longer holds is no evidence.
    links = {
        link for link in links if op.config.bayesian and ageing.is_current(records[link.source])
    }
    judged = bayesian.propagate(priors, links, parameters, only=sorted(affected & records.keys()))
    disputed = disputed_among(op, judged) if op.config.bayesian else set()
    for seq, belief in judged.items():
        if seq in disputed:  # once, however many dispute it, so that no conflict spreads
            belief = bayesian.update(
                belief, PRIORS[Confidence.OBSERVED], CONFLICT_WEIGHT, LinkKind.CONTRADICTS
            )
        if belief != records[seq].belief:
            op.moved_beliefs.setdefault(seq, records[seq].belief)
            op.memories.update(records[seq], records[seq]._replace(belief=belief))


def _reach(
    op: Operation, start: set[int], steps: int, ends: Callable[[Evidence], tuple[int, int]]
) -> tuple[set[int], set[Evidence]]:
    """The memories within some steps, going from one end of each link to the other."""
    reached, frontier, followed = set(start), start, set[Evidence]()
    for _ in range(steps):
        links = {link for link in _evidence(op, frontier) if ends(link)[0] in frontier}
        frontier = {ends(link)[1] for link in links} - reached
        reached |= frontier
        followed |= links
    return reached, followed


def _evidence(op: Operation, seqs: set[int]) -> Iterator[Evidence]:
    for source, target, kind, weight, _, _ in op.relations.touching(seqs):
        if kind in bayesian.FACTORS:
            yield Evidence(source, target, kind, weight)
        elif kind == CITES:
            yield Evidence(target, source, LinkKind.SUPPORTS, weight)
