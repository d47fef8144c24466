"""Which field is what, and dates in every spelling."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from zenbrain_core import InvalidInputError
from zenbrain_core.exchange.importing import row_items
from zenbrain_core.exchange.importing.items import ImportItem, ImportOptions, Note, Problem, Skipped

ZONE = timezone(timedelta(hours=2))


def read(*rows, **options):
    numbered = [row_items.FieldRow(f"row {number}", row) for number, row in enumerate(rows, 1)]
    return list(row_items.read(lambda: numbered, ImportOptions("default", (), ZONE, **options)))


def only(sort, found):
    return [one for one in found if isinstance(one, sort)]


def dated(*values, **options):
    return read(*({"text": "A note", "date": value} for value in values), **options)


def days(found):
    return [item.at.date().isoformat() for item in only(ImportItem, found)]


@pytest.mark.parametrize(
    "value",
    [
        "2025-03-24",
        "2025/3/24",
        "2025.03.24",
        "20250324",
        "24.03.2025",
        "24.3.25",
        "24. 3. 2025",
        "24/03/2025",
        "3/24/25",
        "24-03-2025",
        "24 March 2025",
        "March 24th, 2025",
        "Mar. 24, 2025",
        "24-Mar-25",
        "24MAR2025",
        "2025-Mar-24",
        "Montag, den 24. März 2025",
        "Mo., 24. Mrz. 2025",
        "the 24th of March 2025",
        "45740",
        "2025年3月24日",
        "２０２５－０３－２４",
        "2025–03–24",
        " 2025-03-24 ",
    ],
)
def test_a_day_starts_in_the_users_zone(value):
    assert only(ImportItem, dated(value))[0].at == datetime(2025, 3, 24, tzinfo=ZONE)


@pytest.mark.parametrize(
    "value",
    [
        *[
            "2025-03-24T12:30:00Z",
            "2025-03-24 14:30",
            "2025-03-24 13:30:00+01",
            "2025-03-24 12:30:00 UTC",
            "2025-03-24t12:30:00.000z",
            "2025-03-24 07:30:00 -0500",
            "3/24/2025 2:30 PM",
            "20250324T123000Z",
            "3/24/25, 2:30:00\u202fp.m.",
            "24.03.2025 um 14.30 Uhr",
            "24.03.2025, 13:30 MEZ",
            "1742819400",
            "Mon, 24 Mar 2025 12:30:00 GMT",
            "Mon Mar 24 05:30:00 PDT 2025",
            "45740,6041667",
            "20250324143000",
            "Mon Mar 24 2025 18:00:00 GMT+0530 (India Standard Time)",
            "March 24, 2025 at 2:30pm",
            "March 24, 2025 12:30 AM -12:00",
            "2025-03-24T13:30:00+01:00[Europe/Berlin]",
        ],
        1742819400.0,
        1742819400000,
        1742819400000000,
    ],
)
def test_a_time(value):
    assert only(ImportItem, dated(value))[0].at == datetime(2025, 3, 24, 12, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "value",
    [
        *[
            "soon",
            "yesterday",
            "2025",
            "March 2025",
            "24 March",
            "31.02.2025",
            "2025-13-01",
            "25/25/2025",
            "14:30",
            "2025-03-24 25:00",
            "2025-03-24 14:30 XYZ",
            "24 spring 2025",
            "2025-03-24 13:00 PM",
        ],
        *(0, -1, True, float("inf"), 10**400, ["2025-03-24"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unreadable_date_is_a_problem_of_its_record(value):
    found = dated("2025-01-02", value)
    [problem] = only(Problem, found)
    assert (days(found), problem.place) == (["2025-01-02"], "row 2")
    assert "date" in problem.reason


def test_other_rows_settle_the_order_of_day_and_month():
    assert days(dated("03/04/2025", "25/04/2025")) == ["2025-04-03", "2025-04-25"]
    assert days(dated("03/04/2025 9:00", "04/25/2025")) == ["2025-03-04", "2025-04-25"]
    assert days(dated("04/04/2025")) == ["2025-04-04"]
    assert days(dated("03/04/2025", date_order="mdy")) == ["2025-03-04"]
    note, item = dated("03.04.2025")
    assert (item.at.month, "--date-order" in note.text) == (4, True)
    assert len(only(Problem, dated("25/04/2025", date_order="mdy"))) == 1


@pytest.mark.parametrize("others", [(), ("25/04/2025", "04/25/2025"), ("31/02/2025",)])
def test_an_open_order_is_refused(others):
    with pytest.raises(InvalidInputError, match=r"row 2: .*'03/04/2025'.*--date-order"):
        dated("2025-01-02", "03/04/2025", *others)


def test_every_field_in_german_and_the_ignored_ones():
    row = {"Notiz": " Tee ", "DATUM": "24.03.2025", "Uhrzeit": "14:30", "Schlagwörter": "a; b"}
    row |= {"Art": "Fakt", "Scope": "home", "Wichtigkeit": "0,8", "Angeheftet": "ja", "Ort": "Ulm"}
    at = datetime(2025, 3, 24, 14, 30, tzinfo=ZONE)
    assert read(row) == [
        Note("these fields were ignored: 'Ort'"),
        ImportItem(
            "Tee", "row 1", at, "fact", ("a", "b"), importance=0.8, pinned=True, scope="home"
        ),
    ]


@pytest.mark.parametrize(
    "tags", ["a b,c", "a b | c", '["a b", "c"]', "['a b', 'c']", "#a b #c", ["a b", "c", None]]
)
def test_tags(tags):
    assert read({"text": "x", "tags": tags})[0].tags == ("a b", "c")


def test_the_text_field():
    def texts(*rows, **options):
        return [item.text for item in only(ImportItem, read(*rows, **options))]

    assert texts({"text": "a", "comment": "b"}, {"memory": "c"}) == ["a", "c"]
    assert texts({"text": "", "comment": "b"}) == []
    assert texts({"code": "x1", "Lesson": "Test first"}) == ["Test first"]
    assert texts({"text": "a", "My Field": "b"}, text_field="my_field") == ["b"]
    assert texts({"content": [{"type": "text", "text": "a"}, {"type": "image"}]}) == ["a"]
    for row in ({"q": "Why so?", "a": "Just so."}, {"note": "a", "message": "b"}, {"n": 1, "m": 2}):
        with pytest.raises(InvalidInputError, match="--text-field one of"):
            read(row)
    with pytest.raises(InvalidInputError, match=r"no field 'body'.*'text'"):
        read({"text": "a"}, text_field="body")


def test_what_no_longer_holds_stays_out():
    rows = ({"text": "x", "status": status} for status in ("superseded", "Quarantined", "dormant"))
    assert read(*rows) == [
        Skipped("superseded memories"),
        Skipped("quarantined memories"),
        ImportItem("x", "row 3"),
    ]


def test_a_turn_said_twice_is_two_turns():
    first, second = read(*[{"role": "user", "content": "ok", "session_id": 7}] * 2)
    assert (first.speaker, first.session) == ("user", "7")
    assert first.key != second.key


def test_importance_on_another_scale():
    note, *items = read({"text": "a", "importance": 1}, {"text": "b", "importance": "4"})
    assert ("up to 5" in note.text, [item.importance for item in items]) == (True, [0.2, 0.8])
