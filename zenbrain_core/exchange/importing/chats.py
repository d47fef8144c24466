"""What the readers of chats share: the words of a message, its time and its title."""

import hashlib
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, tzinfo
from typing import Any

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import json_stream
from zenbrain_core.exchange.importing.items import Found, ImportItem, Note, Problem, Skipped
from zenbrain_core.exchange.importing.json_stream import JsonRecord
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.text.capture import without_memory_blocks
from zenbrain_core.text.credentials import redact

Fields = dict[str, Any]

MENDED = Note("NUL characters were dropped, and broken ones replaced with \ufffd")

_UNTITLED = ("new chat", "untitled", "new conversation", "neuer chat")
_TEXT_BLOCKS = ("text", "input_text", "output_text", "audio_transcription", None)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class UnfitError(Exception):
    """A record is not what its format says."""


def each_record(
    source: Source, read: Callable[[Fields, str], Iterator[Found]], wrapper: str = "conversations"
) -> Iterator[Found]:
    """What `read` finds in each object of a file, given its place."""
    for found in json_stream.records(source):
        if not isinstance(found, JsonRecord):
            yield found
            continue
        value, place, _ = found
        wrapped = isinstance(value, dict) and isinstance(value.get(wrapper), list)
        for number, one in enumerate(value[wrapper] if wrapped else [value], 1):
            where = f"record {number}" if wrapped else place
            try:
                if not isinstance(one, dict):
                    raise UnfitError("it is not a JSON object")
                yield from read(one, where)
            except UnfitError as error:
                yield Problem(where, str(error))


def as_object(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def first_label(*values: object) -> str | None:
    """The first that can serve as a label."""
    for value in values:
        words = " ".join(storable(str(value)).split()) if type(value) in (str, int) else ""
        if words.strip(" \u200b\u200c\u200d\u2060\ufeff"):
            # Redacted before it is cut, as half a credential is no longer recognised.
            return (redact(words) if len(words) > inputs.MAX_LABEL else words)[: inputs.MAX_LABEL]
    return None


def digest(*values: object) -> str:
    """An id for what has none."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]


def title_tags(title: object) -> tuple[str, ...]:
    """A tag's words are searched, so a title finds its conversation."""
    words = first_label(title)
    return () if words is None or words.lower() in _UNTITLED else (words,)


def read_time(value: object, zone: tzinfo = UTC) -> datetime | None:
    """From seconds or milliseconds since 1970, or ISO 8601. None if there is no time."""
    if value in (None, "", 0):
        return None
    try:
        if isinstance(value, str) and not value.replace(".", "", 1).isdecimal():
            at = datetime.fromisoformat(value.strip())
            return (at if at.tzinfo else at.replace(tzinfo=zone)).astimezone(UTC)
        if isinstance(value, str | int | float) and value is not True:
            seconds = float(value)
            return datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC)
    except (ValueError, OverflowError, OSError):
        pass
    raise InvalidInputError("its time can't be read")


class Timeline:
    """A message with no time that can be read has that of the one before it."""

    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self.at: datetime | None = None
        self.unreadable = False

    def move(self, *values: object) -> datetime | None:
        for value in values:
            try:
                if at := read_time(value, self._zone):
                    self.at = at
                    break
            except InvalidInputError:
                self.unreadable = True
        return self.at

    def notes(self) -> Iterator[Found]:
        if self.unreadable:
            yield Note("a message whose time can't be read has that of the one before it")


def message_text(content: object) -> str:
    """Of a string, or of a list of strings and blocks."""
    texts = []
    for part in content if isinstance(content, list) else [content]:
        if isinstance(part, dict) and part.get("type", part.get("content_type")) in _TEXT_BLOCKS:
            part = part.get("text")
        if isinstance(part, str) and part.strip():
            texts.append(part.strip())
    return "\n\n".join(texts)


def clean_turn(item: ImportItem) -> Iterator[Found]:
    """Its key has its text as well, so that an id used twice loses nothing."""
    text = without_memory_blocks(item.text).strip()
    if text != item.text.strip():
        yield Skipped("injected memory blocks")
    elif not text:
        yield Skipped("messages without text")
    if (mended := storable(text)) != text:
        yield MENDED
    if mended:
        key = item.key and f"{item.key}\n{' '.join(mended.split())}"
        yield item._replace(text=mended, key=key)


def storable(text: str) -> str:
    """An app that cuts a text in the middle of an emoji leaves half of it."""
    return _HALF_CHARACTER.sub("\ufffd", text.replace("\0", ""))
