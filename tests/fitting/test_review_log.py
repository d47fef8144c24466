"""Review logs as people save them."""

from datetime import UTC, datetime

import pandas as pd
import pytest

from zenbrain_core import InvalidInputError, Review
from zenbrain_core.fitting import review_log

AT = datetime(2026, 1, 25, 9, tzinfo=UTC)
HEADER = "card_id,review_rating,review_time\n"


@pytest.fixture
def read(tmp_path):
    def read(content, *options):
        (tmp_path / "log.csv").write_bytes(content.encode() if type(content) is str else content)
        return review_log.read(tmp_path / "log.csv", *options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        (HEADER + "a,3,2026-01-25T09:00:00Z").encode("utf-8-sig"),
        (HEADER + "a,3,2026-01-25T10:00:00+01:00").replace(",", "\t").encode("utf-16"),
        "My log\r\n\r\nReview time; Card ID; Review rating\r\n25.01.2026 09:00; a; 3,0\r\n;;\r\n",
        HEADER + "a,3,1769331600000",
        HEADER + "a,Good,1/25/2026 9:00 AM\n" * 2,
        ("front," + HEADER + "café,a,3,1769331600").encode("cp1252"),
    ],
)
def test_common_forms_read_alike(read, content):
    assert read(content) == [Review("a", AT, 3)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no CSV file with the columns"),
        (HEADER, "no reviews"),
        (HEADER + "a,5,2026-01-05T09:00Z", "line 2: review_rating is '5'"),
        (HEADER + "a,3,01/05/2026 09:00", "--date-order"),
        (HEADER + "a,3,soon", "line 2: the date 'soon'"),
        (HEADER + "a,3", "2 cells"),
        (HEADER + ",3,2026-01-05", "card_id is empty"),
        (HEADER + "1.71168E+12,3,2026-01-05T09:00Z", "spreadsheet"),
    ],
)
def test_a_bad_file_names_its_fault(read, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(content)


def test_an_open_order_of_dates_can_be_given(read):
    assert read(HEADER + "a,3,01/05/2026", "dmy")[0].review_time.month == 5


def test_reviews_of_one_day_keep_their_order_whichever_way_the_file_runs(read):
    rows = ["a,1,2026-01-05", "a,3,2026-01-05", "a,4,2026-01-09"]
    for listed in (rows, rows[::-1]):
        assert [one.review_rating for one in read(HEADER + "\n".join(listed))] == [1, 3, 4]


def test_rows_may_be_tuples_dicts_or_a_data_frame():
    row = {"review_rating": 3, "card_id": 7, "review_time": AT}
    in_milliseconds = pd.DataFrame([row | {"review_time": 1769331600000}])
    for rows in ([(7, AT, "good")], [row], pd.DataFrame([row]), in_milliseconds):
        assert review_log.read(rows) == [Review("7", AT, 3)]
    for rows in ([(7, AT)], [{"card_id": 7}], [(7, pd.NaT, 3)], [(7, AT, True)]):
        with pytest.raises(InvalidInputError, match="review 1"):
            review_log.read(rows)
