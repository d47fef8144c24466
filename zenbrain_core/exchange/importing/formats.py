"""The formats that can be imported, and which one a file is in."""

from importlib import import_module

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import sniffing
from zenbrain_core.exchange.importing.items import Reader
from zenbrain_core.exchange.importing.sources import Source

# format -> its module in `readers`
FORMATS = {
    "chatgpt": "chatgpt",
    "claude": "claude",
    "claude-code": "claude_code",
    "mcp-memory": "mcp_memory",
    "json": "json_records",
    "csv": "table_files",
    "markdown": "markdown",
    "rules": "rules",
    "text": "plain_text",
    "document": "document_files",
    "meeting": "meeting_files",
}
_BY_NAME = {"claude.md": "rules", "claude.local.md": "rules", "agents.md": "rules"}
_BY_SUFFIX = {
    **dict.fromkeys([".cursorrules", ".mdc"], "rules"),
    **dict.fromkeys([".md", ".markdown", ".mdx"], "markdown"),
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".pdf", ".docx"], "document"),
    **dict.fromkeys([".vtt", ".srt"], "meeting"),
    **dict.fromkeys([".txt", ".text"], "text"),
}


def checked(name: object) -> str:
    if not isinstance(name, str) or name.lower() not in FORMATS:
        raise InvalidInputError(f"unknown format {name!r:.60}: use one of {', '.join(FORMATS)}")
    return name.lower()


def reader(name: str) -> Reader:
    read: Reader = import_module(f"zenbrain_core.exchange.importing.readers.{FORMATS[name]}").read
    return read


def by_name(source: Source) -> str | None:
    return _BY_NAME.get(source.file_name.lower()) or _BY_SUFFIX.get(source.suffix)


def detect(source: Source, chosen: str | None = None) -> str:
    """By its name, and by what it holds where the name leaves that open or is wrong.

    Refuses what no reader should be given, even in a `chosen` format.
    """
    named = by_name(source)
    with source.open() as stream:
        start = stream.read(sniffing.HEAD)
    if start.startswith((b"%PDF-", b"PK\x03\x04")) and chosen in (None, "document"):
        return "document"
    if source.suffix in (".pdf", ".docx") and chosen in (None, "document"):
        return "document"  # its reader says what is wrong with it
    head = sniffing.text_head(source, start)
    return chosen or sniffing.json_format(source, head, named) or _of_text(head, named)


def _of_text(head: str, named: str | None) -> str:
    if named not in (None, "text"):
        return named
    if found := sniffing.by_signature(head) or (None if named else sniffing.by_layout(head)):
        return found
    if sniffing.has_table_header(head):
        return "csv"
    from zenbrain_core.text.meetings.transcript import looks_like_transcript

    return "meeting" if looks_like_transcript(head) else "text"
