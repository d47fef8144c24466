"""Claude's `conversations.json`, and the `memories.json` that comes with it."""

import re
from collections.abc import Iterator
from functools import partial

from zenbrain_core.exchange.importing import chats
from zenbrain_core.exchange.importing.chats import Fields, as_object
from zenbrain_core.exchange.importing.items import (
    Found,
    ImportItem,
    ImportOptions,
    Problem,
    Skipped,
)
from zenbrain_core.exchange.importing.sources import Source

_MEMORY_KEYS = ("conversations_memory", "project_memories")
_SPEAKERS = {"human": "user", "user": "user", "assistant": "assistant"}
_HEADING = re.compile(r"\A(?:#{1,6} +(.+)|\*{1,2}([^*\n]+)\*{1,2})(?:\n|\Z)")


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    return chats.each_record(source, partial(_record, options))


def _record(options: ImportOptions, record: Fields, place: str) -> Iterator[Found]:
    if isinstance(record.get("chat_messages"), list):
        return _conversation(options, record, place)
    if any(key in record for key in _MEMORY_KEYS):
        return _memories(record, place)
    raise chats.UnfitError("it has no list of `chat_messages`, as a Claude conversation does")


def _conversation(options: ImportOptions, record: Fields, place: str) -> Iterator[Found]:
    messages = record["chat_messages"]
    start = (record.get("name"), record.get("created_at"), messages[:1])
    session = chats.first_label(record.get("uuid")) or chats.digest(*start)
    tags, timeline = chats.title_tags(record.get("name")), chats.Timeline(options.zone)
    own_times = (as_object(message).get("created_at") for message in messages)
    timeline.move(record.get("created_at"), *own_times, record.get("updated_at"))
    for number, message in enumerate(messages, 1):
        where, sender = f"{place}, message {number}", as_object(message).get("sender")
        if not isinstance(sender, str):
            yield Problem(where, "it has no sender")
        elif (speaker := _SPEAKERS.get(sender.lower())) is None:
            yield Skipped("system and hidden messages")
        else:
            at = timeline.move(message.get("created_at"))
            identity = f"claude {session} {chats.first_label(message.get('uuid'), number)}"
            text = chats.message_text(message.get("content")) or _plain_text(message)
            yield from chats.clean_turn(
                ImportItem(text, where, at, None, tags, speaker, session, identity)
            )
            if isinstance(attached := message.get("attachments"), list) and attached:
                yield Skipped("attachments", len(attached))
    yield from timeline.notes()


def _plain_text(message: Fields) -> str:
    """`text` repeats the thinking, and has a placeholder for each tool block."""
    text, blocks = chats.message_text(message.get("text")), message.get("content")
    for block in blocks if isinstance(blocks, list) else []:
        text = text.replace(chats.message_text(as_object(block).get("thinking")), "", 1)
    return text.replace("```\nThis block is not supported on your current device yet.\n```", "")


def _memories(record: Fields, place: str) -> Iterator[Found]:
    """Each paragraph of what Claude has noted, with its heading as a tag."""
    for text in (record.get(_MEMORY_KEYS[0]), *as_object(record.get(_MEMORY_KEYS[1])).values()):
        tags: tuple[str, ...] = ()
        for paragraph in map(str.strip, chats.message_text(text).split("\n\n")):
            if heading := _HEADING.match(paragraph):
                tags = chats.title_tags(heading[1] or heading[2])
                paragraph = paragraph[heading.end() :].strip()
            if paragraph:
                yield ImportItem(paragraph, place, kind="fact", tags=tags)
