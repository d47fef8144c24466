"""The review log's reader and the prediction benchmark, on made-up reviews."""

import math
import random
from datetime import UTC, datetime, timedelta

import pytest

from benchmarks import prediction, review_log
from benchmarks.review_log import LogError, Review

START = datetime(2026, 1, 5, 9, tzinfo=UTC)
HEADER = "card_id,review_rating,review_time\n"


@pytest.fixture
def reviews():
    chance = random.Random(0)
    return sorted(
        Review(START + timedelta(days=day, minutes=card), str(card), chance.randint(1, 4))
        for card in range(6)
        for day in (0, 0.01, 2, 5, 11, 30)
    )


@pytest.mark.parametrize(
    "content",
    [
        (HEADER + "a,3,2026-01-05T09:00:00Z").encode("utf-8-sig"),
        (HEADER + "a,3,2026-01-05T10:00:00+01:00").replace(",", "\t").encode("utf-16"),
        b"My log\r\n\r\nReview time; Card ID; Review rating\r\n2026-01-05 09:00; a; 3.0\r\n;;\r\n",
        (HEADER + "a,3,1767603600000").encode(),
    ],
)
def test_common_forms_read_alike(tmp_path, content):
    (tmp_path / "log.csv").write_bytes(content)
    assert review_log.read(tmp_path / "log.csv") == [Review(START, "a", 3)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        (HEADER, "no reviews"),
        (HEADER + "a,5,2026-01-05T09:00Z", "line 2: review_rating is '5'"),
        (HEADER + "a,3,01/05/2026 09:00", "line 2: review_time"),
        (HEADER + "a,3", "2 cells"),
        (HEADER + "1.71168E+12,3,2026-01-05T09:00Z", "spreadsheet"),
        (HEADER + "a,3,2026-01-05T09:00Z\n" * 2, "two reviews"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, content, cause):
    (tmp_path / "log.csv").write_text(content)
    with pytest.raises(LogError, match=cause):
        review_log.read(tmp_path / "log.csv")


def test_log_loss():
    assert prediction.log_loss([0.8, 0.8], [True, False]) == pytest.approx(-math.log(0.16) / 2)


def test_first_and_same_day_reviews_are_not_scored(reviews):
    assert len(prediction.successes(prediction.steps_of(reviews))) == 6 * 4


def test_no_prediction_sees_a_later_grade(reviews):
    def predicted(last_grade):
        changed = reviews[:-6] + [review._replace(grade=last_grade) for review in reviews[-6:]]
        return list(prediction.predictions(prediction.steps_of(changed), 24, iterations=1))

    assert predicted(1) == predicted(4)


def test_the_report_runs_and_agrees_with_the_reference(reviews, capsys):
    prediction.report(reviews, iterations=1)
    assert float(capsys.readouterr().out.split()[-1]) < 1e-9
    with pytest.raises(LogError, match="too few"):
        prediction.report(reviews[:3], iterations=0)
