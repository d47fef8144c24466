"""JSON and JSON Lines of no known program: strings, objects, and lists of chat messages."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from zenbrain_core.exchange.importing import chats, fields, json_stream, row_items
from zenbrain_core.exchange.importing.chats import Fields
from zenbrain_core.exchange.importing.items import Found, ImportOptions, Note, Problem, Skipped
from zenbrain_core.exchange.importing.json_stream import JsonRecord
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.text.capture import without_memory_blocks

_RowOrFound = row_items.FieldRow | Found

_MESSAGE_LISTS = ("messages", "conversation", "conversations", "turns", "history", "chat")
_SPEAKERS = {
    **dict.fromkeys(["user", "human"], "user"),
    **dict.fromkeys(["assistant", "model", "ai", "gpt"], "assistant"),
    **dict.fromkeys(["system", "developer", "tool", "function"], ""),
}


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    return row_items.read(lambda: _JsonRows(options).rows(source), options)


class _JsonRows:
    def __init__(self, options: ImportOptions) -> None:
        self._text_field = options.text_field and fields.plain(options.text_field)
        self._openings: Counter[str] = Counter()
        self._array, self._session = -1, ""

    def rows(self, source: Source) -> Iterator[_RowOrFound]:
        found = json_stream.records(source)
        first = list(islice(found, 4))
        is_alone = len(first) < 4 and sum(not isinstance(one, Note) for one in first) == 1
        for one in chain(first, found):
            if not isinstance(one, JsonRecord):
                yield one
            elif is_alone and not one.array:
                yield from self._unwrapped(one, "")
            else:
                yield from self._row(one)

    def _unwrapped(self, record: JsonRecord, path: str) -> Iterator[_RowOrFound]:
        """A file's only object may be a record, or hold the records."""
        value = record.value
        if not (held := self._holders(value)):
            yield from self._row(record)
            return
        if ignored := sum(isinstance(value[key], list | dict) for key in value.keys() - held):
            yield Skipped("lists and objects beside the records", ignored)
        for key in held:
            place = f"{path}{chats.first_label(key)}"
            if isinstance(value[key], dict):
                yield from self._unwrapped(JsonRecord(value[key], place), f"{place}.")
            elif _is_chat(value[key]):
                yield from self._row(JsonRecord(value[key], place))
            else:
                for number, one in enumerate(value[key], 1):
                    yield from self._row(JsonRecord(one, f"{place}, record {number}", 1))

    def _holders(self, value: object) -> list[str]:
        if not isinstance(value, dict) or _messages(value):
            return []
        if self._has_text(value) and not isinstance(value.get("memories"), list):
            return []
        nested = [key for key, one in value.items() if isinstance(one, list | dict)]
        if named := [key for key in nested if key.lower() in json_stream.WRAPPERS]:
            return named
        lists = [key for key in nested if isinstance(value[key], list) and not _is_detail(key)]
        return lists or (nested if len(nested) == len(value) else [])

    def _has_text(self, value: Fields) -> bool:
        """A description or a summary may be that of a wrapper."""
        if self._text_field:
            return self._text_field in map(fields.plain, value)
        named = (key for key, one in value.items() if isinstance(one, str))
        return any(role == "text" and rank < 3 for role, rank, _ in map(fields.role, named))

    def _row(self, record: JsonRecord) -> Iterator[_RowOrFound]:
        value, place, array = record
        if isinstance(value, str):
            yield row_items.FieldRow(place, {self._text_field or "text": value})
        elif _is_chat(value):
            yield from self._conversation({}, value, place)
        elif not isinstance(value, dict):
            yield Problem(place, "it is neither a string nor an object")
        elif not self._has_text(value) and (messages := _messages(value)):
            yield from self._conversation(value, messages, place)
        elif (speaker := _speaker(value)) is not None:
            if speaker and array != self._array:
                self._array, self._session = array, self._session_for([value])
            yield from self._message(value, place, {"session": self._session})
        else:
            details = chats.as_object(value.get("metadata")).items()
            yield row_items.FieldRow(
                place, {key: one for key, one in details if _is_detail(key)} | value
            )

    def _conversation(
        self, about: Fields, messages: list[Any], place: str
    ) -> Iterator[_RowOrFound]:
        roles = {fields.role(key)[0]: about[key] for key in sorted(about, key=fields.role)[::-1]}
        session = chats.first_label(roles.get("session"))
        shared: Fields = {
            role: roles[role] for role in ("title", "date", "tags", "scope") if role in roles
        }
        # An id such as 1 is not unique beyond its file.
        shared["session"] = session or self._session_for(messages, roles.get("id"))
        for number, message in enumerate(messages, 1):
            if isinstance(message, dict):
                yield from self._message(message, f"{place}, message {number}", shared)
            else:
                yield Problem(f"{place}, message {number}", "it is not a JSON object")

    def _session_for(self, messages: list[Any], own_id: object = None) -> str:
        """Named after how it opens, which stays as it grows and wherever its file is moved."""
        opening = chats.digest(own_id, *map(_words, islice(filter(_speaker, messages), 2)))
        self._openings[opening] += 1
        return f"{opening}-{self._openings[opening]}"

    def _message(self, message: Fields, place: str, shared: Fields) -> Iterator[_RowOrFound]:
        if (speaker := _speaker(message)) == "":
            yield Skipped("system and tool messages")
            return
        values = dict(message)
        if speaker and not self._text_field:
            said = _words(message)
            if not (text := without_memory_blocks(said).strip()):
                yield Skipped("injected memory blocks" if said else "messages without text")
                return
            if chats.storable(text) != text:
                yield chats.MENDED
            values = {
                key: one for key, one in message.items() if _is_detail(key) or key == "metadata"
            }
            values |= {"text": chats.storable(text), "speaker": speaker}
        own = {fields.role(key)[0] for key, one in values.items() if not fields.is_missing(one)}
        yield row_items.FieldRow(
            place, values | {k: one for k, one in shared.items() if k not in own}
        )


def _is_detail(key: str) -> bool:
    return fields.role(key)[0] not in ("", "text", "status", "kind")


def _speaker(message: object) -> str | None:
    """None if this is no chat message, and "" if it is neither the user's nor the assistant's."""
    if not isinstance(message, dict) or {"content", "parts", "value", "tool_calls"}.isdisjoint(
        message
    ):
        return None
    return _SPEAKERS.get(str(message.get("role", message.get("from"))).lower())


def _words(message: Fields) -> str:
    return chats.message_text(
        message.get("content") or message.get("parts") or message.get("value")
    )


def _is_chat(value: object) -> bool:
    return isinstance(value, list) and any(_speaker(one) is not None for one in value)


def _messages(value: Fields) -> list[Any] | None:
    return next((value[key] for key in _MESSAGE_LISTS if _is_chat(value.get(key))), None)
