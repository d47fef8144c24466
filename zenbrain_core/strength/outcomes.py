"""Feedback on whether what was recalled helped."""

from collections.abc import Iterable, Iterator

from zenbrain_core.algorithms import surprise
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import EventKind
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing, lifecycle

LAST_RECALL = "last_recall"


def last_recalled(op: Operation) -> list[Record]:
    records = list(op.memories.each(op.state.get(LAST_RECALL, list[int]())))
    if not records:
        raise InvalidInputError("the last recall found nothing to give feedback on: name the ids")
    return records


def expected(record: Record) -> float:
    """Its chance of helping, with its belief counted as one outcome."""
    return (record.good + record.belief) / (record.good + record.bad + 1)


def note(op: Operation, records: Iterable[Record], *, good: bool) -> Iterator[Record]:
    for record in records:
        error = good - expected(record)
        after = record._replace(
            good=record.good + good, bad=record.bad + (not good), night=op.night
        )
        if op.config.outcomes:
            after = ageing.scaled(after, _worth(after) / _worth(record), op.config)
        # Whatever else stretched the interval stays, and the surprise's part is renewed.
        earlier = surprise.interval_factor(record.surprise, op.config.surprise_parameters)
        after = lifecycle.surprised(
            op, after, error, record.stretch / (earlier if op.config.surprise else 1)
        )
        after = op.memories.update(record, after.noting(outcome=[error, float(good)]))
        lifecycle.log(op, after, EventKind.OUTCOME, op.now)
        yield after


def _worth(record: Record) -> float:
    return 1 + 0.5 * (record.good - record.bad) / (record.good + record.bad + 1)
