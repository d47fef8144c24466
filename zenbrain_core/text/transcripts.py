"""Reads what was said in a coding agent's transcript, and nothing that a tool or a hook put there.

Claude Code, Codex, Gemini CLI and Cursor each write JSON Lines of their own shape.
"""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from zenbrain_core.text.capture import without_context

_INJECTED = (
    r"(?s)<(system-reminder|(?:local-)?command-[a-z]+|bash-(?:input|stdout|stderr)|ide_[a-z_]+"
    r"|task-notification|tool_use_error|persisted-output|[a-z-]{1,30}-hook|[a-z]+_context|skill"
    r"|(?:user_)?instructions|INSTRUCTIONS|turn_aborted|user_shell_command|user_info|attached_files)"
    r"(?: [^<>]{0,200})?>.*?(?:</\1>|\Z)|\[Request interrupted by user[^\]\n]{0,40}\]"
    r"|\A# AGENTS\.md instructions[^\n]*"
)
_OWN_WORDS = r"(?s)<(command-args|user_query)>(.*?)</\1>"
_SPEAKERS = {"user": "user", "assistant": "assistant", "gemini": "assistant"}
_TEXT_BLOCKS = ("text", "input_text", "output_text", None)
_NOT_SPEECH = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")


class TranscriptTurn(NamedTuple):
    speaker: str  # user or assistant
    text: str
    at: datetime | None
    uuid: str | None
    session: str | None


def read_turns(lines: Iterable[str | bytes]) -> Iterator[TranscriptTurn]:
    return filter(None, map(read_turn, map(read_record, lines)))


def read_record(line: str | bytes) -> dict[str, Any]:
    """Empty for a line that is cut off or isn't a record."""
    text = line if isinstance(line, str) else line.decode(errors="replace")
    try:
        return _fields(json.loads(text.removeprefix("\ufeff"), strict=False))
    except (ValueError, RecursionError):
        return {}


def read_turn(record: object) -> TranscriptTurn | None:
    """None for a record in which neither the user nor the assistant says anything."""
    record = _fields(record)
    role, content = _message(record)
    if (speaker := _SPEAKERS.get(str(role))) is None or any(map(record.get, _NOT_SPEECH)):
        return None
    if not (text := _storable("\n\n".join(filter(None, map(_spoken, _texts(content)))))):
        return None
    uuid, session = _storable(record.get("uuid")), _storable(record.get("sessionId"))
    return TranscriptTurn(speaker, text, _time(record.get("timestamp")), uuid, session)


def failed_output(record: dict[str, Any]) -> str | None:
    """What a tool call that failed printed, in Claude Code's or Codex's record."""
    output = _fields(record.get("payload")).get("output")
    if isinstance(output, str) and re.search(r"(?i)exit(?:ed with)? code:? [1-9]", output[:300]):
        return output.partition("Output:")[2] or output
    content = _message(record)[1]
    for block in map(_fields, content if isinstance(content, list) else []):
        if block.get("is_error") and not record.get("isSidechain"):
            return "\n".join(_texts(block.get("content")))
    return None


def _message(record: dict[str, Any]) -> tuple[object, object]:
    """Its role and its content."""
    role = record.get("type", record.get("role"))
    if role == "response_item":
        payload = _fields(record.get("payload"))
        return payload.get("role"), payload.get("content")
    if role == "attachment":  # typed while the agent was working
        queued = _fields(record.get("attachment"))
        is_typed = (queued.get("type"), queued.get("commandMode")) == ("queued_command", "prompt")
        return is_typed and not queued.get("isMeta") and "user", queued.get("prompt")
    return role, _fields(record.get("message", record)).get("content")


def _fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _texts(content: object) -> list[str]:
    if not isinstance(content, list):
        return [content] if isinstance(content, str) else []
    blocks = [one for one in map(_fields, content) if one.get("type") in _TEXT_BLOCKS]
    return [one["text"] for one in blocks if isinstance(one.get("text"), str)]


def _spoken(text: str) -> str:
    return without_context(re.sub(_INJECTED, "\n", re.sub(_OWN_WORDS, r"\n\2\n", text))).strip()


def _storable(value: object) -> str | None:
    return re.sub("[\x00\ud800-\udfff]", "", value) or None if isinstance(value, str) else None


def _time(value: object) -> datetime | None:
    try:
        at = datetime.fromisoformat(str(value))
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
