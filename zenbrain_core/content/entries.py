"""Entries: JSON values that come back exactly, each with at most one memory that finds it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic
from zenbrain_core.storage.entry_rows import EntryRecord
from zenbrain_core.truth import profile
from zenbrain_core.writing import analysing, creating, erasing, screening
from zenbrain_core.writing.draft import Draft


class Entry(NamedTuple):
    key: str
    value: Any
    created_at: datetime
    updated_at: datetime
    expires_at: datetime | None


def view(entry: EntryRecord) -> Entry:
    expiry = None if entry.expires_at is None else times.moment(entry.expires_at)
    written = times.moment(entry.created_at), times.moment(entry.updated_at)
    return Entry(entry.key, entry.parsed, *written, expiry)


def put(
    op: Operation,
    collection: str,
    key: str | None,
    value: str,
    lifetime: int | None,
    draft: Draft | None,
    scope: str | None = None,
) -> None:
    """With no key, add to the end. A replaced entry keeps its place and its first time."""
    if scope is not None:
        screening.check_names(op, scope)
    old = None if key is None else op.entries.get(collection, key)
    number = op.state.take("entries") if old is None else old.number
    if key is None:
        while op.entries.get(collection, f"{number:012}"):
            number = op.state.take("entries")
        key = f"{number:012}"
    created_at = op.now if old is None else old.created_at
    written = created_at, max(created_at, op.now)
    seq = _memory(op, None if old is None else old.seq, draft)
    expiry, scope = (lifetime, _expiry(op, lifetime)), scope if draft is None else draft.scope
    op.entries.put(EntryRecord(collection, key, number, value, *written, *expiry, seq, scope))


def touch(op: Operation, collection: str, key: str) -> None:
    if (entry := op.entries.get(collection, key)) and entry.lifetime is not None:
        op.entries.put(entry._replace(expires_at=_expiry(op, entry.lifetime)))


def delete(op: Operation, collection: str, key: str) -> None:
    if entry := op.entries.get(collection, key):
        remove(op, [entry])


def remove(op: Operation, entries: Sequence[EntryRecord]) -> None:
    op.entries.delete(entries)
    if seqs := [entry.seq for entry in entries if entry.seq is not None]:
        erasing.forget(op, seqs)


def expire(op: Operation) -> None:
    remove(op, op.entries.expired_by(op.now))


def _expiry(op: Operation, lifetime: int | None) -> int | None:
    return None if lifetime is None else min(times.LATEST, op.now + lifetime)


def _memory(op: Operation, former: int | None, draft: Draft | None) -> int | None:
    """The entry's memory from now on. One whose words don't change keeps its id and strength."""
    if former is not None:
        old = op.memories.one(former)
        if draft is not None and (old.text, old.scope, old.speaker, old.session) == (
            screening.without_credentials(op.config, draft.text),
            draft.scope,
            draft.speaker,
            draft.session,
        ):
            return former
        erasing.forget(op, [former])
    if draft is None:
        return None
    # It is an episode, so a later one corrects it in the ranking and never retires it.
    if draft.session is not None:
        return profile.store_turn(op, draft).record.seq
    # Sleep merges neither turns nor what has a label.
    [analysed] = analysing.analyse(op, [draft._replace(label=episodic.ENTRY)])
    return creating.create(op, analysed).seq
