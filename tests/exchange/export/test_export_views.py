"""In Markdown and CSV, stored text stays text."""

import csv
import html
import io
import re
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.exchange.export.test_export import VERSION_1, exported
from zenbrain_core import MemoryCoordinator

FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "\n=1", "＝1", "＋1", "－1"]
FORMULAS += ["＠A", "\u200b=1", "\u00a0=1", "﹦1"]


def table(brain, delimiter=","):
    text = exported(brain, "csv").decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


@pytest.mark.parametrize("text", [*FORMULAS, "a;=1+1;", "a\n=1+1", "a\t@A1", "a;- cmd|x!A0"])
def test_no_cell_is_a_formula_whatever_splits_the_row(brain, text):
    brain.store(text, tags=[text], scope=text, source=text)
    brain.add_turn(text, text, session=text)
    brain.add_task(text, owner=text)
    for delimiter in ",;\t":
        for cell in (cell for row in table(brain, delimiter) for cell in row):
            plain = unicodedata.normalize("NFKC", cell).lstrip(" \n\u200b")
            assert not plain.startswith(tuple("=+-@\t\r")), cell


def test_a_spreadsheet_reads_the_texts_whole(brain):
    texts = ['Đà Nẵng 🎉, "quoted"\n- a list; and more', "=1+1", "'tis"]
    brain.store_many(texts)
    assert exported(brain, "csv").startswith(b"\xef\xbb\xbfid,text,")
    assert [row[1] for row in table(brain)[1:]] == [texts[0], "'=1+1", "''tis"]


def test_the_views_show_what_became_of_each_memory(brain):
    brain.restore(VERSION_1)
    header, *lines = table(brain)
    berlin, lisbon, *others = (dict(zip(header, line, strict=True)) for line in lines)
    assert (berlin["status"], berlin["superseded_by"]) == ("superseded", lisbon["id"])
    assert [one["due_at"] for one in others if one["owner"]] == ["2026-02-01T00:00:00+00:00"]
    assert f"## Fact {lisbon['id']}\n\n> I live in Lisbon\n" in exported(brain, "md").decode()
    assert b"- created at: 2026-01-04T09:00:00+00:00\n" in exported(brain, "md")


pieces = [
    *"\n\n\n \t\\`*_[]()<>&#|~!-+=:.1a",
    "    ",
    "```",
    "<b>",
    "&amp;",
    "1. ",
    "---",
    "http://",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(pieces), max_size=12).map("".join))
@example("\n    code\n# head\n![x](y) <script>\n[a]: b\n\n1) x\na|b\n-|-\n~~x~~ snake_case _x_")
def test_markdown_renders_as_the_text_that_was_stored(text):
    with MemoryCoordinator(namespace=f"n{text}") as brain:
        brain.store(f"{text}\nend", tags=[f"{text}t"])
        page = MarkdownIt("gfm-like", {"linkify": False}).render(exported(brain, "md").decode())
    tags = [tag for tag in re.findall(r"<(\w+)", page) if tag not in ("p", "br", "li")]
    assert tags == ["h1", "h2", "blockquote", "ul"]
    quoted = re.sub("<[^>]*>", "", re.search("(?s)<blockquote>.*</blockquote>", page)[0])
    assert html.unescape(quoted).split() == [*text.split(), "end"]


@pytest.mark.parametrize("format", ["jsonl", "markdown", "csv"])
def test_no_format_carries_a_terminal_escape(brain, format):
    text = "a\x1b]0;x\x07\x9b2J\rb\u202e\x08"
    brain.store(text, tags=[text], scope=text)
    assert not re.search("[\x1b\x07\x9b\u202e\x08]|\r(?!\n)", exported(brain, format).decode())
