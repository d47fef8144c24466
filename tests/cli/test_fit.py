"""`zenbrain fit`."""

import csv
import tomllib
from pathlib import Path

import pytest

from tests.learners import USUAL, simulated
from zenbrain_core import InvalidInputError, MemoryCoordinator, Review, fit_fsrs
from zenbrain_core.workspace import saved_weights, settings

REVIEWS = simulated(cards=90)


def log_of(reviews):
    with open("log.csv", "w", newline="") as file:
        csv.writer(file).writerows([Review._fields, *reviews])
    return "log.csv"


def test_a_log_is_fitted_and_saved_for_the_project(ask, project):
    result = ask("fit", log_of(REVIEWS), "--save")
    assert result["later_after"]["log_loss"] < result["later_before"]["log_loss"]
    config = settings.read(str(project / ".zenbrain" / "brain.db")).keywords["config"]
    assert config.fsrs_parameters.weights == tuple(result["parameters"]) != USUAL


def test_a_stores_own_reviews_give_settings_to_paste(zenbrain):
    with MemoryCoordinator("cards.db") as brain:
        for card, at, grade in REVIEWS:
            brain.store("A card", scope=card, at=at, grade=grade)
    printed = zenbrain("fit", "--db", "cards.db").out
    pasted = tomllib.loads(printed[printed.index("[fsrs") :])["fsrs_parameters"]["weights"]
    assert tuple(pasted) == fit_fsrs(REVIEWS).parameters.weights


def test_too_few_reviews_save_nothing(ask, home):
    result = ask("fit", log_of(REVIEWS[:50]), "--save")
    assert (result["fitted"], tuple(result["parameters"])) == (False, USUAL)
    assert list(home.iterdir()) == []


def test_a_missing_log_is_named(zenbrain):
    result = zenbrain("fit", "none.csv")
    assert (result.code, "none.csv" in result.err) == (2, True)


def test_a_past_review_is_graded_by_number(ask):
    memory = ask("remember", "Canberra is a capital", "--at", "2024-01-01")
    due_at = ask("review", memory["id"], "1", "--at", "2024-01-05T09:00Z")["due_at"]
    assert due_at.startswith("2024-01-06")


@pytest.mark.parametrize(
    "text",
    [
        "replay = false # mine",
        "[fsrs_parameters] # mine\r\ndesired_retention = 0.8\r\n[ranking]\r\ngraph = 0.5",
        "# mine\n[fsrs_parameters]\nweights = [\n 1,\n 2]\n",
    ],
)
def test_saving_keeps_the_rest_of_the_settings(text):
    Path("settings.toml").write_bytes(text.encode("utf-8-sig"))
    saved_weights.save("settings.toml", [0.5])
    before, after = tomllib.loads(text), Path("settings.toml").read_text()
    table = before.get("fsrs_parameters", {}) | {"weights": [0.5]}
    assert tomllib.loads(after) == before | {"fsrs_parameters": table}
    assert "# mine" in after


def test_settings_that_cannot_be_edited_are_left_alone():
    Path("settings.toml").write_text(text := "fsrs_parameters = { desired_retention = 0.8 }")
    with pytest.raises(InvalidInputError, match=r"weights = \[0.5\]"):
        saved_weights.save("settings.toml", [0.5])
    assert Path("settings.toml").read_text() == text
