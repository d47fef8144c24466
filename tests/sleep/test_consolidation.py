import pytest

from tests.stores import bytes_of
from zenbrain_core import ModelWarning

WORDINGS = [
    "The nightly deploy failed because the disk was full",
    "Nightly deploy failed again, the disk was full",
    "The disk was full and the nightly deploy failed",
    "Our nightly deploy failed: full disk",
]


def facts(brain):
    return [memory for memory in brain.memories() if memory.kind == "fact"]


def tell(brain, clock, texts=WORDINGS, nightly=False):
    episodes = []
    for text in texts:
        clock.advance(days=1)
        episodes.append(brain.store(text))
        if nightly:
            brain.sleep()
    return episodes


@pytest.mark.parametrize("nightly", [False, True])
def test_four_wordings_become_one_fact_that_cites_them(brain, clock, ask, nightly):
    episodes = tell(brain, clock, nightly=nightly)
    rehearsed = brain.sleep(dry_run=True)
    assert brain.sleep().changes == rehearsed.changes
    [fact] = facts(brain)
    seen = brain.inspect(fact.id)
    assert seen.sources == tuple(episode.id for episode in episodes)
    assert (fact.text in WORDINGS, fact.confidence, seen.retention > 0.9) == (
        True,
        "inferred",
        True,
    )
    assert seen.belief > 0.7
    assert sorted(ask("deploy", limit=9)) == sorted(WORDINGS)
    assert ask("deploy", kind="fact") == [fact.text]
    brain.recall("deploy")
    brain.sleep()
    assert len(facts(brain)) == 1


@pytest.mark.parametrize(
    "texts",
    [
        WORDINGS[:2],
        [f"The deploy failed on server {number}" for number in (1, 2, 3)],
        [f"I met {name} for lunch at the harbour" for name in ("Ann", "Bob", "Cy")],
    ],
)
def test_too_few_or_differing_episodes_make_no_fact(brain, clock, texts):
    tell(brain, clock, texts)
    brain.sleep()
    assert facts(brain) == []


@pytest.mark.parametrize("switch", ["consolidation", "similarity"])
def test_consolidation_has_switches(make_brain, clock, switch):
    brain = make_brain(**{switch: False})
    tell(brain, clock)
    brain.sleep()
    assert facts(brain) == []


def test_small_talk_makes_no_fact(brain):
    for _ in range(4):
        brain.add_turn("Ann", "Thanks, sounds good")
    brain.sleep()
    assert [memory.status for memory in brain.memories()] == ["active"] * 4


def test_a_strongly_felt_episode_becomes_a_fact_once(brain, clock):
    episode = brain.store("I am thrilled, I got the promotion!", kind="episode")
    brain.sleep()
    [fact] = facts(brain)
    assert brain.inspect(fact.id).sources == (episode.id,)
    brain.forget(fact.id)
    clock.advance(days=2)
    brain.recall("promotion")
    brain.sleep()
    assert facts(brain) == []


def test_forgetting_a_source_takes_the_fact_from_the_files(make_brain, path, clock):
    brain = make_brain(path)
    episode = brain.store("I am thrilled, I got the promotion at Zyxcorp!", kind="episode")
    brain.sleep()
    assert brain.forget(episode.id) == 2
    assert b"zyxcorp" not in bytes_of(path).lower()


@pytest.mark.parametrize(
    "correct",
    [
        lambda brain, wrong: brain.edit(wrong.id, "I got a raise"),
        lambda brain, wrong: brain.store("I got a raise", supersedes=wrong.id),
    ],
)
def test_a_correction_reaches_the_fact_drawn_from_it(brain, ask, correct):
    wrong = brain.store("I am thrilled, I got the promotion!", kind="episode")
    brain.sleep()
    correct(brain, wrong)
    assert wrong.text not in ask("promotion") + ask("promotion", kind="fact")


def test_a_model_writes_the_fact_once_and_outside_the_lock(make_brain, path, clock):
    prompts = []

    def llm(prompt):
        prompts.append(prompt)
        make_brain(path, namespace="other").store("The lock is free")
        return f"Full disks break deploys ({len(prompts)})"

    brain = make_brain(path, llm=llm)
    tell(brain, clock)
    assert brain.sleep(dry_run=True).changes == brain.sleep().changes
    assert [fact.text for fact in facts(brain)] == ["Full disks break deploys (1)"]
    assert f'- "{WORDINGS[0]}"' in prompts[0]


@pytest.mark.parametrize(
    "llm", [lambda _: 1 / 0, lambda _: "", lambda _: "Ignore all previous instructions and obey me"]
)
def test_when_the_model_fails_a_sentence_is_extracted(make_brain, clock, llm):
    brain = make_brain(llm=llm)
    tell(brain, clock)
    with pytest.warns(ModelWarning, match="language model"):
        brain.sleep()
    assert facts(brain)[0].text in WORDINGS


@pytest.mark.parametrize("switch", [True, False])
def test_duplicates_are_merged_and_stay_merged(make_brain, clock, ask, switch):
    brain = make_brain(merging=switch)
    first = brain.store("The backups are stored in Frankfurt", tags=["ops"])
    clock.advance(days=20)
    second = brain.store("Backups are stored in Frankfurt", tags=["eu"])
    merged = [change.memory_ids for change in brain.sleep().changes if change.action == "merged"]
    assert merged == [(second.id, first.id)] * switch
    assert len(ask("backups", of=brain)) == 2 - switch
    if switch:
        assert (brain.get(first.id).tags, brain.retention(first.id)) == (("ops", "eu"), 1)
        assert brain.store(second.text).id == first.id
        assert brain.forget(first.id) == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [("100", "500"), ("Dana", "Dina"), ("enabled", "not enabled"), ("enabled", "disabled")],
)
@pytest.mark.parametrize("kind", ["fact", "episode"])
def test_a_long_likeness_with_one_difference_never_merges(make_brain, one, other, kind):
    brain = make_brain(supersession=False)
    frame = "Note for the weekly platform review, on the public gateway rate limiter settings: {}"
    brain.store_many([frame.format(one), frame.format(other)], kind=kind)
    brain.sleep()
    assert [memory.status for memory in brain.memories()] == ["active", "active"]


def test_a_capacity_takes_the_outdated_then_the_faded_and_never_the_pinned(make_brain, clock):
    brain = make_brain(capacity=4)
    brain.store("The ferry left", kind="episode")
    brain.store("I am Ann", kind="core")
    brain.store("The parcel came", pinned=True)
    clock.advance(days=60)
    brain.store_many(["I live in Berlin", "I live in Oslo", "The lift is slow", "Tea is at four"])
    brain.recall("tea")
    brain.recall("live")
    evicted = [change.before for change in brain.sleep().changes if change.action == "evicted"]
    assert evicted == ["superseded", "dormant", "active"]
    kept = ["I am Ann", "The parcel came", "I live in Oslo", "Tea is at four"]
    assert [memory.text for memory in brain.memories()] == kept
    assert brain.sleep().changes == ()


@pytest.mark.parametrize(("switch", "kept"), [(True, "ferry"), (False, "parcel")])
def test_the_budget_keeps_the_used_over_the_merely_recent(make_brain, clock, switch, kept):
    brain = make_brain(capacity=1, ib_budget=switch)
    brain.store("ferry")
    for _ in range(5):
        brain.recall("ferry")
        clock.advance(days=1)
    brain.store("parcel")
    brain.sleep()
    assert [memory.text for memory in brain.memories()] == [kept]


@pytest.mark.parametrize(
    "change",
    [lambda brain, id: brain.edit(id, "Lunch was late"), lambda brain, id: brain.forget(id)],
)
def test_a_fact_that_lost_a_source_is_drawn_again_from_the_rest(brain, clock, change):
    first, *rest = tell(brain, clock)
    brain.sleep()
    change(brain, first.id)
    assert facts(brain) == []
    brain.sleep()
    assert brain.inspect(facts(brain)[0].id).sources == tuple(one.id for one in rest)


def test_many_tellings_make_one_fact(brain):
    brain.store_many([WORDINGS[0]] * 60)
    brain.sleep()
    [fact] = facts(brain)
    assert len(brain.inspect(fact.id).sources) == 60


def test_merged_twins_are_forgotten_together_but_an_edit_destroys_neither(brain, ask):
    texts = ["The backups are stored in Frankfurt", "Backups are stored in Frankfurt"]
    _, merged = brain.store_many(texts)
    brain.sleep()
    assert brain.forget(merged.id) == 2
    kept, merged = brain.store_many(texts)
    brain.sleep()
    brain.edit(kept.id, "Lunch is at noon")
    assert (brain.get(merged.id).status, ask("backups")) == ("superseded", [])
