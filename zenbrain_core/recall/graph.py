"""Multi-hop recall: from the best hits, along their names and typed links."""

from collections.abc import Sequence

from zenbrain_core.algorithms import bayesian, pagerank
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Status
from zenbrain_core.recall.candidates import Pool, ScoredMemory
from zenbrain_core.recall.clues import Clue
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.text.analyser import NAME_MARK

SEEDS = 3
_HUB = 12  # a name in more memories than this says little about any of them
_MOST_NAMES = 8

Node = int | str  # a memory's seq, or a name's term


def is_needed(best: ScoredMemory, clues: Sequence[Clue]) -> bool:
    """A question may take several hops if no one memory has all of its words."""
    return any(clue.is_subject and not clue.members >> best.record.seq & 1 for clue in clues)


def spread(
    op: Operation, pool: Pool, seeds: Sequence[ScoredMemory], clues: Sequence[Clue], allowed: int
) -> None:
    """Turns stay out of it: their neighbours say more about them than their names do."""
    weights: dict[Node, float] = {
        seed.record.seq: seed.score for seed in seeds if seed.record.session is None
    }
    if not weights:
        return
    if apart := op.index.read_any([facets.TURN, facets.status(Status.DORMANT)]):
        allowed &= ~apart
    asked = {NAME_MARK + clue.forms[0][0] for clue in clues}
    records = {seq: candidate.record for seq, candidate in pool.items()}

    def names_in(seq: int) -> list[str]:
        terms = records[seq].terms.split()
        return [term for term in terms if term[0] == NAME_MARK and term not in asked][:_MOST_NAMES]

    def having(name: str) -> list[int]:
        members = op.index.read_one(name) & allowed
        return bitmaps.members(members) if members.bit_count() <= _HUB else []

    def neighbours(node: Node) -> dict[Node, float]:
        if isinstance(node, str):
            return dict.fromkeys(having(node), 1)
        if node not in records:
            records.update(op.memories.by_seq([node]))
        edges: dict[Node, float] = dict.fromkeys(names_in(node), 1.0)
        relations = of_seeds if node in own else op.relations.touching([node])
        for source, target, kind, weight, *_ in [one for one in relations if node in one[:2]][
            :_HUB
        ]:
            other = target if source == node else source
            if kind in bayesian.FACTORS and allowed >> other & 1:
                edges[other] = weight
        return edges

    # Most hits lead nowhere, and two reads show that.
    own = [seed.record.seq for seed in seeds if seed.record.seq in weights]
    names = op.index.read(name for seq in own for name in names_in(seq))
    of_seeds = op.relations.touching(own)
    if not of_seeds and not any(map(having, names)):
        return
    ranks = pagerank.local(neighbours, weights, op.config.pagerank_parameters)
    scale = op.config.ranking.graph * max(weights.values()) / max(map(ranks.__getitem__, weights))
    reached = [node for node, rank in ranks.items() if isinstance(node, int) and rank]
    records.update(op.memories.by_seq(seq for seq in reached if seq not in records))
    for seq in reached:
        if seq not in weights:
            pool.setdefault(seq, ScoredMemory(records[seq])).add("graph", scale * ranks[seq])
