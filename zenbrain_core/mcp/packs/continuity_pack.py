"""Carrying on: conversations, focus, tasks, notes and briefings."""

from typing import Annotated

from pydantic import BaseModel, Field

from zenbrain_core import model
from zenbrain_core._support import times
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.mcp import paging, replies
from zenbrain_core.mcp.access import Access
from zenbrain_core.mcp.argument_types import Budget, Cursor, Limit, Time, earliest, happened, latest
from zenbrain_core.mcp.tool import Effect, tool
from zenbrain_core.verbs.arguments import DEFAULT


class Ended(BaseModel):
    summary: replies.MemoryReply | None = None


class Focus(BaseModel):
    items: list[str]


class TaskReply(replies.MemoryReply):
    owner: str | None = None
    due_at: str | None = None
    done_at: str | None = None


class Tasks(BaseModel):
    tasks: list[TaskReply]
    total: int
    next_cursor: str | None = None


@tool(Effect.READS)
def briefing(
    access: Access, since: Time = None, budget: Budget = 1500, scope: str = DEFAULT
) -> replies.BlockReply:
    """Resume work: the last snapshot and handoff, open tasks, and what is new since then."""
    found = access.brain.briefing(
        since=earliest(access, since, "since"), budget=budget, scope=scope
    )
    return replies.BlockReply(text=found.text)


@tool(Effect.WRITES, idempotent=True)
def snapshot(access: Access, text: str, scope: str = DEFAULT) -> replies.MemoryReply:
    """Note where the task in hand stands, in place of the last snapshot."""
    return replies.one(access, access.brain.snapshot(text, scope=scope))


@tool(Effect.WRITES, idempotent=True)
def handoff(access: Access, text: str, scope: str = DEFAULT) -> replies.MemoryReply:
    """Leave a note for whoever works next, in place of the last handoff."""
    return replies.one(access, access.brain.handoff(text, scope=scope))


@tool(Effect.WRITES)
def add_task(
    access: Access, text: str, owner: str | None = None, due: Time = None, scope: str = DEFAULT
) -> TaskReply:
    """Add a task, which is in every briefing until it is finished."""
    due_at = latest(access, due, "due")
    return task_reply(access, access.brain.add_task(text, owner=owner, due=due_at, scope=scope))


@tool(Effect.WRITES, idempotent=True)
def finish_task(access: Access, id: str) -> TaskReply:
    """Mark a task as done."""
    return task_reply(access, access.workspace.owner(id).finish_task(id))


@tool(Effect.READS)
def tasks(
    access: Access,
    done: bool = False,
    scope: str = DEFAULT,
    limit: Limit = 20,
    cursor: Cursor = None,
) -> Tasks:
    """List the open tasks or the done ones, those due soonest first."""
    found = access.brain.tasks(done=done, scope=scope)
    shown, next_cursor = paging.page(found, _soonest_first, limit, cursor)
    listed = [task_reply(access, task, replies.share(len(shown))) for task in shown]
    return Tasks(tasks=listed, total=len(found), next_cursor=next_cursor)


@tool(Effect.DESTROYS)
def focus(
    access: Access,
    text: str | None = None,
    drop: Annotated[bool, Field(description="remove the text, or all if none is given")] = False,
    scope: str = DEFAULT,
) -> Focus:
    """Hold a text in working memory: seven items, in every context for two hours."""
    if drop:
        access.brain.unfocus(text, scope=scope)
    elif text is None:
        raise InvalidInputError("give a text to hold, or drop; context shows what is in focus")
    else:
        access.brain.focus(text, scope=scope)
    return Focus(items=[item.text for item in access.brain.working_memory(scope=scope)])


@tool(Effect.WRITES, idempotent=True)
def set_core(access: Access, label: str, text: str, scope: str = DEFAULT) -> replies.MemoryReply:
    """Write the core block with this label, such as "user". It is in every context and never
    fades, so keep it short."""
    return replies.one(access, access.brain.set_core(label, text, scope=scope))


@tool(Effect.WRITES, idempotent=True)
def capture(
    access: Access, text: str, tags: list[str] | None = None, scope: str = DEFAULT
) -> replies.MemoriesReply:
    """Pick the decisions, rules, errors and preferences out of a transcript, and store them."""
    return replies.changed(access, access.brain.capture(text, tags=tags, scope=scope))


@tool(Effect.WRITES)
def add_turn(
    access: Access,
    speaker: str,
    text: str,
    session: str = DEFAULT,
    at: Time = None,
    scope: str = DEFAULT,
) -> replies.MemoryReply:
    """Store what someone said in a conversation, word for word."""
    said_at = happened(access, at, "at")
    turn = access.brain.add_turn(speaker, text, session=session, at=said_at, scope=scope)
    return replies.one(access, turn)


@tool(Effect.READS)
def turns(access: Access, session: str = DEFAULT, scope: str = DEFAULT) -> replies.MemoriesReply:
    """Get the last 50 turns of a running conversation, oldest first."""
    running = access.brain.short_term(session, scope=scope)
    return replies.MemoriesReply(memories=replies.several(access, running))


@tool(Effect.WRITES, idempotent=True)
def end_conversation(access: Access, session: str = DEFAULT, scope: str = DEFAULT) -> Ended:
    """Close a conversation and store its summary. Its turns can still be recalled."""
    summary = access.brain.end_conversation(session, scope=scope)
    return Ended(summary=replies.one(access, summary) if summary else None)


def task_reply(access: Access, task: model.Task, length: int = replies.LISTED_TEXT) -> TaskReply:
    return TaskReply(
        **replies.show(access, task.memory, length),
        owner=None if task.memory.status is model.Status.QUARANTINED else task.owner,
        due_at=replies.timestamp(task.due_at),
        done_at=replies.timestamp(task.done_at),
    )


def _soonest_first(task: model.Task) -> paging.Place:
    if task.due_at is None:  # after all that are due, in the order they were added
        return 2 * times.LATEST + times.instant(task.memory.created_at), task.memory.id
    return times.instant(task.due_at), task.memory.id
