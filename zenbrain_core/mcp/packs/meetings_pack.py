"""Meetings: a transcript in, and its summary, decisions and tasks out."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from zenbrain_core._support import times
from zenbrain_core.mcp import paging, replies
from zenbrain_core.mcp.access import Access
from zenbrain_core.mcp.argument_types import Cursor, Limit, Time, earliest
from zenbrain_core.mcp.packs import continuity_pack
from zenbrain_core.mcp.tool import Effect, tool
from zenbrain_core.model.meeting import Meeting
from zenbrain_core.verbs.arguments import DEFAULT

_LISTED = 20  # of speakers, decisions, tasks and problems, each
Offset = Annotated[int, Field(ge=0, description="a reply's next_offset")]


class Heading(BaseModel):
    id: str
    title: str
    at: str | None = None
    turns: int


class Meetings(BaseModel):
    meetings: list[Heading]
    total: int
    next_cursor: str | None = None


class MeetingReply(Heading):
    speakers: list[str]
    summary: replies.MemoryReply | None = None
    decisions: list[replies.MemoryReply]
    tasks: list[continuity_pack.TaskReply]
    quarantined: int | None = None
    next_offset: int | None = None


class MeetingAdded(MeetingReply):
    result: Literal["added", "known"]
    notes: list[str] | None = None


class Turns(BaseModel):
    turns: list[replies.MemoryReply]
    total: int
    next_offset: int | None = None


@tool(Effect.WRITES, idempotent=True)
def add_meeting(
    access: Access,
    text: str,
    title: str | None = None,
    at: Time = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    tags: list[str] | None = None,
    scope: str = DEFAULT,
) -> MeetingAdded:
    """Store a transcript's text (WebVTT, SRT or "Name: text") with its summary, decisions and
    tasks. Due dates count from `at`."""
    start: date | None = earliest(access, at, "at")
    with suppress(ValueError):
        start = date.fromisoformat(at or "")
    report = access.brain.add_meeting(
        text, title=title, at=start, date_order=date_order, tags=tags, scope=scope
    )
    notes = [*report.notes, *(f"{one.place}: {one.reason}" for one in report.problems)]
    if notes[_LISTED:]:
        notes[_LISTED:] = [f"and {len(notes) - _LISTED} more"]
    shown = _meeting(access, report.meeting, 0)
    return MeetingAdded(
        **dict(shown), result="added" if report.added else "known", notes=notes or None
    )


@tool(Effect.READS)
def meetings(
    access: Access, scope: str = DEFAULT, limit: Limit = 20, cursor: Cursor = None
) -> Meetings:
    """List the meetings, latest first."""
    found = access.brain.meetings(scope=scope)
    shown, next_cursor = paging.page(
        found, lambda one: (-times.instant(one.started_at), one.id), limit, cursor
    )
    listed = [
        Heading(id=one.id, title=one.title, at=replies.timestamp(one.started_at), turns=one.turns)
        for one in shown
    ]
    return Meetings(meetings=listed, total=len(found), next_cursor=next_cursor)


@tool(Effect.READS)
def meeting(access: Access, id: str, scope: str = DEFAULT, offset: Offset = 0) -> MeetingReply:
    """Get a meeting's summary, decisions and tasks."""
    return _meeting(access, access.brain.meeting(id, scope=scope), offset)


@tool(Effect.READS)
def meeting_turns(
    access: Access, id: str, scope: str = DEFAULT, limit: Limit = 20, offset: Offset = 0
) -> Turns:
    """Read what was said in a meeting, in order."""
    turns, end = access.brain.meeting(id, scope=scope).turns, offset + limit
    shown = replies.several(access, turns[offset:end])
    return Turns(turns=shown, total=len(turns), next_offset=end if turns[end:] else None)


def _meeting(access: Access, found: Meeting, offset: int) -> MeetingReply:
    end = offset + _LISTED
    decisions, tasks = found.decisions[offset:end], found.tasks[offset:end]
    length = replies.share(len(decisions) + len(tasks) + 1)
    has_more = found.decisions[end:] or found.tasks[end:] or found.speakers[end:]
    return MeetingReply(
        id=found.id,
        title=found.title,
        at=replies.timestamp(found.started_at),
        turns=len(found.turns),
        speakers=list(found.speakers[offset:end]),
        summary=replies.one(access, found.summary) if found.summary else None,
        decisions=[replies.one(access, one, length) for one in decisions],
        tasks=[continuity_pack.task_reply(access, one, length) for one in tasks],
        quarantined=found.quarantined or None,
        next_offset=end if has_more else None,
    )
