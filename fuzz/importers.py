"""Fuzzes `import_file`: the only outcomes are a report or a `ZenBrainError`.

    pip install atheris
    python -m fuzz.importers chatgpt zip -- -max_total_time=120

With no targets named, it runs them all. What follows `--` goes to libFuzzer, which saves an input
that fails as crash-*; give that file after `--`, with the same targets, to run it again.
"""

import gzip
import io
import json
import sys
import tempfile
import zipfile
from pathlib import Path

import atheris

from zenbrain_core import MemoryCoordinator, ZenBrainError

# The engine is loaded first, so that only the parsers guide the search.
with MemoryCoordinator() as _first:
    _first.store("We shipped on 1 May")

with atheris.instrument_imports(include=["zenbrain_core"]):
    from zenbrain_core.exchange.importing import dispatch, formats  # noqa: F401 (to be instrumented)

    for _format in formats.FORMATS:
        try:
            formats.reader(_format)
        except ImportError as error:
            print(f"{_format} can't be fuzzed: {error}", file=sys.stderr)


def _zipped(files: dict[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _lines(*records: object) -> bytes:
    return "\n".join(map(json.dumps, records)).encode()


_TIME = "2025-03-01T10:00:00Z"
_SAID = {"author": {"role": "user"}, "create_time": 1.7e9, "content": {"parts": ["We ship"]}}
_NODES = {"r": {"parent": None, "message": None}, "a": {"parent": "r", "message": _SAID}}
_CHATGPT = _lines([{"id": "c", "title": "Plan", "mapping": _NODES, "current_node": "a"}])
_HUMAN = {"sender": "human", "text": "Hi", "content": [{"type": "text", "text": "Hi"}]}
_MESSAGES = [{"role": "user", "content": "<memory>a</memory> b"}, {"role": "tool", "content": ""}]
_PARAGRAPH = (
    b'<w:document xmlns:w="w"><w:body><w:p><w:r><w:t>Hi</w:t></w:r></w:p></w:body></w:document>'
)

# A format, or one of the targets "detect", "zip" and "zipped" -> a file's name and its content
SEEDS: dict[str, list[tuple[str, bytes]]] = {
    "chatgpt": [("conversations.json", _CHATGPT)],
    "claude": [
        ("c.json", _lines([{"uuid": "c", "created_at": _TIME, "chat_messages": [_HUMAN]}])),
        ("memories.json", _lines([{"conversations_memory": "**Work**\n\nA nurse."}])),
    ],
    "claude-code": [
        (
            "s.jsonl",
            _lines(
                {"type": "summary", "summary": "Plan", "leafUuid": "u"},
                {"type": "user", "uuid": "u", "timestamp": _TIME, "message": {"content": "Hi"}},
            ),
        )
    ],
    "mcp-memory": [
        (
            "memory.jsonl",
            _lines(
                {"type": "entity", "name": "Ann", "entityType": "x", "observations": ["Rows"]},
                {"type": "relation", "from": "Ann", "to": "Acme", "relationType": "works_at"},
            ),
        ),
        ("graph.json", _lines({"entities": [{"name": "Ann"}], "relations": [{}]})),
    ],
    "json": [
        ("a.json", _lines(["One", {"text": "Two", "date": _TIME, "tags": ["t"], "kind": "core"}])),
        ("a.json", b'{"v": 1, "memories": [\n {"memory": "One", "importance": 3},\n {"x": ]}'),
        ("a.jsonl", _lines({"id": 1, "title": "T", "messages": _MESSAGES}, _MESSAGES)),
    ],
    "csv": [("a.csv", b'Notes\n\ntext;date;tags\n"One; two";13/04/2025;a,b\nThree;1 May 2025;\n')],
    "markdown": [("a.md", b"---\ntags: [a]\n---\n# Title\n\n- One\n  - Two\n\n```\ncode\n```\n")],
    "rules": [("a.mdc", b"---\nglobs: *.{ts,tsx}\nalwaysApply: true\n---\n# Style\n- Use tabs\n")],
    "text": [("a.txt", b"One line\nand another.\n\n[2025-03-01] - A memory\n")],
    "document": [
        ("a.html", b"<html><title>T</title><h1>A</h1><p>One &amp; two<table><tr><td>3</table>"),
        ("a.md", b"# Title\n\nOne.\n\n## Part\n\nTwo.\n"),
        ("a.docx", _zipped({"word/document.xml": _PARAGRAPH})),
        ("a.pdf", b"%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF"),
    ],
    "meeting": [
        ("a.vtt", b"WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ann>I will send it by Friday.</v>\n"),
        ("a.srt", b"1\n00:00:01,000 --> 00:00:04,000\nAnn: We decided to ship.\n"),
        ("a.txt", b"Ann: We decided to ship.\nBo: I will test it.\nAnn: Good.\n"),
    ],
    "zip": [
        ("a.zip", _zipped({"conversations.json": _CHATGPT, "user.json": b"{}"})),
        ("a.zip", _zipped({"b.zip": _zipped({"a.json": b'["One"]'})}, zipfile.ZIP_DEFLATED)),
        ("a.json.gz", gzip.compress(_CHATGPT)),
    ],
}
SEEDS["detect"] = [("input", data) for seeds in SEEDS.values() for _, data in seeds]
SEEDS["zipped"] = [("conversations.json", _CHATGPT)]  # packed after mutation, so its CRC is right


def main() -> None:
    split = [*sys.argv, "--"].index("--")
    targets = sys.argv[1:split] or [*formats.FORMATS, "detect", "zip", "zipped"]
    cases = [(target, *seed) for target in targets for seed in SEEDS[target]]

    def import_one(data: bytes) -> None:
        """The first byte chooses the target and the file's name."""
        target, name, _ = cases[data[0] % len(cases) if data else 0]
        content = _zipped({name: data[1:]}) if target == "zipped" else data[1:]
        chosen = target if target in formats.FORMATS else None
        try:
            report = brain.import_file(io.BytesIO(content), name=name, format=chosen, dry_run=True)
        except ZenBrainError:
            return
        assert report.failed >= len(report.problems)

    with MemoryCoordinator() as brain, tempfile.TemporaryDirectory() as corpus:
        for number, (_, _, data) in enumerate(cases):
            Path(corpus, str(number)).write_bytes(bytes([number]) + data)
        flags = sys.argv[split + 1 :]
        has_files = any(not flag.startswith("-") for flag in flags)
        atheris.Setup([sys.argv[0], "-timeout=10", *flags, *[corpus] * (not has_files)], import_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
