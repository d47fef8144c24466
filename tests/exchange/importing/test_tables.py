"""Tables as spreadsheets and people save them."""

import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zenbrain_core import InvalidInputError
from zenbrain_core.exchange.importing import delimited

HEADER = ["text", "date", "tags"]
ROWS = [
    ["Zoë's café opens at 9, mostly; ask “Jo”", "2025-03-24", "food"],
    ['The sign says "closed"\non Mondays', "2025-03-25", "a,b"],
    ["Staging runs PostgreSQL 16", "2025-03-26", ""],
]
EXPECTED = [
    (text, datetime.fromisoformat(day).replace(tzinfo=UTC), tuple(filter(None, tags.split(","))))
    for text, day, tags in ROWS
]


def table(rows=(HEADER, *ROWS), **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return out.getvalue()


def texts(brain):
    return [memory.text for memory in brain.memories()]


SAVED = {
    "clean": table(),
    **{f"delimiter {one!r}": table(delimiter=one) for one in ";\t|"},
    **{
        one: table().encode(one) for one in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    },
    "crlf": table().replace("\n", "\r\n"),
    "cr": table().replace("\n", "\r"),
    "sep": "sep=;\n" + table(delimiter=";"),
    "from a chat": f"```csv\n{table()}```\n",
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "other case": table([[" TEXT", "Created At ", "Tags"], *ROWS]),
    "title": "Notes\nExported: 1 May, 2025\n\n" + table(delimiter=";"),
    "padded title": table([["Notes", "", ""], ["Date", "2025-05-01", ""], HEADER, *ROWS]),
    "empty rows": table([[], HEADER, ["", "", ""], ROWS[0], [" "], *ROWS[1:], []]),
    "empty columns": table([["", *row, ""] for row in [HEADER, *ROWS]]),
    "short row": table([HEADER, *ROWS[:2], ROWS[2][:2]]),
    "header twice": table([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same(brain, write, form):
    report = brain.import_file(write("notes.csv", SAVED[form]))
    assert [(one.text, one.created_at, one.tags) for one in brain.memories()] == EXPECTED
    assert (report.added, report.skipped) == (3, 0)
    assert brain.import_file(write("clean.csv", table())).known == 3


def test_without_a_header_the_first_row_is_kept(brain, write):
    report = brain.import_file(write("notes.csv", table([[*row, "fact"] for row in ROWS])))
    assert [(one.text, one.created_at) for one in brain.memories()] == [e[:2] for e in EXPECTED]
    assert "no header" in report.notes[0]


@pytest.mark.parametrize("head", ["", "text\n", "My notes\n\nMemory\n"])
def test_one_column_keeps_its_commas(brain, write, head):
    brain.import_file(write("notes.csv", head + 'Tea, not coffee\nRent is 1,200\n"Cats, too"\n'))
    assert texts(brain) == ["Tea, not coffee", "Rent is 1,200", "Cats, too"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Tea is good,fact,2025-03-04\nnote,fact,2025-03-05\n", ["Tea is good", "note"]),
        ("Notes\nLikes tea\nMemory\nHas a dog\n", ["Likes tea", "Memory", "Has a dog"]),
        ("text\nTea,milk\nA b,c d\n", ["Tea,milk", "A b,c d"]),
        ("| text | date |\n|---|--:|\n| Tea is hot | 2025-01-01 |\n", ["Tea is hot"]),
    ],
)
def test_a_row_is_not_taken_for_the_header(brain, write, content, expected):
    assert brain.import_file(write("notes.csv", content)).problems == ()
    assert texts(brain) == expected


def test_unknown_columns_need_the_option(brain, write):
    path = write("cards.csv", "Front;Back\nWhat does staging run?;It runs PostgreSQL 16 now\n")
    with pytest.raises(InvalidInputError, match="--text-field one of 'Front', 'Back'"):
        brain.import_file(path)
    brain.import_file(path, text_field="back")
    assert texts(brain) == ["It runs PostgreSQL 16 now"]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (b'"Never closed,2025-01-02', "never closed"),
        (b"One, two,2025-01-02", "3 cells"),
        (b"Undated,someday", "'someday'"),
        (b",2025-01-02", "no text"),
        (b"Caf\xe9,2025-01-02", "0xe9"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_goes_in(brain, write, row, reason):
    content = 'text,date\n"Zoë\nsings",\n'.encode() + row + b'\n"Last, good",2025-01-03\n'
    [problem] = brain.import_file(write("notes.csv", content)).problems
    assert (problem.place, texts(brain)) == ("line 4", ["Zoë\nsings", "Last, good"])
    assert reason in problem.reason


def test_loose_quotes(brain, write):
    brain.import_file(write("a.tsv", 'text\tid\n"Hi" she said\t1\n5" disk\t2\n"A \\"b\\" c"\t3\n'))
    assert texts(brain) == ['"Hi" she said', '5" disk', 'A "b" c']


def test_an_ambiguous_date_imports_nothing(brain, write):
    path = write("notes.csv", "text,date\nFirst,2025-01-02\nSecond,03/04/2025\n")
    with pytest.raises(InvalidInputError, match=r"line 3.*03/04/2025.*--date-order"):
        brain.import_file(path)
    assert texts(brain) == []
    brain.import_file(path, date_order="dmy")
    assert [memory.created_at.month for memory in brain.memories()] == [1, 4]


def test_a_large_cell_and_guarded_formulas(brain, write):
    limit, large = csv.field_size_limit(), "a," + "x" * 140_000
    brain.import_file(write("a.csv", table([["text"], [large], ["'=1+1"], ["'-v"], ["'Tis so"]])))
    assert (texts(brain), csv.field_size_limit()) == ([large, "=1+1", "-v", "'Tis so"], limit)


@pytest.mark.parametrize("content", ["", "\n\n", "text,date\n", ",,\n"])
def test_an_empty_table(brain, write, content):
    report = brain.import_file(write("notes.csv", content))
    assert (report.added, report.skipped) == (0, 0)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.text('a,;"\n \\'), min_size=1, max_size=4)), st.sampled_from(",;\t"))
def test_it_reads_what_the_csv_module_writes(rows, delimiter):
    read = [row.cells for row in delimited.rows(table(rows, delimiter=delimiter), delimiter)]
    stripped = ([cell.strip() for cell in row] for row in rows)
    assert read == [row for row in stripped if any(row)]


@pytest.mark.parametrize("delimiter", "\t;,")
@pytest.mark.parametrize("title", ["", "My notes\n\n"])
def test_a_table_saved_as_txt_is_a_table(brain, write, delimiter, title):
    brain.import_file(write("Book1.txt", (title + table(delimiter=delimiter)).encode("utf-16")))
    assert [(one.text, one.created_at, one.tags) for one in brain.memories()] == EXPECTED


def test_a_line_of_prose_is_no_header(brain, write):
    report = brain.import_file(write("a.txt", "Notes, ideas\nBuy milk, eggs and tea\n"))
    assert report.formats == {"text": 1}


def test_a_column_of_dates_is_not_taken_for_the_text(brain, write):
    brain.import_file(
        write("a.csv", 'Errand,Due\nCall the plumber about the sink,"March 4, 2025 2:30 PM"\n')
    )
    assert [one.text for one in brain.memories()] == ["Call the plumber about the sink"]


def test_a_zone_may_stand_in_brackets_with_its_offset(brain, write):
    brain.import_file(write("a.csv", 'Note,Created\nBo rows,"March 4, 2025 2:30 PM (GMT+1)"\n'))
    assert next(brain.memories()).created_at == datetime(2025, 3, 4, 13, 30, tzinfo=UTC)
