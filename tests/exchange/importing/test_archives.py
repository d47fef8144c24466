"""Exports as they are downloaded and unpacked, and archives that can't be trusted."""

import gzip
import json
import struct
import zipfile

import pytest

from tests.exchange.chat_samples import chatgpt, claude, take, texts, zipped
from zenbrain_core import InvalidInputError
from zenbrain_core.exchange.importing import import_limits

ONE, TWO = [chatgpt("c", "One")], [chatgpt("d", "Two")]
COMPANIONS = {
    "chat.html": "<html><p>One</p></html>",
    "user.json": {"email": "a@example.com"},
    "message_feedback.json": [{"content": "A fine answer"}],
    "something_new.json": [{"text": "Not a memory"}],
    "file-Ab12Cd34-notes.txt": "An upload",
}
SPLIT = {"conversations-000.json": ONE, "conversations-001.json": TWO, **COMPANIONS}
PARTS = {
    "manifest-1.json": json.dumps({"files": [{"name": "a-000.zip"}, {"name": "b-000.zip"}]}),
    "a-000.zip": zipped({"conversations.json": [claude("c", "One", "Two")]}),
    "b-000.zip": zipped({"users.json": [{"full_name": "A B"}], "projects/p.json": {"text": "No"}}),
}


@pytest.mark.parametrize(
    "files",
    [
        {"conversations.json": ONE + TWO, **COMPANIONS},
        SPLIT,
        {f"export/{name}": content for name, content in SPLIT.items()} | {"__MACOSX/a.json": "x"},
        {"export.zip": zipped(SPLIT)},
        PARTS,
    ],
)
@pytest.mark.parametrize("packed", [True, False])
def test_an_export_gives_its_conversations_and_nothing_else(brain, write, tmp_path, files, packed):
    for name, content in files.items():
        write(name, content if isinstance(content, str | bytes) else json.dumps(content))
    report = take(brain, zipped(files)) if packed else brain.import_file(tmp_path / "files")
    assert texts(brain) == ["One", "Two"]
    assert (report.failed, set(report.left_out)) == (0, {"other files of the export"})


def test_an_export_of_archives_has_no_other_content(brain):
    files = {"Activity/Conversations__1.zip": zipped(SPLIT), "Billing/a.csv": "text\nAn invoice"}
    take(brain, zipped(files), format="chatgpt")
    assert texts(brain) == ["One", "Two"]


def test_conversations_among_other_files_hide_none_of_them(brain):
    take(brain, zipped({"conversations.json": ONE, "facts.json": ["Two"]}))
    assert texts(brain) == ["One", "Two"]


def test_a_manifest_leads_to_its_archives(brain, write):
    manifest = write("manifest-1.json", PARTS["manifest-1.json"])
    with pytest.raises(InvalidInputError, match="download them"):
        brain.import_file(manifest)
    write("a-000.zip", PARTS["a-000.zip"])
    assert [problem.file for problem in brain.import_file(manifest).problems] == ["b-000.zip"]
    assert texts(brain) == ["One", "Two"]


def test_any_archive_is_read_like_a_folder_and_never_unpacked(brain, write, tmp_path):
    files = {"../../a.json": ["One"], "b.json": "oops", "c.png": "", "d\\e.json": ["Two"]}
    report = brain.import_file(write("notes.zip", zipped(files)))
    assert texts(brain) == ["One", "Two"]
    assert [problem.file for problem in report.problems] == ["notes.zip/b.json"]
    assert list(tmp_path.rglob("*.json")) == []


def test_gzip(brain):
    assert take(brain, gzip.compress(json.dumps(ONE).encode()), "conversations.json.gz").added == 1


def patched(offset, layout, value):
    """With a field of its file's entry in the directory changed."""
    data = bytearray(zipped({"conversations.json": ONE}))
    struct.pack_into(layout, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(SPLIT)[:-40], "damaged"),
        (patched(16, "<I", 1), "damaged"),
        (patched(24, "<I", 10), "damaged"),  # it claims to be smaller than it is
        (patched(24, "<I", 2**31), "unpacks to more than 100 MB"),
        (patched(8, "<H", 1), "encrypted"),
        (gzip.compress(b"[]" * 99)[:-9], "damaged"),
        (zipped({"a.json": ONE}, zipfile.ZIP_BZIP2), "Deflate"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped(SPLIT)})})}), "nested"),
        (zipped({"a.png": ""}), "no file that can be imported"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "save it as CSV"),
        (b"", "not the archive"),
        (b"<html>Sign in</html>", "not the archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_read_is_a_clear_error(brain, data, cause):
    with pytest.raises(InvalidInputError, match=rf"export\.zip: .*{cause}"):
        take(brain, data, "export.zip")
    assert texts(brain) == []


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b" " * 30_000),
        zipped({f"{n}.zip": zipped({"a.json": " " * 9_000}) for n in range(3)}),
    ],
    ids=["gzip", "nested"],
)
def test_the_limit_is_on_all_that_is_unpacked(brain, monkeypatch, data):
    monkeypatch.setattr(import_limits, "UNPACKED_BYTES", 20_000)
    with pytest.raises(InvalidInputError, match="unpacks to more"):
        take(brain, data)
