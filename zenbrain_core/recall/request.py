"""What a recall is asked for, which memories it may return, and what it gives back."""

from typing import NamedTuple

from zenbrain_core import times
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import Kind
from zenbrain_core.storage import facets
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


class Found(NamedTuple):
    record: Record
    score: float
    why: dict[str, float]


class Field(NamedTuple):
    """Sets of memories. Words are weighed among `visible`, and hits come from `allowed`."""

    visible: int
    allowed: int


def field(op: Operation, request: Request) -> Field:
    allowed = visible = op.index.read_any(map(facets.scope, request.scopes))
    required = [facets.tag(tag) for tag in request.tags]
    if request.kind is not None:
        required.append(facets.kind(request.kind))
    for members in op.index.read(required).values():
        allowed &= members
    if request.since is not None or request.until is not None:
        since = times.EARLIEST if request.since is None else request.since
        until = times.LATEST if request.until is None else request.until
        allowed &= op.memories.made_between(since, until + 1)
    return Field(visible, allowed)
