"""All that is known of one memory now."""

from zenbrain_core._support import times
from zenbrain_core.algorithms import intervals
from zenbrain_core.engine.operation import Operation
from zenbrain_core.engine.views import memory, optional_moment, reason
from zenbrain_core.layers import procedural
from zenbrain_core.model import Inspection, Kind
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing
from zenbrain_core.truth import beliefs


def inspect(op: Operation, record: Record) -> Inspection:
    fades, model = ageing.fades(record), ageing.model_of(record, op.config)
    retention, belief = ageing.retention(record, op.config, op.now), record.belief
    retention_range, belief_range = (retention, retention), (belief, belief)
    if op.config.intervals:
        belief_range = intervals.confidence_interval(belief, beliefs.witnesses(op, record))
        if fades:
            retention_range = intervals.retention_interval(retention, record.rehearsals)
    due_at = ageing.due_at(record.trace, model, record.stretch)
    origins = [
        one.target for one in op.relations.out_of([record.seq]) if one.kind in beliefs.DRAWN_FROM
    ]
    successor, judged = record.superseded_by, record.good + record.bad
    return Inspection(
        memory=memory(record),
        model=model.name if fades else None,
        retention=retention,
        retention_interval=retention_range,
        stability=record.stability if fades else None,
        difficulty=record.difficulty if fades else None,
        half_life=model.days_until(0.5, record.stability) if fades else None,
        due_at=times.moment(due_at) if fades else None,
        confidence=ageing.confidence(record, op.now),
        belief=belief,
        belief_interval=belief_range,
        outcomes=(record.good, record.bad),
        success_rate=record.good / judged if judged else None,
        procedure=procedural.read(record.text) if record.kind == Kind.PROCEDURE else None,
        sources=tuple(source.id for source in op.memories.each(origins)),
        supersedes=tuple(older.id for older in op.memories.predecessors(record.seq)),
        superseded_by=None if successor is None else op.memories.one(successor).id,
        superseded_at=optional_moment(record.superseded_at),
        reason=reason(record),
    )
