"""First grades and past reviews, against the fsrs package."""

import io
from datetime import timedelta

import fsrs
import numpy as np
import pytest

from tests.learners import FORGETFUL, START, USUAL, scheduler, simulated
from zenbrain_core import Config, InvalidInputError, MemoryCoordinator, SimulatedClock
from zenbrain_core.algorithms.fsrs import FsrsParameters

NOW = START + timedelta(days=400)
TEXT = "I was terrified when Vesuvius erupted"  # by its wording, a strongly felt episode


def opened(**config):
    return MemoryCoordinator(clock=SimulatedClock(NOW), config=Config(**config))


@pytest.mark.parametrize("weights", [USUAL, FORGETFUL])
def test_a_replayed_log_gives_the_fsrs_packages_schedule(weights):
    brain, reference = opened(fsrs_parameters=FsrsParameters(weights)), scheduler(weights)
    reviews, ids, cards = simulated(cards=12), {}, {}
    for name, at, grade in reviews:
        if name in ids:
            brain.record_review(ids[name], grade, at=at)
        else:
            ids[name] = brain.store(TEXT, grade=grade, at=at, scope=name, tags=["decision"]).id
        card = cards.get(name) or fsrs.Card(card_id=1)
        cards[name] = card = reference.review_card(card, fsrs.Rating(grade), at)[0]
        ours = brain.inspect(ids[name])
        assert (ours.stability, ours.difficulty) == pytest.approx((card.stability, card.difficulty))
        assert ours.due_at == card.due
    assert brain.review_log() == [one._replace(card_id=ids[one.card_id]) for one in reviews]
    assert {one.card_id for one in brain.review_log(scope="3")} == {ids["3"]}
    assert brain.check().problems == ()


@pytest.mark.parametrize("grade", ["hard", "Hard", 2, "2", np.int64(2), fsrs.Rating.Hard])
def test_a_grade_is_a_word_or_a_number(grade):
    brain = opened()
    card = brain.store(TEXT, grade=grade)
    brain.record_review(card.id, grade)
    assert [event.grade for event in brain.history(card.id)] == ["hard", "hard"]


@pytest.mark.parametrize("grade", [0, 5, True, False, 2.5, "fine", [3]])
def test_any_other_grade_is_refused(grade):
    with pytest.raises(InvalidInputError, match="1 to 4, again"):
        opened().store(TEXT, grade=grade)


def test_only_what_fsrs_ages_takes_a_first_grade():
    with pytest.raises(InvalidInputError, match="kind=episode"):
        opened().store(TEXT, kind="episode", grade=3)
    with pytest.raises(InvalidInputError, match="needs FSRS"):
        opened(fsrs=False).store(TEXT, grade=3)


def test_a_review_out_of_order_is_refused_and_changes_nothing():
    brain = opened()
    card = brain.store(TEXT, grade=3, at=START)
    for at, cause in (START - timedelta(1), "oldest first"), (NOW + timedelta(1), "future"):
        with pytest.raises(InvalidInputError, match=cause):
            brain.record_review(card.id, 3, at=at)
    assert len(brain.history(card.id)) == 1


def test_storing_a_known_fact_with_a_grade_is_a_review():
    brain = opened()
    card = brain.store(TEXT, grade=4, at=START)
    assert brain.store(TEXT, grade=1).id == card.id
    assert brain.review_log() == [(card.id, START, 4), (card.id, NOW, 1)]


def test_the_log_has_only_graded_facts_and_survives_an_export():
    brain, copy, file = opened(), opened(), io.BytesIO()
    brain.store("The lift is slow", kind="fact")
    brain.record_review(brain.store("Took the tram", kind="episode").id, 3)
    fact = brain.store("Canberra is a capital", kind="fact", at=START)
    brain.recall("Canberra")
    brain.record_review(fact.id, "again")
    card = brain.store(TEXT, grade="easy")
    brain.export(file)
    file.seek(0)
    copy.restore(file)
    assert copy.review_log() == [(fact.id, START, 3), (fact.id, NOW, 1), (card.id, NOW, 4)]
    assert copy.curve(card.id, model="ebbinghaus").past[0].retention == 1
