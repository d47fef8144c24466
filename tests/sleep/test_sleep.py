import pytest

from zenbrain_core import StorageError
from zenbrain_core.algorithms.ebbinghaus import EbbinghausParameters
from zenbrain_core.algorithms.hebbian import HebbianParameters
from zenbrain_core.sleep import cycle


def changes(report, action):
    return [change for change in report.changes if change.action == action]


def nights(brain, clock, count):
    for _ in range(count):
        clock.advance(days=1)
        brain.sleep()


def test_replay_strengthens_memories_and_their_link(brain):
    plain, felt = brain.store_many(["The ferry is blue", "I am thrilled, I got the promotion!"])
    before = {memory.id: brain.inspect(memory.id).stability for memory in (plain, felt)}
    report = brain.sleep()
    first, second = changes(report, "replayed")
    for change, memory, gain in [(first, felt, 1.8), (second, plain, 1.5)]:
        assert (change.memory_ids, change.before) == ((memory.id,), before[memory.id])
        assert change.after == brain.inspect(memory.id).stability
        assert change.after == pytest.approx(change.before * gain)
    [link] = changes(report, "link_strengthened")
    assert (link.before, link.after) == (1, 1.1)
    assert brain.associations(plain.id)[0].weight == 1.1


def test_only_what_was_stored_or_used_since_the_last_sleep_is_replayed(brain, clock):
    stored = brain.store_many(f"parcel p{number}" for number in range(30))
    assert len(changes(brain.sleep(), "replayed")) == 20
    clock.advance(days=1)
    brain.record_review(stored[3].id, "good")
    assert [change.memory_ids for change in brain.sleep().changes] == [(stored[3].id,)]


def test_a_dry_run_reports_the_same_and_a_second_sleep_changes_nothing(
    make_brain, path, clock, dump
):
    brain = make_brain(path)
    brain.store_many(["ferry north", "ferry south"], kind="episode")
    clock.advance(days=60)
    brain.store_many(["parcel one", "parcel two"])
    rehearsed = brain.sleep(dry_run=True)
    assert rehearsed.dry_run
    assert {change.action for change in rehearsed.changes} >= {"replayed", "dormant", "link_pruned"}
    assert brain.sleep().changes == rehearsed.changes
    before = dump()
    assert brain.sleep().changes == ()
    assert dump() == before


def test_a_sleep_that_fails_changes_nothing(make_brain, path, dump, monkeypatch):
    def fail(op, fresh):
        raise StorageError("the disk is full")

    brain = make_brain(path)
    brain.store("The ferry is blue")
    before = dump()
    monkeypatch.setattr(cycle, "PHASES", (*cycle.PHASES, ("replay", fail)))
    with pytest.raises(StorageError):
        brain.sleep()
    assert dump() == before


@pytest.mark.parametrize(("kind", "days"), [("episode", 365), ("fact", 730)])
def test_nightly_sleep_lets_the_unused_go_dormant_and_a_cue_revives_it(brain, clock, kind, days):
    memory = brain.store("The ferry is blue", kind=kind)
    nights(brain, clock, days)
    assert brain.get(memory.id).status == "dormant"
    assert brain.review_queue() == []
    assert brain.recall("ferry", reinforce=False)[0].memory.status == "dormant"
    assert brain.recall("ferry")[0].memory.status == "active"
    nights(brain, clock, 3)
    assert brain.get(memory.id).status == "active"


def test_dormancy_begins_at_the_threshold_and_takes_the_links(make_brain, clock):
    brain = make_brain(replay=False)
    episode, fact = brain.store("ferry", kind="episode"), brain.store("The parcel is red")
    clock.advance(days=23)
    assert brain.sleep().changes == ()
    clock.advance(days=0.3)  # 7 days x log2(10) is 23.25
    assert [change.action for change in brain.sleep().changes] == ["dormant", "link_pruned"]
    assert brain.get(episode.id).status == "dormant"
    assert brain.associations(fact.id) == []


def test_links_grow_with_recall_fade_and_are_pruned(make_brain, clock):
    brain = make_brain(hebbian_two_factor=False)
    north, south = brain.store_many(["ferry north", "ferry south"], pinned=True)
    clock.advance(hours=1)
    assert brain.associations(brain.store("A later note").id) == []
    brain.recall("ferry")
    [association] = brain.associations(north.id)
    assert (association.memory.id, association.weight) == (south.id, pytest.approx(1.09, abs=0.001))
    clock.advance(days=83)
    assert changes(brain.sleep(), "link_pruned") == []
    clock.advance(days=1)
    [pruned] = changes(brain.sleep(), "link_pruned")
    assert (pruned.memory_ids, pruned.after) == ((north.id, south.id), None)
    assert brain.associations(north.id) == []


@pytest.mark.parametrize(("homeostasis", "total"), [(True, 2.5), (False, 4)])
def test_homeostasis_limits_one_memorys_links(make_brain, homeostasis, total):
    limit = HebbianParameters(max_total=2.5)
    brain = make_brain(homeostasis=homeostasis, replay=False, hebbian_parameters=limit)
    stored = brain.store_many(f"ferry f{number}" for number in range(5))
    brain.recall("ferry")
    brain.sleep()
    sums = [sum(link.weight for link in brain.associations(memory.id)) for memory in stored]
    assert max(sums) == pytest.approx(total)
    assert brain.sleep().changes == ()


@pytest.mark.parametrize(
    ("switch", "action"),
    [
        ("replay", "replayed"),
        ("dormancy", "dormant"),
        ("pruning", "link_pruned"),
        ("hebbian", "link_pruned"),
    ],
)
def test_each_phase_has_a_switch(make_brain, clock, switch, action):
    def sleep(brain):
        brain.store("ferry", kind="episode", scope="apart")
        brain.store_many(["parcel one", "parcel two"])
        clock.advance(days=100)
        return changes(brain.sleep(), action)

    assert sleep(make_brain())
    assert not sleep(make_brain(**{switch: False}))


@pytest.mark.parametrize(
    ("grade", "personal", "half_life"),
    [("good", True, 21), ("again", True, 3.5), ("good", False, 7)],
)
def test_grades_set_the_pace_of_later_episodes(make_brain, clock, grade, personal, half_life):
    brain = make_brain(personal_profile=personal)
    episodes = brain.store_many((f"ferry f{number}" for number in range(10)), kind="episode")
    clock.advance(days=10)
    for episode in episodes:
        brain.record_review(episode.id, grade)
    assert len(changes(brain.sleep(), "profile_refitted")) == personal
    later = brain.store("parcel", kind="episode")
    assert brain.inspect(later.id).half_life == pytest.approx(half_life)
    clock.advance(days=2)
    brain.recall("parcel")
    assert brain.inspect(later.id).half_life == pytest.approx(half_life * 9 / 7)


@pytest.mark.parametrize(("level", "days", "status"), [(0.6, 7, "dormant"), (0.01, 30, "active")])
def test_sleep_follows_a_changed_threshold(make_brain, path, clock, level, days, status):
    episode = make_brain(path).store("ferry", kind="episode")
    parameters = EbbinghausParameters(dormant_retention=level)
    brain = make_brain(path, replay=False, ebbinghaus_parameters=parameters)
    clock.advance(days=days)
    brain.sleep()
    assert brain.get(episode.id).status == status
