"""The playground's logic, without a browser."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zenbrain_core import Change
from zenbrain_playground import markup, views, wording
from zenbrain_playground.app import Playground
from zenbrain_playground.session import Session


@pytest.fixture
def session():
    session = Session()
    yield session
    session.close()


def test_the_example_has_something_for_every_button(session):
    view = views.read(session)
    memories = [row.state.memory for row in view.rows.values()]
    assert {memory.layer for memory in memories} == {"semantic", "episodic"}
    assert len({memory.emotion.label for memory in memories}) > 1
    assert {"reviewed", "replayed"} <= {mark.kind for mark in view.selected.curve.marks}
    assert "fact" in [row.state.memory.kind for row in view.due]
    assert session.brain.recall("What does staging run?", reinforce=False)
    assert session.brain.sleep().changes


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({}, "no action"),
        ({"action": "remember", "text": " \n", "kind": "fact"}, "Type something"),
        ({"action": "remember", "text": "Tea", "kind": "dream"}, "dream"),
        ({"action": "advance", "step": "century"}, "century"),
        ({"action": "select", "id": "nothing"}, "nothing"),
        ({"action": "review", "id": "nothing", "grade": "good"}, "nothing"),
        ({"action": "recall", "text": "x" * 5000}, "5,000 characters"),
    ],
)
def test_a_refused_request_names_the_cause_and_changes_nothing(session, request_, cause):
    before = views.read(session)
    session.handle(request_)
    assert session.notice.is_error
    assert cause in session.notice.text
    assert replace(views.read(session), notice=None) == before


def test_a_double_click_on_a_grade_is_one_review(session):
    due = session.brain.review_queue()[0]
    session.review(due.id, "good")
    history = session.brain.history(due.id)
    session.review(due.id, "good")
    assert history[-1].kind == "reviewed"
    assert session.brain.history(due.id) == history


def test_a_known_fact_keeps_its_number(session):
    assert "Already known as no. 1" in session.remember("Staging runs PostgreSQL 16", "fact")


def test_a_second_sleep_says_that_nothing_changed(session):
    assert "Replayed" in session.sleep()
    assert "nothing changed" in session.sleep()


def test_a_review_beyond_the_chart_is_still_announced(session):
    session.recall("staging")
    view = views.read(session)
    due_at = view.selected.state.due_at
    assert due_at > view.until
    rules = Playground(session).retention.object.select_one({"name": "retention.rules"})
    assert rules.data["text"][-1] == f"next review {wording.date(due_at)} →"
    assert rules.data["x"][-1] == view.until.timestamp() * 1000


def test_the_selected_curve_is_named_however_many_there_are(session):
    first = session.selected
    for count in range(20):
        session.remember(f"Locker {count} is free", "fact")
    session.select(first)
    labels = views.read(session).labels
    assert len(labels) == views.MOST_LABELS
    assert first in [label.row.state.memory.id for label in labels]


def test_a_core_memory_is_shown_without_a_schedule(session):
    session.remember("Answer in English", "core")
    table = Playground(session).screen["regions"]["table"]
    assert "never" in table.split("Answer in English")[-1]


def test_an_action_unknown_to_the_page_is_still_reported(session):
    change = Change("facts_merged", (), "source_count", None, 3, "they say the same")
    session.sleep()
    session.report = replace(session.report, changes=(change,))
    html = markup.regions(views.read(session))["report"]
    assert all(words in html for words in ("Facts merged", "source count", "they say the same"))


@given(st.lists(st.floats(0, 1), max_size=views.MOST_LABELS).map(sorted))
def test_labels_neither_overlap_nor_leave_the_chart(heights):
    moved = views.spread(heights, views.LABEL_GAP)
    assert len(moved) == len(heights)
    assert all(0 <= height <= 1 for height in moved)
    assert all(above - below > views.LABEL_GAP - 1e-9 for below, above in pairwise(moved))


REQUESTS = st.fixed_dictionaries(
    {
        "action": st.sampled_from(["remember", "advance", "sleep", "review", "recall", "reset"]),
        "text": st.text(max_size=12) | st.sampled_from(["staging", "I hate this!", "Always lint"]),
        "kind": st.sampled_from(["auto", "fact", "episode"]),
        "step": st.sampled_from(["day", "week", "month"]),
        "grade": st.sampled_from(["again", "hard", "good", "easy"]),
    }
)


@settings(max_examples=25)
@given(st.lists(REQUESTS, max_size=12))
def test_the_page_keeps_up_with_any_run_of_actions(requests):
    session = Session()
    app = Playground(session)
    for request in requests:
        due = session.brain.review_queue()
        app._handle_msg({**request, "id": due[0].id if due else session.selected})
    assert app.screen["answered"] == len(requests)
    table = app.screen["regions"]["table"]
    for memory in session.brain.memories():
        assert wording.percent(session.brain.retention(memory.id)) in table
    session.close()
