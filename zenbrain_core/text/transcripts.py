"""Reads what was said in a Claude Code transcript, and nothing that a tool or a hook put there."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from zenbrain_core.text.capture import without_context

_INJECTED = (
    r"(?s)<(system-reminder|(?:local-)?command-[a-z]+|bash-(?:input|stdout|stderr)|ide_[a-z_]+"
    r"|task-notification|tool_use_error|persisted-output|[a-z-]{1,30}-hook)(?: [^<>]{0,200})?>"
    r".*?(?:</\1>|\Z)|\[Request interrupted by user[^\]\n]{0,40}\]"
)
_NOT_SPEECH = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")


class TranscriptTurn(NamedTuple):
    speaker: str  # user or assistant
    text: str
    at: datetime | None
    uuid: str | None
    session: str | None


def read_turns(lines: Iterable[str | bytes]) -> Iterator[TranscriptTurn]:
    """The turns in JSON Lines. A line that is cut off or isn't a record is passed over."""
    for line in lines:
        text = line if isinstance(line, str) else line.decode(errors="replace")
        try:
            record = json.loads(text.removeprefix("\ufeff"), strict=False)
        except (ValueError, RecursionError):
            continue
        if turn := read_turn(record):
            yield turn


def read_turn(record: object) -> TranscriptTurn | None:
    """None for a record in which neither the user nor the assistant says anything."""
    if not isinstance(record, dict) or record.get("type") not in ("user", "assistant"):
        return None
    message = record.get("message")
    if not isinstance(message, dict) or any(map(record.get, _NOT_SPEECH)):
        return None
    spoken = (without_context(re.sub(_INJECTED, "\n", one)).strip() for one in _texts(message))
    if not (text := _storable("\n\n".join(filter(None, spoken)))):
        return None
    uuid, session = (_storable(record.get(name)) for name in ("uuid", "sessionId"))
    return TranscriptTurn(record["type"], text, _time(record.get("timestamp")), uuid, session)


def _texts(message: dict[str, object]) -> list[str]:
    content = message.get("content")
    if not isinstance(content, list):
        return [content] if isinstance(content, str) else []
    blocks = [one for one in content if isinstance(one, dict) and one.get("type") == "text"]
    return [one["text"] for one in blocks if isinstance(one.get("text"), str)]


def _storable(value: object) -> str | None:
    return re.sub("[\x00\ud800-\udfff]", "", value) or None if isinstance(value, str) else None


def _time(value: object) -> datetime | None:
    try:
        at = datetime.fromisoformat(str(value))
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
