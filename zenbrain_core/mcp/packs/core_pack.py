"""The tools that are always on."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from zenbrain_core import model
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.mcp import paging, replies
from zenbrain_core.mcp.access import Access
from zenbrain_core.mcp.argument_types import (
    Budget,
    Confidence,
    Cursor,
    Ids,
    Importance,
    JsonObject,
    Kind,
    Limit,
    Time,
    Where,
    earliest,
    happened,
    latest,
)
from zenbrain_core.mcp.tool import Effect, tool
from zenbrain_core.model.document import is_chunk
from zenbrain_core.verbs.arguments import DEFAULT, Details, Filters

_PREVIEWED = 50
_GLIMPSE = 100  # characters
_NEAR = 3  # memories offered for each new text
_MOST_COMPARED = 10  # texts of one call


class Glimpse(BaseModel):
    id: str
    text: str | None = None


class Stored(BaseModel):
    id: str
    result: Literal["stored", "known", "outdated", "quarantined"]
    kind: str
    superseded: list[Glimpse] | None = None
    superseded_by: str | None = None
    conflicts_with: list[str] | None = None
    near: list[Glimpse] | None = None
    redacted: bool | None = None


class Remembered(BaseModel):
    memories: list[Stored]
    note: str | None = None


class HitReply(replies.MemoryReply):
    score: float | None = None


class Recalled(BaseModel):
    memories: list[HitReply]


class Forgetting(replies.MemoriesReply):
    forgotten: int
    confirm: str | None = None


@tool(Effect.WRITES)
def remember(
    access: Access,
    text: str | Annotated[list[str], Field(min_length=1, max_length=500)],
    kind: Annotated[
        Literal["auto", Kind], Field(description="core is in every context: use it sparingly")
    ] = "auto",
    tags: list[str] | None = None,
    scope: Annotated[str | None, Field(description="a separate area; usually leave out")] = None,
    at: Annotated[str | None, Field(description="ISO 8601: when it happened, if not now")] = None,
    importance: Importance | None = None,
    confidence: Confidence = "observed",
    supersedes: Annotated[Ids | None, Field(description="ids that this text replaces")] = None,
    metadata: JsonObject | None = None,
) -> Remembered:
    """Store a self-contained statement, or a list of them, for later conversations. A changed
    fact supersedes the old one. Each result is stored, known (already there), outdated (a later
    fact holds) or quarantined. Credentials are redacted."""
    texts = [text] if isinstance(text, str) else text
    if supersedes and len(texts) > 1:
        raise InvalidInputError("supersedes goes with one text: send the others separately")
    brain = access.workspace.home_of(supersedes or [])
    details = Details(
        kind=kind,
        tags=tags,
        confidence=confidence,
        at=happened(access, at, "at"),
        metadata=metadata,
    )
    if scope is not None:
        details["scope"] = scope
    if importance is not None:
        details["importance"] = importance
    if len(texts) == 1:
        receipts = [brain.with_receipts.store(texts[0], supersedes=supersedes, **details)]
    else:
        receipts = brain.with_receipts.store_many(texts, **details)
    told = [_stored(access, one) for one in receipts]
    for reply, receipt in zip(told[:_MOST_COMPARED], receipts, strict=False):
        if reply.result == "stored" and not supersedes:
            reply.near = _glimpses(access, _near(brain, receipt.memory, {one.id for one in told}))
    notes = [
        "if a text makes one of its near memories untrue, send it again with supersedes"
        if any(one.near for one in told)
        else None,
        f"a text is {replies.WITHHELD}" if any(one.held for one in receipts) else None,
        replies.copies_left(access, {brain: [old for one in receipts for old in one.superseded]}),
    ]
    return Remembered(memories=told, note="; ".join(filter(None, notes)) or None)


@tool(Effect.REINFORCES)
def recall(
    access: Access,
    query: str,
    limit: Limit = 5,
    kind: Kind | None = None,
    tags: Annotated[list[str] | None, Field(description="all must match")] = None,
    scope: str = DEFAULT,
    since: Time = None,
    until: Time = None,
    as_of: Annotated[str | None, Field(description="ISO 8601: what was true then")] = None,
    offset: Annotated[
        int | None, Field(ge=0, description="to read a cut text on; query is then its id")
    ] = None,
    where: Where = None,
    session: str | None = None,
    speaker: str | None = None,
) -> Recalled:
    """Search memory with a question or keywords, best first. No result means nothing matches.
    What is found counts as used, and fades more slowly."""
    filters = _filters(access, kind, tags, since, until, where)
    filters["as_of"] = latest(access, as_of, "as_of")
    filters["session"], filters["speaker"] = session or None, speaker or None
    if offset is not None:
        if any(filters.values()):
            raise InvalidInputError("offset reads one memory by its id, so it takes no filter")
        return Recalled(memories=[_read_on(access, query, offset)])
    filters["scope"] = scope
    hits = access.workspace.recall(query, limit=limit, reinforce=access.may_write, **filters)
    length = replies.share(len(hits))
    return Recalled(
        memories=[
            HitReply(**replies.show(access, hit.memory, length), score=round(hit.score, 3))
            for hit in hits
        ]
    )


@tool(Effect.REINFORCES)
def context(
    access: Access,
    query: Annotated[str, Field(description="the task at hand")] = "",
    budget: Budget = 1500,
    scope: str = DEFAULT,
    where: Where = None,
) -> replies.BlockReply:
    """Get one block of what to know for a task: core memory, what is in focus, and the most
    relevant memories. Call it as a task starts."""
    block = access.workspace.context(
        query, budget=budget, scope=scope, where=where, reinforce=access.may_write
    )
    return replies.BlockReply(text=block.text, ids=[memory.id for memory in block.memories])


@tool(Effect.WRITES)
def outcome(
    access: Access,
    result: Literal["good", "bad"],
    ids: Annotated[Ids | None, Field(description="default: the last recall or context")] = None,
    scope: str | None = None,
) -> replies.MemoriesReply:
    """Report whether memories helped (good) or misled (bad), so that they rank and last
    accordingly."""
    return replies.changed(access, access.workspace.outcome(result, ids=ids, scope=scope or None))


@tool(Effect.DESTROYS, idempotent=True)
def forget(
    access: Access,
    ids: Ids | None = None,
    query: Annotated[str | None, Field(min_length=1, description="every word must match")] = None,
    kind: Kind | None = None,
    tags: list[str] | None = None,
    scope: str | None = None,
    since: Time = None,
    until: Time = None,
    cursor: Cursor = None,
    confirm: Annotated[str | None, Field(description="the token from the preview")] = None,
    where: Where = None,
) -> Forgetting:
    """Erase memories for good, with all that was derived from them, by ids or by query and
    filters. The first call only previews. Check it, then repeat the call with confirm."""
    filters = _filters(access, kind, tags, since, until, where)
    if scope is not None:
        filters["scope"] = scope
    if bool(ids) == bool(query or scope is not None or any(filters.values())):
        raise InvalidInputError(
            "give either ids, or a query or filters; with confirm, give the preview's again"
        )
    previews = access.workspace.preview_forget(ids or (), query or "", **filters)
    whole = model.ForgetPreview(
        tuple(memory for one in previews.values() for memory in one.memories),
        tuple(remnant for one in previews.values() for remnant in one.remnants),
    )
    if confirm is not None:
        if confirm != whole.token:
            raise InvalidInputError(
                "nothing was forgotten: confirm is not the token for what these arguments match "
                "now. Call without confirm for a new preview"
            )
        count = access.workspace.forget(previews)
        gone = {brain: one.memories for brain, one in previews.items()}
        left = replies.copies_left(access, gone, in_history_too=True)
        return Forgetting(memories=[], forgotten=count, note=left)
    if not (whole.memories or whole.remnants):
        return Forgetting(memories=[], total=0, forgotten=0, note="nothing matches")
    others = Counter(
        one.kind for one in whole.remnants
    )  # an entry is unscreened, so none is quoted
    shown, next_cursor = paging.page(whole.memories, paging.newest_first, _PREVIEWED, cursor)
    return Forgetting(
        memories=replies.several(access, shown),
        total=len(whole.memories),
        next_cursor=next_cursor,
        forgotten=0,
        confirm=whole.token,
        note="a preview: to erase all of these for good, repeat the call with this confirm"
        + "".join(f". Also to go: {count} of the kind {name}" for name, count in others.items()),
    )


def _filters(
    access: Access,
    kind: str | None,
    tags: list[str] | None,
    since: str | None,
    until: str | None,
    where: JsonObject | None,
) -> Filters:
    start, end = earliest(access, since, "since"), latest(access, until, "until")
    return Filters(kind=kind, tags=tags, since=start, until=end, where=where)


def _read_on(access: Access, memory_id: str, offset: int) -> HitReply:
    try:
        memory = access.workspace.owner(memory_id).get(memory_id)
    except (InvalidInputError, LookupError):
        raise InvalidInputError(
            "with offset, query must be a memory's id, and none has this one. "
            "To search, leave offset out; for more hits, raise limit"
        ) from None
    if offset >= len(memory.text):
        raise InvalidInputError(f"offset is past the text's {len(memory.text)} characters")
    return HitReply(**replies.show(access, memory, replies.PAGE_TEXT, offset))


def _near(brain: MemoryCoordinator, memory: model.Memory, new: set[str]) -> list[model.Memory]:
    """The rules miss many changes, which the calling model can see if it is shown the old text."""
    query = memory.text[: replies.LISTED_TEXT]
    hits = brain.recall(query, limit=20, scope=memory.scope, reinforce=False)
    return [
        hit.memory
        for hit in hits
        if hit.memory.id not in new
        if hit.memory.session is None and not is_chunk(hit.memory.kind, hit.memory.label)
    ][:_NEAR]


def _glimpses(access: Access, memories: Sequence[model.Memory]) -> list[Glimpse] | None:
    shown = [replies.one(access, one, _GLIMPSE) for one in memories]
    return [
        Glimpse(id=one.id, text=f"{one.text}…" if one.next_offset else one.text) for one in shown
    ] or None


def _stored(access: Access, receipt: model.Receipt) -> Stored:
    memory = receipt.memory
    told = Stored(
        id=memory.id, result="stored", kind=memory.kind, redacted=receipt.redacted or None
    )
    if receipt.held:
        told.result = "quarantined"
        return told
    if memory.status is model.Status.SUPERSEDED:
        told.result = "outdated"
        told.superseded_by = receipt.superseded_by.id if receipt.superseded_by else None
    elif receipt.known:
        told.result = "known"
    told.superseded = _glimpses(access, receipt.superseded[-100:])
    sides = (side.id for one in receipt.conflicts[:10] for side in (one.older, one.newer))
    told.conflicts_with = [one for one in sides if one != memory.id] or None
    return told
