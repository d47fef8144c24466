"""How to do things, and how often each way has worked."""

from typing import Annotated

from pydantic import BaseModel, Field

from zenbrain_core.mcp import replies
from zenbrain_core.mcp.access import Access
from zenbrain_core.mcp.tool import Effect, tool
from zenbrain_core.verbs.arguments import DEFAULT


class ProcedureReply(replies.MemoryReply):
    trigger: str | None = None
    steps: list[str] | None = None
    tools: list[str] | None = None
    good: int
    bad: int


class Procedures(BaseModel):
    procedures: list[ProcedureReply]


@tool(Effect.WRITES, idempotent=True)
def add_procedure(
    access: Access,
    trigger: Annotated[str, Field(description="when it applies")],
    steps: list[str],
    tools: list[str] | None = None,
    tags: list[str] | None = None,
    scope: str = DEFAULT,
) -> replies.MemoryReply:
    """Store the steps that got something done, to be followed next time."""
    added = access.brain.add_procedure(trigger, steps, tools=tools or (), tags=tags, scope=scope)
    return replies.one(access, added)


@tool(Effect.REINFORCES)
def find_procedures(
    access: Access,
    query: str,
    limit: Annotated[int, Field(ge=1, le=20)] = 3,
    scope: str = DEFAULT,
) -> Procedures:
    """Find the stored steps for a task, with their good and bad outcomes. After following one,
    report with outcome."""
    workspace, found = access.workspace, []
    hits = workspace.recall(
        query, limit=limit, kind="procedure", scope=scope, reinforce=access.may_write
    )
    for hit in hits:
        details = workspace.owner(hit.memory.id).inspect(hit.memory.id)
        fields = replies.show(access, details.memory, replies.share(len(hits)))
        # One that is cut stays text, so that some of its steps can't pass for all.
        if (parts := details.procedure) and fields.get("text") == details.memory.text:
            fields |= {"trigger": parts.trigger, "steps": parts.steps, "tools": parts.tools or None}
        found.append(ProcedureReply(**fields, good=details.outcomes[0], bad=details.outcomes[1]))
    return Procedures(procedures=found)
