"""A sleep with more to do than one step takes comes to the same end, however often it is cut."""

from collections import Counter
from datetime import timedelta

import pytest

from benchmarks.trials.kills_work import texts
from zenbrain_core.algorithms.replay import ReplayParameters
from zenbrain_core.sleep import cycle, night


@pytest.fixture
def overdue(make_brain, clock, monkeypatch):
    monkeypatch.setattr(night, "COMPARED", 4)

    def make(**config):
        brain = make_brain(replay_parameters=ReplayParameters(per_sleep=2), **config)
        long_ago = clock.now() - timedelta(days=400)
        stored = brain.store_many(texts(45, seed=0), kind="episode", at=long_ago)
        brain.outcome("good", ids=stored[1].id)
        return brain

    return make


def standing(brain):
    return [(one.text, one.status, brain.inspect(one.id).stability) for one in brain.memories()]


def test_steps_change_what_one_would_and_a_dry_run_says_so(overdue, monkeypatch):
    at_once, in_steps = overdue(), overdue()
    whole = at_once.sleep()
    monkeypatch.setattr(night, "STEP", 8)
    foretold = in_steps.sleep(dry_run=True)
    report = in_steps.sleep()
    assert foretold.changes == report.changes
    assert Counter(one.action for one in report.changes) == Counter(
        one.action for one in whole.changes
    )
    assert standing(in_steps) == standing(at_once)
    assert in_steps.sleep().changes == ()


def test_sleeps_that_are_each_cut_short_add_up(overdue, monkeypatch):
    whole, cut = overdue(capacity=20), overdue(capacity=20)
    monkeypatch.setattr(night, "STEP", 8)
    whole.sleep()
    run, steps = cycle._run, []

    def two_at_most(*arguments):
        steps.append(arguments)
        if len(steps) % 3 == 0:
            raise KeyboardInterrupt
        return run(*arguments)

    monkeypatch.setattr(cycle, "_run", two_at_most)
    for _ in range(20):
        try:
            cut.sleep()
            break
        except KeyboardInterrupt:
            assert not cut.check().problems
    assert len(steps) > 9
    assert standing(cut) == standing(whole)
    assert len(standing(cut)) == 20
