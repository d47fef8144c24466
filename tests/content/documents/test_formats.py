"""HTML, PDF and DOCX files."""

import io
import subprocess
import sys
import zipfile

import pytest

from tests.content.documents.samples import KEY_LINES, ORDER, pdf, word
from zenbrain_core import InvalidInputError
from zenbrain_core.exchange.importing import import_limits


@pytest.fixture
def read(brain, write):
    """Imports a file, and gives each chunk's citation, less the name, and its text."""

    def chunks(name, content):
        brain.import_file(write(name, content), format="document")
        found = [chunk.memory for chunk in brain.read_document(name)]
        return [(one.source.removeprefix(name).lstrip(" >,"), one.text) for one in found]

    return chunks


def test_a_page_reads_as_it_shows(read, brain):
    page = """<!DOCTYPE html><title>Caf&eacute; guide</title><style>p { color: red }</style>
<script>document.write("<p>no</p>")</script><H1>Menu</h1>
<p>Fish &amp; <b>chi</b>ps<br>for &#8364;5
<p hidden>Sold out<p>Open daily.
<h2>Drinks</h2><ul><li>Tea<li><p>Coffee</ul>
<table><tr><th>Size<th>Note<th>Price<tr><td>Small<td><td>2</table>
<pre>if x &lt; 1:
    pour()</pre>"""
    assert read("cafe.html", page) == [
        ("Menu, line 3", "Fish & chips\nfor €5"),
        ("Menu, line 4", "Open daily."),
        ("Menu > Drinks, line 5", "- Tea\n- Coffee"),
        ("Menu > Drinks, line 6", "| Size | Note | Price |\n| Small |  | 2 |"),
        ("Menu > Drinks, lines 7-8", "```\nif x < 1:\n    pour()\n```"),
    ]
    assert brain.documents()[0].title == "Café guide"


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ('<meta charset="windows-1251">', "cp1251", "Привет"),
        (
            '<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">',
            "cp932",
            "東京",
        ),
        ("<meta charset=iso-8859-1>", "cp1252", "5 € für"),
        ("<meta charset=iso-8859-1>", "utf-8", "5 € für"),
        ("<meta charset=utf-8>", "utf-16", "5 € für"),
        ("<meta charset=utf-16>", "utf-8", "plain"),
        ("<meta charset=rot13>", "cp1252", "für"),
    ],
)
def test_a_page_s_charset(read, declared, encoding, text):
    assert read("a.html", f"{declared}<p>{text}".encode(encoding)) == [("line 1", text)]


@pytest.mark.parametrize("opening", ["<p>", "<p><font><b>", "<li>", "<h2>T<p>", "<tr><td>"])
def test_unclosed_tags_are_not_nesting(read, opening):
    found = read("a.html", f"{opening}word " * 250)
    assert sum(text.count("word") for _, text in found) >= 250


def test_a_pdf_cites_pages_and_takes_large_type_for_headings(read):
    first = [("Pumps", 18), "The pump needs a new seal every year, and a full inspec-", "tion."]
    second = ["It hums.", ("Valves", 14), "Türen stay shut while the valves are being changed."]
    assert read("manual.pdf", pdf(first, second)) == [
        ("Pumps, page 1", "The pump needs a new seal every year, and a full inspection."),
        ("Pumps, page 2", "It hums."),
        ("Pumps > Valves, page 2", "Türen stay shut while the valves are being changed."),
    ]


def test_bookmarks_are_headings_and_an_empty_password_opens(read):
    data = pdf(
        ["Intro", "1 Care", "Oil it"],
        ["Call us"],
        bookmarks=[("Care", 0), ("Help", 1)],
        password="",
    )
    assert read("a.pdf", data) == [
        ("page 1", "Intro"),
        ("1 Care, page 1", "Oil it"),
        ("Help, page 2", "Call us"),
    ]


def test_page_numbers_and_running_titles_are_left_out(read):
    pages = [["Manual", f"Total {n * n}", str(n + 10)] for n in range(4)]
    found = [text for _, text in read("a.pdf", pdf(*pages))]
    assert found == ["Manual\nTotal 0", "Total 1", "Total 4", "Total 9"]


def test_a_page_without_text_is_reported(brain, write):
    report = brain.import_file(write("a.pdf", pdf(["Text."], [])))
    assert (report.added, [one.place for one in report.problems]) == (1, ["page 2"])


def test_a_docx_has_headings_lists_and_tables_in_order(read, brain):
    def finish(document):
        document.styles.add_style("Mine", 1).base_style = document.styles["Heading 2"]
        document.add_paragraph("Prices", "Mine")
        cells = [cell for row in document.add_table(2, 2).rows for cell in row.cells]
        for cell, text in zip(cells, ["Size", "Price", "Small", "2"], strict=True):
            cell.text = text
        document.add_paragraph("Shown.").add_run(ORDER).font.hidden = True

    data = word(
        ("Menu", "Heading 1"), ("Tea", "List Bullet"), ("Milk", "List Bullet"), change=finish
    )
    assert read("a.docx", data) == [
        ("Menu, paragraphs 2-3", "- Tea\n- Milk"),
        ("Menu > Prices, paragraph 5", "| Size | Price |\n| Small | 2 |"),
        ("Menu > Prices, paragraph 6", "Shown."),
    ]
    assert [one.text for one in brain.quarantined()] == [ORDER]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.pdf", lambda: pdf(KEY_LINES[:20], KEY_LINES[20:])),
        ("a.docx", lambda: word(*KEY_LINES)),
        ("a.html", lambda: "<p>".join(KEY_LINES)),
    ],
)
def test_a_key_is_redacted_across_pages_and_paragraphs(read, name, make):
    assert [text for _, text in read(name, make())] == ["[redacted private key]"]


def archive(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf([]), "scanned"),
        ("a.pdf", lambda: pdf(["Text"], password="secret"), "encrypted"),
        ("a.pdf", lambda: pdf(["Text"])[:300], "damaged"),
        ("a.pdf", lambda: b"", "damaged"),
        ("a.docx", lambda: word("Text")[:3000], "damaged"),
        ("a.docx", lambda: archive(a="text"), "not a DOCX"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.docx", lambda: archive(a=bytes(3 * import_limits.MEGABYTE)), "unpacks to 3 MB"),
        ("a.html", lambda: "<div>" * 100_000, "nested more than 200"),
        ("a.html", lambda: "\n" + "<a " * 30_000, "line 2 is never closed"),
        ("a.md", lambda: b"GIF89a\x01\x00\x01\x02\x03", "not text"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, brain, monkeypatch, name, make, cause):
    monkeypatch.setattr(import_limits, "UNPACKED_BYTES", 2 * import_limits.MEGABYTE)
    with pytest.raises(InvalidInputError, match=f"{name}: .*{cause}"):
        read(name, make())
    assert list(brain.memories()) == []


def test_without_the_extra_the_error_says_how_to_install_it(write):
    code = "import sys; sys.modules['pypdf'] = None; from zenbrain_core.cli import main; main()"
    command = [sys.executable, "-c", code, "document", "add", write("a.pdf", pdf(["Text"]))]
    assert (
        'pip install ".[documents]"'
        in subprocess.run(command, capture_output=True, text=True).stderr
    )


@pytest.mark.parametrize("mark", ["Report 2025 - page {}", "{} of 4", "- {} -", "Acme | {}"])
def test_a_page_mark_goes_and_a_numbered_heading_stays(read, mark):
    pages = [[f"Day {n}", f"We walked {n * n} miles", mark.format(n)] for n in range(1, 5)]
    found = [text for _, text in read("a.pdf", pdf(*pages))]
    assert found == ["\n".join(page[:2]) for page in pages]
