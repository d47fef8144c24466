"""Conflicts as the user meets them: listed, and resolved."""

from collections.abc import Iterator, Sequence

from zenbrain_core._support import inputs, times
from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.model import Conflict
from zenbrain_core.storage.records import Record, RelationRecord
from zenbrain_core.truth import beliefs, supersession


def listed(op: Operation, scope: str | None) -> Iterator[Conflict]:
    found = _views(op, op.relations.of_kind(beliefs.CONFLICT))
    return (one for one in found if scope in (None, one.newer.scope))


def involving(op: Operation, record: Record) -> Iterator[Conflict]:
    relations = op.relations.touching([record.seq])
    return _views(op, sorted(one for one in relations if one.kind == beliefs.CONFLICT))


def _views(op: Operation, relations: Sequence[RelationRecord]) -> Iterator[Conflict]:
    records = op.memories.by_seq({end for one in relations for end in (one.source, one.target)})
    for source, target, _, _, at, reason in relations:
        older, newer = views.memory(records[source]), views.memory(records[target])
        yield Conflict(f"{older.id}-{newer.id}", older, newer, reason, times.moment(at))


def resolve(op: Operation, conflict_id: str, keep: str) -> None:
    inputs.string(keep, "keep")
    conflict = next((one for one in listed(op, None) if one.id == conflict_id), None)
    if conflict is None:
        raise NotFoundError(f"there is no open conflict with the id {conflict_id!r}")
    older, newer = (op.memories.by_id(side.id) for side in (conflict.older, conflict.newer))
    if keep in ("newer", newer.id):
        supersession.supersede(
            op, older, newer, supersession.stated_at(newer), "a conflict was resolved against it"
        )
    elif keep in ("older", older.id):  # so the newer never held
        supersession.supersede(
            op, newer, older, newer.created_at, "a conflict was resolved against it"
        )
    elif keep == "both":
        op.relations.delete([RelationRecord(older.seq, newer.seq, beliefs.CONFLICT, 0.0, op.now)])
        op.relations.put(RelationRecord(older.seq, newer.seq, beliefs.COMPATIBLE, 0.0, op.now))
        beliefs.refresh(op, [older.seq, newer.seq])
    else:
        raise InvalidInputError(f"keep must be newer, older, both or one's id, not {keep!r:.60}")
