"""Replay: the day's most telling memories are rehearsed."""

from collections.abc import Iterator, Sequence

from zenbrain_core._support import times
from zenbrain_core.algorithms import replay
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Action, Change, EventKind, Status
from zenbrain_core.sleep import links
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing, lifecycle


def best_of(op: Operation, seqs: Sequence[int]) -> list[int]:
    candidates = (
        _candidate(op, record)
        for record in op.memories.each(seqs)
        if record.status == Status.ACTIVE and ageing.fades(record)
    )
    return [one.key for one in replay.select_for_replay(candidates, op.config.replay_parameters)]


def replay_memories(op: Operation, night: Night) -> Iterator[Change]:
    chosen = best_of(op, night.fresh)
    for record in op.memories.each(chosen):
        trace = ageing.replayed(record.trace, record, op.config)
        if trace != record.trace:
            after = op.memories.update(record, ageing.with_trace(record, trace, op.config))
            lifecycle.log(op, after, EventKind.REPLAYED, op.now)
            reason = f"{'used' if record.uses else 'stored'} since the last sleep"
            yield Change(
                Action.REPLAYED,
                (record.id,),
                "stability",
                record.stability,
                after.stability,
                reason,
            )
    yield from links.replay_links(op, chosen)


def _candidate(op: Operation, record: Record) -> replay.Candidate:
    age = times.days_between(record.created_at, op.now)
    emotion = ageing.emotion_weight(record, op.config)
    return replay.Candidate(record.seq, record.uses + record.good, emotion, age, record.stability)
