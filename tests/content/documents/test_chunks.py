"""Cutting text into chunks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.content.documents.samples import HANDBOOK
from zenbrain_core.exchange.importing.readers.document_files import parsed
from zenbrain_core.text import chunks


def cut(text):
    return chunks.pieces(parsed("a.md", text).blocks, "line")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_chunks_follow_headings_and_paragraphs(ending):
    assert [(*one[:2], one.first, one.last) for one in cut(HANDBOOK.replace("\n", ending))] == [
        ("Welcome to the team.", (1,), 3, 3),
        ("Releases leave on Tuesdays.\nThe pipeline signs each one.", (1, 1), 7, 8),
        ("Run:\n\n```sh\n# not a heading\n\nmake stage\n```", (1, 1, 1), 12, 18),
        ("Everyone gets thirty days.", (1, 2), 22, 22),
    ]


def test_headings_in_their_other_forms():
    found = cut("One\n===\na\n\n### C# ##\nb\n## Empty\n\nTwo\n---\n#hashtag\n\n---\n")
    assert [(one.text, one.section, one.headings) for one in found] == [
        ("a", (1,), ("One",)),
        ("b", (1, 1), ("One", "C#")),
        ("Empty", (1, 2), ("One", "Empty")),
        ("#hashtag", (1, 3), ("One", "Two")),
    ]


def test_front_matter_gives_the_title():
    assert parsed("a.md", '---\ntitle: "On call"\n---\nText').title == "On call"


@pytest.mark.parametrize(
    "sentence", ["Dr. Lee moved the z. B. backups to rack 4. ", "我们每周二发布新的版本。"]
)
def test_a_long_paragraph_splits_at_sentences(sentence):
    found = cut(sentence * 300)
    assert len(found) > 2
    assert {one.text.replace(sentence.strip(), "").strip() for one in found} == {""}


def test_each_part_of_long_code_is_fenced_and_of_a_long_table_has_the_header():
    code = cut("```py\n" + "".join(f"    step({n})\n" for n in range(400)) + "```")
    table = cut("| a | b |\n|---|---|\n" + "".join(f"| row {n} | x |\n" for n in range(400)))
    assert min(len(code), len(table)) > 2
    assert all(one.text.startswith("```py\n    step(") for one in code)
    assert all(one.text.endswith(")\n```") for one in code)
    assert all(one.text.startswith("| a | b |\n|---|---|\n| row") for one in table)
    assert all(f"| row {one.last - 3} | x |" == one.text.split("\n")[-1] for one in table)


MARKUP = ["\n", "\n\n", "# ", "```", "|", "|-|", "===", "---", " ", ". ", ":", "。", "x" * 700]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*MARKUP, None]), max_size=60))
def test_chunks_are_bounded_lose_no_word_and_know_their_lines(parts):
    text = "".join(part or f" w{number}w " for number, part in enumerate(parts))
    found, lines = cut(text), text.split("\n")
    assert all(0 < len(one.text) <= chunks.LONGEST for one in found)
    for word in (f"w{number}w" for number, part in enumerate(parts) if part is None):
        assert any(
            word in " ".join(one.headings)
            or (word in one.text and word in "".join(lines[one.first - 1 : one.last]))
            for one in found
        )
