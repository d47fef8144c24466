"""What was said in a transcript of Claude Code, Codex, Gemini CLI or Cursor."""

from collections.abc import Iterator

from zenbrain_core.exchange.importing import chats
from zenbrain_core.exchange.importing.items import Found, ImportItem, ImportOptions, Skipped
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.text.transcripts import read_turn

_TITLES = ("customTitle", "aiTitle", "summary")


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    timeline = chats.Timeline(options.zone)
    tags: tuple[str, ...] = ()

    def read_record(record: chats.Fields, place: str) -> Iterator[Found]:
        nonlocal tags
        if record.keys().isdisjoint(["type", "role", "projectHash", "$set"]):
            raise chats.UnfitError("it has no `type`, as a Claude Code record does")
        if (turn := read_turn(record)) is None:
            tags = chats.title_tags(chats.first_label(*map(record.get, _TITLES))) or tags
            yield Skipped("tool calls, their results and other records")
            return
        # A resumed session repeats earlier records under its own id, so the key leaves that out.
        key = turn.uuid and f"claude-code {turn.uuid}"
        session, at = chats.first_label(turn.session, source.file_name), record.get("timestamp")
        item = ImportItem(
            turn.text, place, timeline.move(at), None, tags, turn.speaker, session, key
        )
        yield from chats.clean_turn(item)

    yield from chats.each_record(source, read_record)
    yield from timeline.notes()
