"""Looking after memories: listing, mending, reviewing, sleeping and settling conflicts."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from zenbrain_core import model
from zenbrain_core._support import inputs, times
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.mcp import paging, replies
from zenbrain_core.mcp.access import Access
from zenbrain_core.mcp.argument_types import (
    Confidence,
    Cursor,
    Importance,
    JsonObject,
    Kind,
    Limit,
    Where,
)
from zenbrain_core.mcp.tool import Effect, tool
from zenbrain_core.storage.records import digest
from zenbrain_core.verbs.arguments import DEFAULT

_MOST = 20  # of each list within a reply


class StoreReply(BaseModel):
    layers: dict[str, int]
    statuses: dict[str, int]
    due: int
    conflicts: int
    scopes: list[str]
    total_scopes: int


class StatusReply(StoreReply):
    global_store: StoreReply | None = None


class InspectionReply(replies.MemoryReply):
    retention: float
    half_life_days: float | None = None
    due_at: str | None = None
    confidence: str
    belief: float
    importance: float
    uses: int
    success_rate: float | None = None
    sources: list[str] | None = None
    total_sources: int | None = None
    supersedes: list[str] | None = None
    superseded_by: str | None = None
    reason: str | None = None
    last_events: list[str]


class ChangeReply(BaseModel):
    action: str
    ids: list[str]
    reason: str


class Slept(BaseModel):
    dry_run: bool
    counts: dict[str, int]
    first_changes: list[ChangeReply]


class ScopeErasure(BaseModel):
    total: int
    forgotten: int
    confirm: str | None = None
    note: str | None = None


class ConflictReply(BaseModel):
    id: str
    older: replies.MemoryReply
    newer: replies.MemoryReply
    reason: str


class Conflicts(BaseModel):
    conflicts: list[ConflictReply]
    total: int
    next_cursor: str | None = None


@tool(Effect.READS)
def status(access: Access) -> StatusReply:
    """Count what is stored, due for review, in conflict and quarantined, and name the scopes."""
    stores = []
    for brain in access.workspace.brains:
        health, scopes = brain.health(), brain.scopes()
        stores.append(
            StoreReply(
                layers=dict(health.layers),
                statuses={str(name): count for name, count in health.statuses.items()},
                due=health.due,
                conflicts=health.conflicts,
                scopes=[scope for scope in scopes[:100] if replies.screened(scope)],
                total_scopes=len(scopes),
            )
        )
    return StatusReply(**dict(stores[0]), global_store=stores[1] if stores[1:] else None)


@tool(Effect.READS, name="list")
def list_memories(
    access: Access,
    kind: Kind | None = None,
    status: Annotated[
        Literal["active", "dormant", "superseded", "quarantined", "due"] | None,
        Field(description="due: for review"),
    ] = None,
    scope: str | None = None,
    limit: Limit = 20,
    cursor: Cursor = None,
    tags: list[str] | None = None,
    where: Where = None,
) -> replies.MemoriesReply:
    """Browse memories, newest first, without counting them as used."""
    if status == "due" and (tags or where):
        raise InvalidInputError("what is due can't be filtered by tags or where")
    brains = access.workspace.brains
    if status == "due":
        due = (one for brain in brains for one in brain.review_queue(scope=scope, kind=kind))
        shown, next_cursor = paging.page(due, paging.newest_first, limit, cursor)
    else:
        filters = scope, kind, status, tags, where
        shown, next_cursor = paging.newest_memories(brains, limit, cursor, *filters)
    return replies.MemoriesReply(memories=replies.several(access, shown), next_cursor=next_cursor)


@tool(Effect.READS)
def inspect(access: Access, id: str) -> InspectionReply:
    """Show one memory with its strength, sources, successor and history."""
    brain = access.workspace.owner(id)
    found = brain.inspect(id)
    is_quarantined = found.memory.status is model.Status.QUARANTINED  # for a fixed reason
    return InspectionReply(
        **replies.show(access, found.memory, replies.PAGE_TEXT),
        retention=round(found.retention, 3),
        half_life_days=found.half_life and round(found.half_life, 1),
        due_at=replies.timestamp(found.due_at),
        confidence=found.confidence,
        belief=round(found.belief, 3),
        importance=found.memory.importance,
        uses=found.memory.uses,
        success_rate=found.success_rate,
        sources=list(found.sources[:_MOST]) or None,
        total_sources=len(found.sources) or None,
        supersedes=list(found.supersedes[-_MOST:]) or None,
        superseded_by=found.superseded_by,
        reason=found.reason if is_quarantined else replies.screened(found.reason),
        last_events=[
            f"{replies.timestamp(event.at)} {event.kind}" for event in brain.history(id)[-_MOST:]
        ],
    )


@tool(Effect.DESTROYS, idempotent=True)
def edit(
    access: Access,
    id: str,
    text: str | None = None,
    tags: list[str] | None = None,
    importance: Importance | None = None,
    confidence: Confidence | None = None,
    metadata: JsonObject | None = None,
) -> replies.MemoryReply:
    """Mend a mistake in a memory. Its old text or tags are lost: if a fact has changed, use
    remember."""
    if (text, tags, importance, confidence) == (None, None, None, None) and not metadata:
        raise InvalidInputError("give the text, tags, importance, confidence or metadata to change")
    brain = access.workspace.owner(id)
    before = brain.get(id)
    if before.status is model.Status.QUARANTINED:  # the user must see it as it came
        raise InvalidInputError(f"{id} can't be edited: it is {replies.WITHHELD}")
    edited = brain.edit(
        id, text, tags=tags, importance=importance, confidence=confidence, metadata=metadata or None
    )
    reply = replies.one(access, edited)
    if edited.text != before.text and (left := replies.copies_left(access, {brain: [before]})):
        reply.note = "; ".join(filter(None, [reply.note, left]))
    return reply


@tool(Effect.WRITES, idempotent=True)
def pin(access: Access, id: str, pinned: bool = True) -> replies.MemoryReply:
    """Keep a memory from fading, or let it fade again."""
    return replies.one(access, access.workspace.owner(id).pin(id, pinned))


@tool(Effect.WRITES)
def review(
    access: Access, id: str, grade: Literal["again", "hard", "good", "easy"]
) -> replies.MemoryReply:
    """Grade how well a memory was remembered, which sets its next review."""
    return replies.one(access, access.workspace.owner(id).record_review(id, grade))


@tool(Effect.DESTROYS, idempotent=True)
def sleep(access: Access, dry_run: bool = False) -> Slept:
    """Consolidate at the end of a session: draw facts from repeated events, merge duplicates and
    let unused memories go dormant. dry_run only reports."""
    changes = access.workspace.sleep(access.brain, dry_run=dry_run).changes
    counts = Counter(str(change.action) for change in changes)
    rarest = sorted(changes, key=lambda change: counts[change.action])[:_MOST]
    return Slept(
        dry_run=dry_run,
        counts=counts,
        first_changes=[
            ChangeReply(action=one.action, ids=list(one.memory_ids[:_MOST]), reason=one.reason)
            for one in rarest
        ],
    )


@tool(Effect.READS)
def conflicts(
    access: Access, scope: str | None = None, limit: Limit = 20, cursor: Cursor = None
) -> Conflicts:
    """List pairs of memories that may not both be true."""
    found = [one for brain in access.workspace.brains for one in brain.conflicts(scope=scope)]
    shown, next_cursor = paging.page(
        found, lambda one: (times.instant(one.opened_at), one.id), limit, cursor
    )
    length = replies.share(2 * len(shown))
    return Conflicts(
        conflicts=[
            ConflictReply(
                id=one.id,
                older=replies.one(access, one.older, length),
                newer=replies.one(access, one.newer, length),
                reason=one.reason,
            )
            for one in shown
        ],
        total=len(found),
        next_cursor=next_cursor,
    )


@tool(Effect.DESTROYS, idempotent=True)
def resolve(
    access: Access, id: str, keep: Literal["newer", "older", "both"]
) -> replies.MemoriesReply:
    """Settle the conflict with this id. The memory that is not kept is superseded."""
    for brain in access.workspace.brains:
        for conflict in brain.conflicts():
            if conflict.id == id:
                brain.resolve(id, keep)
                sides = [brain.get(side.id) for side in (conflict.older, conflict.newer)]
                return replies.changed(access, sides)
    raise InvalidInputError(f"no open conflict has the id {id!r:.60}: conflicts lists them")


@tool(Effect.DESTROYS, idempotent=True)
def invalidate(
    access: Access,
    pattern: Annotated[str, Field(description="a plain phrase or a tag")],
    reason: str,
    scope: str = DEFAULT,
) -> replies.MemoriesReply:
    """Mark every memory that has a phrase as out of date, as after a migration. They leave
    recall and stay in history."""
    retired = access.brain.invalidate(pattern, reason, scope=scope)
    reply = replies.changed(access, retired)
    reply.note = replies.copies_left(access, {access.brain: retired})
    return reply


@tool(Effect.WRITES, idempotent=True)
def reinstate(access: Access, id: str) -> replies.MemoryReply:
    """Make a superseded or invalidated memory current again."""
    return replies.one(access, access.workspace.owner(id).reinstate(id))


@tool(Effect.DESTROYS, idempotent=True)
def forget_scope(
    access: Access,
    scope: str,
    confirm: Annotated[str | None, Field(description="the token from the preview")] = None,
) -> ScopeErasure:
    """Erase everything in a scope for good, such as one user. The first call only counts. Then
    repeat it with confirm."""
    preview = access.brain.preview_forget(scope=inputs.label(scope, "scope"))
    total, token = len(preview.memories), f"{digest(scope + preview.token) % 2**48:012x}"
    if not confirm:
        note = "a preview: to erase the scope for good, repeat the call with this confirm"
        return ScopeErasure(total=total, forgotten=0, confirm=token, note=note)
    if confirm != token:
        raise InvalidInputError(
            "nothing was forgotten: confirm is not the token for this scope as it is now. "
            "Call without confirm for a new preview"
        )
    return ScopeErasure(total=total, forgotten=access.brain.forget_scope(scope))
