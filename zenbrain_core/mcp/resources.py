"""What a user, and not the model, picks from the server: resources and prompts."""

from collections.abc import Container

from mcp import types

from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.mcp.access import Access
from zenbrain_core.recall import prompt
from zenbrain_core.text.quoting import estimate_tokens

_PROFILE, _BRIEFING = "zenbrain://profile", "zenbrain://briefing"
_BUDGET = 1500  # tokens
_NOTHING = "Nothing is stored yet."

RESOURCES = [
    types.Resource(uri=uri, name=uri.rpartition("/")[2], description=about, mime_type="text/plain")
    for uri, about in (
        (_PROFILE, "What is known of the user"),
        (_BRIEFING, "The last snapshot and handoff, open tasks, and what is new since then"),
    )
]
PROMPTS = [
    types.Prompt(name="resume", description="Pick up the work where it was left"),
    types.Prompt(name="handoff", description="Leave a note for whoever works next"),
]


def read(uri: str, access: Access) -> str:
    if uri == _BRIEFING:
        return access.brain.briefing(budget=_BUDGET).text or _NOTHING
    if uri != _PROFILE:
        raise NotFoundError(f"there is no resource {uri!r:.60}: use {_PROFILE} or {_BRIEFING}")
    stores = []
    for brain in access.workspace.brains:
        ids = [memory.id for memory in brain.profile()]
        with brain.engine.reading() as op:
            stores.append(prompt.lines_of(op, "Known:", list(map(op.record, ids))))
    return prompt.joined(prompt.render_each(stores, _BUDGET, estimate_tokens)) or _NOTHING


def prompt_text(name: str, tools: Container[str], access: Access) -> str:
    if name == "resume":
        return (
            f"{read(_BRIEFING, access)}\n\nSay where the work stands, and what you would do next."
        )
    if name != "handoff":
        raise NotFoundError(f"there is no prompt {name!r:.60}: use resume or handoff")
    if not access.may_write:
        raise InvalidInputError("a handoff writes, and this memory is read-only to you")
    tool = "handoff" if "handoff" in tools else "remember"
    return (
        "Write a short note for whoever works on this next: what is done, what is still to do, and "
        f"what to watch out for. Save it with the {tool} tool."
    )
