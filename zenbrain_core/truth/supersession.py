"""Truth over time: what replaces what, and where the rules are in doubt."""

from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import cross_context
from zenbrain_core.model import Action, Change, Confidence, EventKind, Kind, Status
from zenbrain_core.model.document import is_chunk
from zenbrain_core.storage.records import Record, Relation, claim_key
from zenbrain_core.strength import ageing, lifecycle
from zenbrain_core.text import claims
from zenbrain_core.text.words import FIRST_PERSON, plain_words
from zenbrain_core.truth import beliefs
from zenbrain_core.writing import analysing

PEERS = 30  # a new fact is compared with this many of the latest on its topic, and on its subject
MOST_CONFLICTS = 3  # that one fact opens; the latest say enough
DUPLICATE = "it says the same"
_JUDGED = (beliefs.CONFLICT, beliefs.COMPATIBLE)


def stated_at(record: Record) -> int:
    """When it was last said to hold."""
    return int(record.noted("stated_at") or record.created_at)


def restate(op: Operation, record: Record, at: int) -> Record:
    """Note that a claim was made again, if that is later than it last was."""
    if record.topic is None or at <= stated_at(record):
        return record
    return op.memories.update(record, record.noting(stated_at=at))


def settle(op: Operation, record: Record) -> Record:
    """Place a fact among the others on its topic, by their times and not by order of arrival."""
    if record.topic is None or record.kind == Kind.EPISODE or not ageing.is_current(record):
        return record
    peers = _peers(op, record, episodes=False)
    if not peers:
        return record
    if not record.noted("dated"):
        # With no time given, the last to arrive is the latest, even if the clock stepped back.
        latest = max(
            stated_at(one)
            for one in (record, *peers)
            if one.seq <= record.seq and not one.noted("dated")
        )
        record = restate(op, record, latest)
    at, judged = stated_at(record), judged_with(op, record)
    # "Correction: port 9090" fits every service's port, and means only one.
    is_vague = (
        len({peer.subject for peer in peers if _would_replace(record, peer)} - {record.subject}) > 1
    )
    doubts = []
    for peer in sorted(peers, key=lambda peer: (stated_at(peer), peer.seq)):
        is_later = stated_at(peer) > at
        if peer.seq not in judged and (
            is_later or peer.superseded_at is None or peer.superseded_at > at
        ):
            pair = [record.seq, peer.seq] if is_later else [peer.seq, record.seq]
            if reason := _weigh(
                op, *op.memories.each(pair), in_doubt=is_vague and peer.subject != record.subject
            ):
                doubts.append((pair, reason))
    for pair, reason in doubts[-MOST_CONFLICTS:] if op.config.conflicts else ():
        older, newer = op.memories.each(pair)
        if ageing.is_current(older) and ageing.is_current(newer):
            open_conflict(op, older, newer, reason)
    return op.memories.one(record.seq)


def later_word(op: Operation, record: Record, among: int) -> Record | None:
    """The latest memory in a set that replaces this one, where one of the two is an episode."""
    if record.topic is None:
        return None
    peers = _peers(op, record, episodes=True)
    if record.kind == Kind.EPISODE:
        peers += _peers(op, record, episodes=False)
    later = [
        peer
        for peer in peers
        if (stated_at(peer), peer.seq) > (stated_at(record), record.seq) and among >> peer.seq & 1
        if not _talks_over(peer, record)
        if claims.compare(record.text, peer.text).relation is claims.Relation.REPLACES
    ]
    return max(later, key=lambda peer: (stated_at(peer), peer.seq), default=None)


def casts_doubt(later: Record, record: Record) -> bool:
    """Whether it would open a conflict with the other, if one of the two weren't an episode."""
    return (
        record.topic is not None
        and (later.topic, later.speaker, later.scope)
        == (record.topic, record.speaker, record.scope)
        and Kind.EPISODE in (later.kind, record.kind)
        and stated_at(later) > stated_at(record)
        and claims.compare(record.text, later.text).relation is claims.Relation.CONFLICTS
    )


def bears_on(one: str, other: str) -> bool:
    return _matters(one, other) or _matters(other, one)


def supersede(op: Operation, old: Record, new: Record | None, at: int, reason: str) -> None:
    """Retire a memory, and with it what was shared or drawn from it."""
    successor = None if new is None else new.seq
    retired = old._replace(superseded_by=successor, superseded_at=at).noting(reason=reason)
    retired = op.memories.update(old, retired)
    if not ageing.is_current(old):
        return
    lifecycle.set_status(op, retired, Status.SUPERSEDED, EventKind.SUPERSEDED, op.now)
    op.links.delete(op.links.touching([old.seq]))
    close_conflicts(op, old)
    ids = (old.id,) if new is None else (old.id, new.id)
    action = Action.MERGED if reason == DUPLICATE else Action.SUPERSEDED
    op.journal.append(Change(action, ids, "status", old.status, str(Status.SUPERSEDED), reason))
    if new is not None:
        _inherit(op, op.memories.one(new.seq), old)
    for relation in op.relations.into([old.seq]) if reason != DUPLICATE else ():
        if relation.kind in beliefs.DRAWN_FROM:
            _supersede_derived(op, op.memories.one(relation.source), old, new, at, reason)


def replace(op: Operation, old: Record, new: Record) -> None:
    """The user says that `new` takes the place of `old`."""
    if old.seq == new.seq:
        raise InvalidInputError(f"the text is that of {old.id}, which can't supersede itself")
    if is_chunk(old.kind, old.label):
        raise InvalidInputError(
            f"{old.id} is a part of a document, which no memory replaces: "
            "add the changed document again, or edit or forget this chunk"
        )
    if new.status == Status.QUARANTINED:  # takes effect if it is released
        op.memories.update(new, new.noting(supersedes=[*(new.noted("supersedes") or []), old.seq]))
    elif ageing.is_current(old):
        lifecycle.require_current(new, "a successor")
        supersede(op, old, new, stated_at(new), "the user replaced it")


def reinstate(op: Operation, record: Record) -> Record:
    if record.status != Status.SUPERSEDED:
        raise InvalidInputError(f"{record.id} is {record.status}, not superseded")
    if record.superseded_by is not None:
        op.relations.put(
            Relation(record.seq, record.superseded_by, beliefs.COMPATIBLE, 0.0, op.now)
        )
    op.relations.delete(
        one for one in op.relations.out_of([record.seq]) if one.kind == beliefs.REPEATS
    )
    restored = record._replace(superseded_by=None, superseded_at=None).noting(
        reason=None, by_rule=None
    )
    restored = op.memories.update(record, restored)
    lifecycle.set_status(op, restored, Status.ACTIVE, EventKind.REINSTATED, op.now)
    beliefs.refresh(op, [record.seq])
    return op.memories.one(record.seq)


def pin(op: Operation, record: Record, *, pinned: bool) -> Record:
    changed = ageing.with_trace(record._replace(pinned=int(pinned)), record.trace, op.config)
    changed = op.memories.update(record, changed)
    return lifecycle.awake(op, changed, op.now) if pinned else changed


def judged_with(op: Operation, record: Record) -> set[int]:
    """The memories with which it is in open conflict, or was said to agree."""
    relations = op.relations.touching([record.seq])
    return {end for one in relations if one.kind in _JUDGED for end in (one.source, one.target)}


def open_conflict(op: Operation, older: Record, newer: Record, reason: str) -> None:
    weight = beliefs.CONFLICT_WEIGHT
    op.relations.put(Relation(older.seq, newer.seq, beliefs.CONFLICT, weight, op.now, reason))
    beliefs.refresh(op, [older.seq, newer.seq])
    op.journal.append(
        Change(Action.CONFLICT_OPENED, (older.id, newer.id), "conflict", None, "open", reason)
    )


def close_conflicts(op: Operation, record: Record) -> None:
    closed = [one for one in op.relations.touching([record.seq]) if one.kind == beliefs.CONFLICT]
    op.relations.delete(closed)
    beliefs.refresh(op, {record.seq, *(end for one in closed for end in (one.source, one.target))})


def _inherit(op: Operation, successor: Record, old: Record) -> None:
    """A filter or a pin that found the old memory finds the new one."""
    tags = analysing.as_tags(dict.fromkeys([*successor.tag_list, *old.tag_list]))
    successor = op.memories.update(successor, successor._replace(tags=tags))
    if old.pinned:
        pin(op, successor, pinned=True)


def _peers(op: Operation, record: Record, *, episodes: bool) -> list[Record]:
    """The episodes, or the statements, that may replace or contradict this memory."""
    assert record.topic is not None
    assert record.subject is not None
    keys = (claim_key(key, is_episode=episodes) for key in (record.topic, record.subject))
    related = [
        seq
        for seq, text, extra in op.memories.claiming(*keys, most=PEERS + 1)
        if seq != record.seq
        # One that came earlier is the older, unless either has a time of its own noted.
        if _matters(text, record.text)
        or ((seq > record.seq or extra or record.extra) and _matters(record.text, text))
    ]
    return [
        peer
        for peer in op.memories.each(related)
        if peer.status != Status.QUARANTINED and _voice(peer) == _voice(record)
    ]


def _matters(older: str, newer: str) -> bool:
    return claims.compare(older, newer).relation is not claims.Relation.UNRELATED


def _voice(record: Record) -> str | None:
    """Who "I" is, if the text has an "I" that isn't the user's."""
    if record.speaker is None or record.speaker.lower() in ("user", "human"):
        return None
    return None if FIRST_PERSON.isdisjoint(plain_words(record.text.lower())) else record.speaker


def _talks_over(newer: Record, older: Record) -> bool:
    """An assistant may correct itself, but nobody else."""
    by_assistant = [(one.speaker or "").lower() == "assistant" for one in (newer, older)]
    return by_assistant == [True, False]


def _would_replace(record: Record, peer: Record) -> bool:
    relation = claims.compare(peer.text, record.text).relation
    return relation is claims.Relation.REPLACES and ageing.is_current(peer)


def _weigh(op: Operation, older: Record, newer: Record, *, in_doubt: bool) -> str | None:
    """Supersede the older if the rules are sure. If they are in doubt, say why."""
    relation, reason = claims.compare(older.text, newer.text)
    if relation is claims.Relation.UNRELATED:
        return None
    # A guess may question what was seen, and a passing fact a core block, but not replace it.
    is_guess = newer.confidence == Confidence.INFERRED != older.confidence
    is_guess = is_guess or _talks_over(newer, older)
    if relation is not claims.Relation.REPLACES or older.kind != newer.kind or is_guess or in_doubt:
        return reason if ageing.is_current(older) and ageing.is_current(newer) else None
    at = newer.created_at if newer.created_at >= stated_at(older) else stated_at(newer)
    is_sooner = older.superseded_at is None or at < older.superseded_at
    if op.config.supersession and is_sooner and not _leads_to(op, newer, older):
        supersede(op, op.memories.update(older, older.noting(by_rule=True)), newer, at, reason)
    return None


def _leads_to(op: Operation, start: Record, goal: Record) -> bool:
    """Whether `goal` is among the successors of `start`, so that the reverse would be a loop."""
    while start.superseded_by is not None and start.seq != goal.seq:
        start = op.memories.one(start.superseded_by)
    return start.seq == goal.seq


def _supersede_derived(
    op: Operation, derived: Record, origin: Record, new: Record | None, at: int, reason: str
) -> None:
    if not ageing.is_current(derived) or (new is not None and new.seq == derived.seq):
        return
    cited = [one.target for one in op.relations.out_of([derived.seq]) if one.kind == beliefs.CITES]
    if derived.text != origin.text and any(map(ageing.is_current, op.memories.each(cited))):
        return
    if new is not None and new.scope != derived.scope:
        new = op.memories.one(new.seq)
        new = cross_context.copy(op, new, derived.scope) if ageing.is_current(new) else None
    if new is None or not _leads_to(op, new, derived):
        supersede(op, derived, new, at, reason)
