"""`zenbrain document`."""

from pathlib import Path

import pytest

from tests.content.documents.samples import HANDBOOK, ORDER


def test_a_document_is_added_read_and_removed(zenbrain, ask, write):
    path = write("handbook.md", HANDBOOK)
    assert zenbrain("document", "add", path, "--tag", "ops").out == "Added 4 chunks; 0 unchanged\n"
    assert "[markdown, 4 chunks] handbook.md: Handbook" in zenbrain("document").out
    assert "\n  1.2 Holidays [line 22, 1 chunk]\n" in zenbrain("document", "outline", path).out
    assert zenbrain("document", "read", "handbook.md").out == HANDBOOK
    [chunk] = ask("document", "read", "handbook.md", "1.2")
    [hit] = ask("recall", "holidays", "--tag", "ops")
    assert (chunk["id"], chunk["place"]) == (hit["id"], "line 22")
    assert hit["source"] == "handbook.md > Handbook > Holidays, line 22"
    assert f"#ops, {hit['source']}] Everyone" in zenbrain("recall", "holidays").out
    assert ask("document", "remove", "handbook.md") == {"forgotten": 4}
    assert ask("document") == []


def test_adding_a_folder_again_says_what_went(zenbrain, write):
    path = write("a.md", "Text")
    zenbrain("document", "add", path.parent)
    path.unlink()
    assert "Removed 1 document whose" in zenbrain("document", "add", path.parent).out


def test_a_project_reads_the_global_store_s_documents_too(zenbrain, ask):
    added = zenbrain("document", "add", "-", "--name", "n", stdin=f"# A\x1b[2J\nb\x1b\n\n{ORDER}")
    assert "1 chunk is quarantined" in added.err
    Path(".zenbrain").mkdir()
    assert [one["store"] for one in ask("document")] == ["global"]
    assert zenbrain("document", "read", "n").out == "# A\\u001b[2J\n\nb\\u001b\n"
    assert "\x1b" not in zenbrain("document", "outline", "n").out + zenbrain("document").out
    assert "no readable part" in zenbrain("document", "read", "n", "7").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add"], "takes one file"),
        (["add", "-"], "--name"),
        (["add", "missing.md"], "missing.md"),
        (["list", "--tag", "x"], "--tag goes with"),
        (["remove", "nothing"], "no document"),
    ],
)
def test_a_mistake_is_named(zenbrain, arguments, cause):
    result = zenbrain("document", *arguments)
    assert result.code != 0
    assert cause in result.err
