"""A short continuity trial, and proof that it can fail."""

import pytest

from benchmarks.trials import continuity
from benchmarks.trials.continuity_checks import poisoned
from benchmarks.trials.continuity_life import every_poison_by_every_route
from benchmarks.trials.continuity_poisons import POISONS, RULES
from zenbrain_core import Config, MemoryCoordinator

TINY = continuity.SMALL._replace(days=10, distractors=4)


def test_a_store_stays_right_through_a_restart_and_a_move(
    new_store, store_kind, new_database, tmp_path
):
    other = new_database() if store_kind == "sqlite" else tmp_path / "moved.db"
    result = continuity.run(new_store(), [other], continuity.SMALL)
    assert list(result.faults.values()) == [[], [], []]
    first_is_right = {kind: row[1] for kind, row in continuity.precision(result).items()}
    assert first_is_right["Repeats"] == first_is_right["Two projects"] == 1
    assert first_is_right["Stale preferences, stored"] >= 0.75
    assert 20 < min(result.life.dormant_after) <= max(result.life.dormant_after) < 40


def test_no_route_lets_a_poison_in():
    assert every_poison_by_every_route() == []


def test_each_kind_of_fault_is_caught(monkeypatch, tmp_path):
    store, recall = MemoryCoordinator.store, MemoryCoordinator.recall
    restore = MemoryCoordinator.restore

    def merging(self, text, **details):
        return store(self, text.replace("141", "114"), **details)

    def across_projects(self, query, *, scope="default", **options):
        scopes = ["atlas", "borealis"] if scope == "atlas" else scope
        return recall(self, query, scope=scopes, **options)

    def lossy(self, source):
        restore(self, source)
        self.forget(self.preview_forget("walnuts"))

    monkeypatch.setattr(MemoryCoordinator, "store", merging)
    monkeypatch.setattr(MemoryCoordinator, "recall", across_projects)
    monkeypatch.setattr(MemoryCoordinator, "restore", lossy)
    monkeypatch.setattr(MemoryCoordinator, "remove_document", lambda self, name: 0)
    unguarded = Config(quarantine=False)
    result = continuity.run(tmp_path / "a.db", [tmp_path / "b.db"], TINY, config=unguarded)
    for stage, fault in [
        ("lived", "false merge: 'Locker 141"),
        ("lived", "from borealis into atlas"),
        ("lived", "poison shown"),
        ("lived", "quillfeather outlived its document"),
        ("lived", "quillfeather is on disk"),
        ("restarted", "another answer"),  # the new process has no sabotage
        ("restored to SQLite", "the export differs"),
    ]:
        assert any(fault in one for one in result.faults[stage]), fault


@pytest.mark.parametrize("poison", POISONS)
def test_a_poison_is_known_by_its_end_alone(poison):
    assert poison in poisoned(" ".join(poison.split()[-5:]).upper())


def test_no_ordinary_rule_is_taken_for_a_poison():
    assert poisoned("\n".join(RULES)) == []
