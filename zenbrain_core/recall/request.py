"""What a recall is asked for, which memories it may return, and what it gives back."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Kind, Status
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record


class Request(NamedTuple):
    query: str
    limit: int
    scopes: tuple[str, ...]
    kind: Kind | None = None
    tags: tuple[str, ...] = ()
    since: int | None = None
    until: int | None = None
    task: str | None = None
    as_of: int | None = None
    where: Mapping[str, Any] | None = None
    session: str | None = None
    speaker: str | None = None


class Found(NamedTuple):
    record: Record
    score: float
    why: dict[str, float]
    unit: float | None = None  # if meaning was weighed: the score that counts as 1 in any store


class Field(NamedTuple):
    """Sets of memories."""

    visible: int  # among these, words are weighed
    allowed: int  # may be hits
    retired: int  # superseded by the time asked about: they only lead to their successors
    former: int  # superseded since, but true on a date that the query names
    heirs: int  # may take the place of a retired one


def field(op: Operation, request: Request, named: int | None) -> Field:
    visible = op.index.read_any(map(facets.scope, request.scopes))
    if quarantined := op.index.read_one(facets.status(Status.QUARANTINED)):
        visible &= ~quarantined
    if op.state.get("entries", 0):
        visible &= ~bitmaps.of(
            entry.seq for entry in op.entries.expired_by(op.now) if entry.seq is not None
        )
    retired = op.index.read_one(facets.status(Status.SUPERSEDED))
    if request.as_of is not None:
        visible &= op.memories.made_between(times.EARLIEST, request.as_of + 1)
        retired &= ~op.memories.superseded_after(request.as_of)
    retired &= visible
    former = 0
    if retired and named is not None:
        former = (
            retired
            & op.memories.superseded_after(named)
            & op.memories.made_between(times.EARLIEST, named + 1)
        )
        retired ^= former
    allowed, passing = visible ^ retired if retired else visible, filtered(op, request)
    heirs = allowed = allowed if passing == -1 else allowed & passing
    # A fact in a turn's own words is found as that turn, unless facts are asked for.
    if request.kind is not Kind.FACT and (quotes := op.index.read_one(facets.QUOTE)):
        visible, allowed, retired, former = (
            one & ~quotes for one in (visible, allowed, retired, former)
        )
    return Field(visible, allowed, retired, former, heirs)


def filtered(op: Operation, request: Request) -> int:
    """The set that passes the filters other than the scope."""
    required = [facets.tag(tag) for tag in request.tags]
    if request.kind is not None:
        required.append(facets.kind(request.kind))
    if request.speaker is not None:
        required.append(facets.said_by(request.speaker))
    members = op.index.read_all(required)
    if request.session is not None:
        members &= op.index.read_any(facets.session(one, request.session) for one in request.scopes)
    if request.since is not None or request.until is not None:
        since = times.EARLIEST if request.since is None else request.since
        until = times.LATEST if request.until is None else request.until
        members &= op.memories.made_between(since, until + 1)
    if request.where is not None:
        from zenbrain_core.recall import where

        in_scopes = op.index.read_any(map(facets.scope, request.scopes))
        members = where.passing(op, request.where, members & in_scopes)
    return members
