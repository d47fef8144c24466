"""The simulated year's workload, scoring and peer, on a few days."""

import pytest

from benchmarks import year, year_workload
from benchmarks.year_workload import Question


def test_a_seed_fixes_the_workload():
    assert year_workload.make(0, 20) == year_workload.make(0, 20) != year_workload.make(1, 20)


def test_every_question_has_an_answer_that_was_told_before_it():
    told, groups = set(), set()
    for day in year_workload.make(0):
        for event in day:
            if isinstance(event, str):
                told.add(event)
                continue
            groups.add(event.group)
            assert event.right
            assert event.right | event.outdated <= told
            assert not event.right & event.outdated
    assert groups == set(year_workload.GROUPS)


@pytest.mark.parametrize(
    ("hit", "is_right", "is_outdated"),
    [
        ("The limit is 100", True, False),
        ("The limit is 100. It rained", True, False),
        ("The limit is 1000", False, True),
        ("The limit is 1000. The limit is 100", False, True),
        ("", False, False),
    ],
)
def test_only_the_current_answer_counts(hit, is_right, is_outdated):
    right, outdated = frozenset({"The limit is 100"}), frozenset({"The limit is 1000"})
    question = Question("limit", "changed", right, outdated)
    assert (question.is_answered_by(hit), question.is_misled_by(hit)) == (is_right, is_outdated)


def test_the_peer_favours_the_newest_and_evicts_the_least_recently_used():
    peer = year.Bm25Lru(capacity=2, hits=1)
    for text in "ferry north", "limit 100", "limit 500":
        peer.store(text)
    assert peer.top_hit("What is the limit?") == "limit 500"
    assert peer.top_hit("ferries") == "ferry north"
    peer.sleep()
    assert [peer.top_hit(query) for query in ("100", "north", "the")] == ["", "ferry north", ""]
    peer.close()


def test_the_report_has_every_system(capsys):
    year.report([0], days=4)
    printed = capsys.readouterr().out
    assert all(f"| {name} |" in printed for name in year.SYSTEMS)
