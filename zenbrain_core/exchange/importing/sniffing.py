"""What a file is, by how it starts."""

import io
import re
from contextlib import suppress
from itertools import islice, pairwise

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import decoding, fields, json_stream
from zenbrain_core.exchange.importing.sources import Source

HEAD = 1 << 16  # bytes

_RECORDS = 30  # that are looked at
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a\x1c\x1d\x1f]")
_BINARY = (
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF89a",
    b"\x7fELF",
    b"%PDF-",
    b"PK\x03\x04",
    b"\xd0\xcf\x11",
)
_OTHER_ARCHIVES = re.compile(
    rb"(?s)7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5/\xfd|.{257}ustar"
)
_OWN_EXPORT = re.compile(r'\s*\{[^{}\[\]]{0,500}?"format"\s*:\s*"zenbrain"')
_JSON = re.compile(r'(?i)\s*(?:```(?:json[l5]?)?\s*)?(?:\{\s*"|\[(?:[\w\s,\[]*["{]|\s*\]\s*\Z))')
_SURELY_JSON = re.compile(r'\s*(?:\[[\s\[]*\{\s*"[^"\n]*"\s*:|\{\s*"[^"\n]*"\s*:|\[{8})')
_CLAUDE_CODE = ("leafUuid", "parentUuid", "isSnapshotUpdate")
_SUBTITLES = re.compile(r"\s*(?:WEBVTT\b|\d+\s*\n\d+:\d\d:\d\d[,.]\d+ +--> )")
HTML_PAGE = re.compile(r"(?i)\s*+(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b")
_MARKDOWN = re.compile(r"\A---\n|^#{1,6} \S", re.M)


def text_head(source: Source, start: bytes) -> str:
    """The start as text. A file that is none is refused, and so is ZenBrain's own export."""
    if start.startswith(b"SQLite format 3\0"):
        raise InvalidInputError("it is a database: if it is a store, open it with --db")
    if _OTHER_ARCHIVES.match(start) and _CONTROLS.search(start.decode("latin-1")):
        raise InvalidInputError("only ZIP and gzip archives are read: unpack it first")
    head = start.decode(_encoding(source, start), "replace").replace("\r\n", "\n")
    if start.startswith(_BINARY) or len(_CONTROLS.findall(head)) > 2 + len(head) / 50:
        raise InvalidInputError("it is a binary file, not text")
    if head.startswith("{\\rtf"):
        raise InvalidInputError("it is Rich Text, which is not read: save it as DOCX or plain text")
    if _OWN_EXPORT.match(head):
        raise InvalidInputError(
            "it is a ZenBrain export: use `zenbrain restore` for it. To add its texts to a store "
            "that has others, restore it into a new one, export that as CSV, and import the CSV"
        )
    return head


def json_format(source: Source, head: str, named: str | None) -> str | None:
    """Which kind of JSON it is, if any. Under another kind's name, it must be beyond doubt."""
    is_sure = named == "json" or (named in (None, "text") and _SURELY_JSON.match(head))
    if not is_sure and not _JSON.match(head):
        return None
    with source.open() as stream:
        encoding = _encoding(source, stream.read(4096))
    good = broken = 0
    # UTF-16 without its mark fails even so, and the reader says why.
    with io.TextIOWrapper(source.open(), encoding, "replace") as text, suppress(UnicodeError):
        for found in islice(json_stream.parse(text), _RECORDS):
            if not isinstance(found, json_stream.JsonRecord):
                broken += 1
            elif program := _program(found.value):
                return program
            else:
                good += 1
    tolerated = {None: good, "text": good - 1}.get(named, 0)
    return "json" if is_sure or broken <= tolerated or not broken else None


def by_signature(head: str) -> str | None:
    return "meeting" if _SUBTITLES.match(head) else "document" if HTML_PAGE.match(head) else None


def by_layout(head: str) -> str | None:
    """For a file whose name says nothing."""
    if has_table_header(head) or (
        len(roles := _roles(head.lstrip(), ",;\t")) > 1 and "text" in roles
    ):
        return "csv"
    return "markdown" if _MARKDOWN.search(head) else None


def has_table_header(head: str) -> bool:
    """Beyond doubt, perhaps under a title. A spreadsheet saves its tabbed text as .txt."""
    lines = [line for line in head.splitlines()[:20] if line.strip(" ,;\t")]
    for header, below in pairwise(lines[:4]):
        for delimiter in "\t;,":
            roles = _roles(header, delimiter)
            is_named = len(set(roles) - {""}) > 1 or (delimiter == "\t" and "text" in roles)
            if is_named and len(roles) > 1 and below.count(delimiter) >= len(roles) - 1:
                return True
    return False


def _roles(text: str, delimiters: str) -> list[str]:
    """Of the names in its first line, if all could be names."""
    names = [name.strip('" ') for name in re.split(f"[{delimiters}]", text.partition("\n")[0])]
    return [fields.role(name)[0] for name in names] if max(map(len, names)) < 30 else []


def _encoding(source: Source, start: bytes) -> str:
    return source.encoding or decoding.declared_encoding(start[:4096]) or "utf-8"


def _program(record: object) -> str | None:
    if not isinstance(record, dict):
        return None
    if isinstance(wrapped := record.get("conversations"), list):
        return next(filter(None, map(_program, wrapped[:_RECORDS])), None)
    nodes = record["mapping"].values() if isinstance(record.get("mapping"), dict) else ()
    if ("mapping" in record and "current_node" in record) or any(
        isinstance(node, dict) and "message" in node for node in nodes
    ):
        return "chatgpt"
    if not record.keys().isdisjoint(["chat_messages", "conversations_memory", "project_memories"]):
        return "claude"
    role = record.get("type", record.get("role"))
    is_said = role in ("user", "assistant") and type(record.get("message")) is dict
    is_said |= role == "attachment" and type(record.get("attachment")) is dict
    is_said |= role in ("session_meta", "response_item") or "projectHash" in record  # Codex, Gemini
    if is_said or ("type" in record and not record.keys().isdisjoint(_CLAUDE_CODE)):
        return "claude-code"
    is_entity = "name" in record and "observations" in record
    is_entity &= record.get("type") == "entity" or "entityType" in record
    is_graph = all(isinstance(record.get(part), list) for part in ("entities", "relations"))
    return "mcp-memory" if is_entity or is_graph or "relationType" in record else None
