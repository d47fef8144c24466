"""Hebbian links between memories that were stored or recalled together."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from zenbrain_core._support import times
from zenbrain_core._support.frozen import replaced
from zenbrain_core.algorithms import hebbian, hebbian_two_factor
from zenbrain_core.config import Config
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Status
from zenbrain_core.storage.records import Link, Record
from zenbrain_core.strength.lifecycle import SAME_OCCASION

STORED_TOGETHER = 10 * times.MINUTE
RECALLED_TOGETHER = 5  # only the first hits are linked, as pairs grow with the square


def weight(link: Link, config: Config, now: int) -> float:
    days = times.days_between(link.changed_at, now)
    return hebbian.decay(link.weight, days, _parameters(link, config))


def reweighed(link: Link, new_weight: float, config: Config, now: int) -> Link:
    changed_at = max(now, link.changed_at)
    floor = config.replay_parameters.prune_below
    days = hebbian.days_until(floor, new_weight, _parameters(link, config))
    weak_at = times.after(changed_at, days)
    return link._replace(weight=new_weight, changed_at=changed_at, weak_at=weak_at)


def link_stored(op: Operation, previous: Record, record: Record) -> None:
    """Link a new memory to the one stored just before it."""
    is_near = abs(record.created_at - previous.created_at) <= STORED_TOGETHER
    is_alike = (previous.scope, previous.session) == (record.scope, record.session)
    are_active = previous.status == record.status == Status.ACTIVE
    if op.config.hebbian and is_near and is_alike and are_active:
        op.links.put(_new_link(previous.seq, record.seq, op.config, record.created_at))


def link_recalled(op: Operation, seqs: Sequence[int]) -> None:
    if not op.config.hebbian:
        return
    together = sorted(seqs[:RECALLED_TOGETHER])
    known = {(link.low, link.high): link for link in op.links.among(together)}
    for pair in combinations(together, 2):
        link = known.get(pair)
        if link is None or not is_alive(link, op):
            op.links.put(_new_link(*pair, op.config, op.now))
        elif op.now - link.used_at >= SAME_OCCASION:
            op.links.put(_strengthened(link, op.config, op.now)._replace(used_at=op.now))


def linked_to(op: Operation, seq: int) -> list[tuple[Record, float]]:
    """The memories linked to one, with each link's weight now, strongest first."""
    links = [link for link in op.links.touching([seq]) if is_alive(link, op)]
    others = op.memories.by_seq(link.other(seq) for link in links)
    found = [(others[link.other(seq)], weight(link, op.config, op.now)) for link in links]
    return sorted(found, key=lambda pair: -pair[1])


def _strengthened(link: Link, config: Config, now: int) -> Link:
    before = weight(link, config, now)
    if not config.hebbian_two_factor:
        return reweighed(link, hebbian.strengthen(before, config.hebbian_parameters), config, now)
    # The activation falls as the weight nears its maximum, as in the plain rule.
    room = max(0.0, 1 - before / config.hebbian_parameters.max_weight)
    synapse = hebbian_two_factor.Synapse(before, link.variance, link.activations)
    synapse = hebbian_two_factor.activate(synapse, room, parameters=config.two_factor_parameters)
    matured = link._replace(variance=synapse.variance, activations=synapse.activations)
    return reweighed(matured, synapse.weight, config, now)


def _parameters(link: Link, config: Config) -> hebbian.HebbianParameters:
    if not config.hebbian_two_factor:
        return config.hebbian_parameters
    return _protected(config.hebbian_parameters, config.two_factor_parameters, link.variance)


@lru_cache(maxsize=256)
def _protected(
    plain: hebbian.HebbianParameters,
    two_factor: hebbian_two_factor.TwoFactorParameters,
    variance: float,
) -> hebbian.HebbianParameters:
    return replaced(
        plain, daily_decay=hebbian_two_factor.decay_rate(plain.daily_decay, variance, two_factor)
    )


def is_alive(link: Link, op: Operation) -> bool:
    return not hebbian.is_pruned(weight(link, op.config, op.now), op.config.hebbian_parameters)


def _new_link(low: int, high: int, config: Config, at: int) -> Link:
    link = Link(low, high, weight=0.0, changed_at=at, used_at=at, weak_at=at)
    return reweighed(link, config.hebbian_parameters.first_weight, config, at)
