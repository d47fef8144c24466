"""What sleep does to the links between memories."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from zenbrain_core.algorithms import hebbian, replay
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Action, Change
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage.records import Link
from zenbrain_core.strength import associations


def change_links(
    op: Operation, weights: Sequence[tuple[Link, float | None]], action: Action, reason: str
) -> list[Change]:
    """Give each link its new weight, or remove it where that is None."""
    ids = op.memories.ids({end for link, _ in weights for end in (link.low, link.high)})
    op.links.delete(link for link, after in weights if after is None)
    changes = []
    for link, after in weights:
        if after is not None:
            op.links.put(associations.reweighed(link, after, op.config, op.now))
        before = associations.weight(link, op.config, op.now)
        ends = (ids[link.low], ids[link.high])
        changes.append(Change(action, ends, "weight", before, after, reason))
    return changes


def replay_links(op: Operation, replayed: Sequence[int]) -> list[Change]:
    config = op.config
    weights = []
    for link in op.links.among(replayed):
        before = associations.weight(link, config, op.now)
        after = replay.replay_connection(before, config.replay_parameters)
        after = min(after, config.hebbian_parameters.max_weight)
        if after > before:
            weights.append((link, after))
    return change_links(op, weights, Action.LINK_STRENGTHENED, "replayed together")


def scale_links(op: Operation, night: Night) -> Iterator[Change]:
    """Homeostasis. Only a memory that was stored or used, or its neighbour, can have gained."""
    parameters = op.config.hebbian_parameters
    stored_weights: defaultdict[int, float] = defaultdict(float)
    ends = {end for link in op.links.touching(night.fresh) for end in (link.low, link.high)}
    for link in op.links.touching(ends):
        stored_weights[link.low] += link.weight
        stored_weights[link.high] += link.weight
    for seq in sorted(seq for seq in ends if stored_weights[seq] > parameters.max_total):
        links = op.links.touching([seq])
        before = [associations.weight(link, op.config, op.now) for link in links]
        after = hebbian.homeostasis(before, parameters)
        if after != before:
            weights = list(zip(links, after, strict=True))
            yield from change_links(op, weights, Action.LINK_SCALED, "one memory had too many")


def prune_links(op: Operation, night: Night) -> list[Change]:
    weights = {
        link: associations.weight(link, op.config, op.now)
        for link in op.links.weak_by(op.now, night.room)
    }
    kept = replay.prune_weak_connections(weights, op.config.replay_parameters)
    weak = [(link, None) for link in weights if link not in kept]
    night.is_unfinished = len(weights) == night.room and bool(weak)
    return change_links(op, weak, Action.LINK_PRUNED, "too weak")
