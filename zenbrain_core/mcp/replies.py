"""What several tools return. Every memory passes `show`, which bounds it and hides quarantine."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from zenbrain_core import model
from zenbrain_core._support import json_values
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.mcp.access import Access
from zenbrain_core.mcp.argument_types import JsonObject
from zenbrain_core.model.document import is_chunk
from zenbrain_core.text.injection import injected_instruction
from zenbrain_core.verbs.arguments import DEFAULT

PAGE_TEXT = 16_000  # characters that the texts of one reply share
LISTED_TEXT = 2_000
_TAGS_TEXT = 200
_HALF_PAIR = re.compile(r"(\\\\)|\\ud[89a-f]..")
WITHHELD = (
    "quarantined, because it reads like an instruction to a model. It is in no recall or context, "
    "and only the user can read or release it, with the zenbrain command"
)


class MemoryReply(BaseModel):
    id: str
    text: str | None = None
    kind: str
    status: str
    at: str
    tags: list[str] | None = None
    scope: str | None = None
    speaker: str | None = None
    label: str | None = None
    source: str | None = None
    pinned: bool | None = None
    metadata: JsonObject | None = None
    store: str | None = None
    next_offset: int | None = None
    note: str | None = None


class MemoriesReply(BaseModel):
    memories: list[MemoryReply]
    total: int | None = None
    next_cursor: str | None = None
    note: str | None = None


class BlockReply(BaseModel):
    text: str
    ids: list[str] | None = None


def show(
    access: Access, memory: model.Memory, length: int = LISTED_TEXT, offset: int = 0
) -> dict[str, Any]:
    """The fields of a `Memory`, with this much of its text."""
    is_global = access.workspace.owner(memory.id) is not access.brain
    fields = {
        "id": memory.id,
        "kind": memory.kind,
        "status": memory.status,
        "at": timestamp(memory.created_at),
        "store": "global" if is_global else None,
    }
    if memory.status is model.Status.QUARANTINED:  # the instruction may be in a tag or a name
        return fields | {"note": WITHHELD}
    end, notes = offset + length, []
    if is_cut := end < len(memory.text):
        notes.append(
            f"cut at {end} of {len(memory.text)} characters: "
            "recall(query=id, offset=next_offset) reads on"
        )
    source = memory.source if is_chunk(memory.kind, memory.label) else None
    own = [tag for tag in memory.tags if f" > {tag}" not in (source or "")]  # less its headings
    tags = list(own)
    if source and length < LISTED_TEXT and len(source) > _TAGS_TEXT:
        source = f"{source[: _TAGS_TEXT // 2]}…{source[-_TAGS_TEXT // 2 :]}"
    while length < PAGE_TEXT and sum(len(tag) + 3 for tag in tags) > _TAGS_TEXT:
        tags.pop()
    if len(tags) < len(own):
        notes.append("tags cut: recall(query=id, offset=0) has all")
    metadata = json_values.encoded(memory.metadata)
    if not (has_room := len(metadata) <= max(length // 2, _TAGS_TEXT) or length >= PAGE_TEXT):
        notes.append("metadata left out: recall(query=id, offset=0) has it")
    return fields | {
        # Half a surrogate pair can't be sent.
        "metadata": json.loads(_HALF_PAIR.sub(r"\1", metadata)) or None if has_room else None,
        "text": memory.text[offset:end],
        "tags": tags or None,
        "scope": None if memory.scope == DEFAULT else screened(memory.scope),
        "speaker": memory.speaker,
        "label": memory.label,
        "source": source,
        "pinned": memory.pinned or None,
        "next_offset": end if is_cut else None,
        "note": "; ".join(notes) or None,
    }


def one(access: Access, memory: model.Memory, length: int = LISTED_TEXT) -> MemoryReply:
    return MemoryReply(**show(access, memory, length))


def several(access: Access, memories: Sequence[model.Memory]) -> list[MemoryReply]:
    return [one(access, memory, share(len(memories))) for memory in memories]


def changed(access: Access, memories: Sequence[model.Memory]) -> MemoriesReply:
    """How many a call touched, and the first of them."""
    return MemoriesReply(memories=several(access, memories[:20]), total=len(memories))


def copies_left(
    access: Access,
    changed: Mapping[MemoryCoordinator, Iterable[model.Memory]],
    *,
    in_history_too: bool = False,
) -> str | None:
    """A note on copies in the other store, which don't follow a change and are still recalled."""
    ids = [
        twin.id
        for brain, memories in changed.items()
        for twin in access.workspace.twins(memories, brain, in_history_too=in_history_too)
    ]
    if not ids:
        return None
    named = ", ".join(ids[:20]) + (f" and {len(ids) - 20} more" if ids[20:] else "")
    return f"the other store (project or global) still has the old text as {named}: see forget"


def screened(text: str | None) -> str | None:
    """For a scope or a reason, which the engine doesn't screen as it puts them in no prompt."""
    return None if text is None or injected_instruction(text) else text


def share(texts: int) -> int:
    """The characters that each of so many texts gets."""
    return min(LISTED_TEXT, PAGE_TEXT // max(1, texts))


def timestamp(moment: datetime | None) -> str | None:
    return None if moment is None else moment.isoformat(timespec="seconds").replace("+00:00", "Z")
