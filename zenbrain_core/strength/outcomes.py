"""Feedback on whether what was recalled helped."""

from collections.abc import Iterable, Iterator

from zenbrain_core._support import times
from zenbrain_core.algorithms import surprise
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import EventKind
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing, lifecycle

LAST_RECALL = "last_recall"
_AWAITED_FOR = times.HOUR  # after that, a recall no longer expects feedback


def note_recall(op: Operation, scopes: Iterable[str], seqs: list[int]) -> None:
    op.state.set(LAST_RECALL, seqs)
    named = list(scopes)
    if not seqs or len(named) > 1:  # a name that holds nothing isn't kept: it may be anything
        named = [one for one in named if op.everything(one) or op.recalls.shown_in(one)]
    op.recalls.note(named, seqs, op.now)


def forget_recalls(op: Operation, scope: str) -> None:
    if op.recalls.shown_in(scope) == op.state.get(LAST_RECALL, list[int]()):
        op.state.set(LAST_RECALL, [])
    op.recalls.delete(scope)


def last_seqs(op: Operation, scope: str | None) -> list[int]:
    """What the scope's last recall showed. With none named, there must be no doubt whose it is."""
    if scope is not None:
        return op.recalls.shown_in(scope) or []
    seqs = op.state.get(LAST_RECALL, list[int]())
    if seqs and op.recalls.is_another_open(seqs, op.now - _AWAITED_FOR):
        raise InvalidInputError(
            "recalls in several scopes await feedback: name the scope, or the ids"
        )
    return seqs


def last_recalled(op: Operation, scope: str | None) -> list[Record]:
    records = list(op.memories.each(last_seqs(op, scope)))
    if not records:
        raise InvalidInputError("the last recall found nothing to give feedback on: name the ids")
    return records


def expected(record: Record) -> float:
    """Its chance of helping, with its belief counted as one outcome."""
    return (record.good + record.belief) / (record.good + record.bad + 1)


def note(op: Operation, records: Iterable[Record], *, good: bool) -> Iterator[Record]:
    records = list(records)
    op.recalls.close({record.scope for record in records})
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
