"""Places a statement among the others on its topic: fetch them, judge each pair, apply that."""

from collections.abc import Container, Sequence

from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Kind
from zenbrain_core.storage.records import Record, Statement, claim_key
from zenbrain_core.strength import ageing, lifecycle
from zenbrain_core.truth import supersession, verdicts
from zenbrain_core.truth.supersession import stated_at
from zenbrain_core.truth.verdicts import Judgement

PEERS = 30  # a new fact is compared with this many of the latest on its topic, and on its subject
MOST_CONFLICTS = 3  # that one fact opens; the latest say enough


def settle(op: Operation, record: Record, beside: Container[int] = ()) -> Record:
    """Facts are placed by their times, and not by the order in which they arrive.

    What was stated `beside` it holds together with it, unless their dates put one first.
    """
    if record.topic is None or record.kind == Kind.EPISODE or not ageing.is_current(record):
        return record
    peers = [
        one
        for one in _peers(op, record, episodes=False)
        if one.seq not in beside or verdicts.are_dated_apart(one, record.statement)
    ]
    if not peers:
        return record
    if not record.statement.is_dated:
        # With no time given, the last to arrive is the latest, even if the clock stepped back.
        undated = (one.stated_at for one in peers if one.seq < record.seq and not one.is_dated)
        record = supersession.restate(op, record, max(undated, default=record.created_at))
    own = record.statement
    pairs = [
        (own, peer) if peer.stated_at > own.stated_at else (peer, own)
        for peer in peers
        if peer.superseded_at is None or max(peer.stated_at, peer.superseded_at) > own.stated_at
    ]
    if judgements := list(verdicts.judge(pairs)):
        _apply(op, record, judgements)
    return op.memories.one(record.seq)


def later_word(op: Operation, record: Record, among: int) -> Record | None:
    """The latest memory in a set that replaces this one, where one of the two is an episode."""
    if record.topic is None:
        return None
    peers = _peers(op, record, episodes=True)
    if record.kind == Kind.EPISODE:
        peers += _peers(op, record, episodes=False)
    own = record.statement
    pairs = (
        (own, peer)
        for peer in sorted(peers, reverse=True)
        if peer > own and among >> peer.seq & 1 and verdicts.may_correct(peer, own)
    )
    return next((op.memories.one(one.newer) for one in verdicts.judge(pairs) if one.replaces), None)


def casts_doubt(later: Record, record: Record) -> bool:
    """Whether it would open a conflict with the other, if one of the two weren't an episode."""
    return (
        record.topic is not None
        and (later.topic, later.speaker, later.scope)
        == (record.topic, record.speaker, record.scope)
        and Kind.EPISODE in (later.kind, record.kind)
        and stated_at(later) > stated_at(record)
        and any(not one.replaces for one in verdicts.judge([(record.statement, later.statement)]))
    )


def _peers(op: Operation, record: Record, *, episodes: bool) -> list[Statement]:
    """The episodes, or the statements, that may bear on this memory, oldest first."""
    assert record.topic is not None
    assert record.subject is not None
    keys = (claim_key(key, is_episode=episodes) for key in (record.topic, record.subject))
    return [one for one in op.memories.claiming(*keys, most=PEERS + 1) if one.seq != record.seq]


def _apply(op: Operation, record: Record, judgements: Sequence[Judgement]) -> None:
    decided = supersession.judged_with(op, record) - {record.seq}
    judgements = [one for one in judgements if decided.isdisjoint((one.older, one.newer))]
    # "Correction: port 9090" fits every service's port, and means only one.
    replaced = op.memories.each([one.older for one in judgements if one.replaces])
    outdated = {one.subject for one in replaced if ageing.is_current(one)}
    is_vague = len(outdated - {record.subject}) > 1
    doubts = []
    for one in judgements:
        # Read again, as an earlier verdict may have changed either.
        older, newer = map(op.memories.one, (one.older, one.newer))
        is_sure = one.replaces and not (is_vague and older.subject != newer.subject)
        if is_sure and verdicts.may_retire(newer, older):
            _retire(op, older, newer, one.reason)
        elif ageing.is_current(older) and ageing.is_current(newer):
            doubts.append(one)
    for one in doubts[-MOST_CONFLICTS:] if op.config.conflicts else ():
        older, newer = map(op.memories.one, (one.older, one.newer))
        if ageing.is_current(older) and ageing.is_current(newer):
            supersession.open_conflict(op, older, _as_lasting(op, newer, older), one.reason)


def _retire(op: Operation, older: Record, newer: Record, reason: str) -> None:
    """The verdict is stored with the older, so that an edit of the newer can take it back."""
    at = newer.created_at if newer.created_at >= stated_at(older) else stated_at(newer)
    is_sooner = older.superseded_at is None or at < older.superseded_at
    if op.config.supersession and is_sooner and not supersession.leads_to(op, newer, older):
        older = op.memories.update(older, older.noting(by_rule=True))
        supersession.supersede(op, older, _as_lasting(op, newer, older), at, reason)


def _as_lasting(op: Operation, newer: Record, older: Record) -> Record:
    """News of a fact brings the matter up again, so it lasts as long as a repeat would."""
    if newer.kind != older.kind:
        return newer
    repeated = ageing.model_of(older, op.config).use(older.trace, op.now)
    factor = repeated.stability / newer.stability
    return lifecycle.start_stronger(op, newer, factor) if factor > 1 else newer
