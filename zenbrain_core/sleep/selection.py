"""Simulation and selection, for the memories that have had an outcome since the last sleep."""

from collections.abc import Iterator

from zenbrain_core.algorithms import hebbian_two_factor, sleep_selection
from zenbrain_core.algorithms.sleep_selection import Experience
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Action, Change, EventKind, Status
from zenbrain_core.sleep import links
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing, associations, lifecycle, outcomes


def select(op: Operation, night: Night) -> Iterator[Change]:
    judged = [record.seq for record in op.memories.each(night.fresh) if record.notes.get("outcome")]
    for record in op.memories.each(judged):
        experience = _experience(record, *record.notes["outcome"] or ())
        record = op.memories.update(record, record.noting(outcome=None))
        if record.status != Status.ACTIVE:
            continue
        if ageing.fades(record):
            yield _reweigh(op, record, experience)
        if sleep_selection.seeds_counterfactuals(experience, op.config.selection_parameters):
            yield from _imagine(op, record, experience)


def _experience(record: Record, error: float, reward: float) -> Experience:
    novelty = 1 / max(1, record.good + record.bad)
    return Experience(error, reward, novelty, record.valence, record.arousal)


def _reweigh(op: Operation, record: Record, experience: Experience) -> Change:
    gain = sleep_selection.gain(experience, op.config.selection_parameters)
    after = op.memories.update(record, ageing.scaled(record, gain, op.config))
    lifecycle.log(op, after, EventKind.SELECTED, op.now)
    action = Action.STRENGTHENED if gain > 1 else Action.WEAKENED
    reason = f"its outcome scored {sleep_selection.score(experience):.2f}"
    return Change(action, (record.id,), "stability", record.stability, after.stability, reason)


def _imagine(op: Operation, failed: Record, real: Experience) -> Iterator[Change]:
    """What if a neighbour had been used instead? Only links change: nothing imagined is stored."""
    config = op.config

    def neighbours(seq: int) -> list[int]:
        return [other.seq for other, _ in associations.linked_to(op, seq)]

    for path in sleep_selection.counterfactual_paths(
        failed.seq, neighbours, config.selection_parameters
    ):
        other = op.memories.one(path[-1])
        hope = outcomes.expected(other)
        imagined = _experience(other, hope - real.reward, hope)._replace(
            novelty=1 / (len(path) - 1)
        )
        gain = sleep_selection.gain(imagined, config.selection_parameters)
        [link] = op.links.among(path[-2:])
        before = associations.weight(link, config, op.now)
        change = min(before * gain, config.hebbian_parameters.max_weight) - before
        if config.hebbian_two_factor:
            change = hebbian_two_factor.resist(change, link.variance, config.two_factor_parameters)
        action = Action.LINK_STRENGTHENED if gain > 1 else Action.LINK_WEAKENED
        yield from links.change_links(
            op, [(link, before + change)], action, "another way was imagined"
        )
