"""The benchmarks of mechanisms and of sleep's cost stay runnable."""

import math
from dataclasses import fields

import pytest

from benchmarks import sleep_cost
from benchmarks.mechanisms import timing
from benchmarks.mechanisms.__main__ import EXPERIMENTS, report
from benchmarks.mechanisms.lab import Experiment
from zenbrain_core import Config


def test_every_switch_has_an_experiment():
    switches = {field.name for field in fields(Config) if isinstance(field.default, bool)}
    assert {one.switch for one in EXPERIMENTS} == switches


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda one: one.switch)
def test_the_workload_runs(experiment):
    assert math.isfinite(experiment.run(on=True, planted=False, seeds=range(1)))


def test_a_loss_is_printed_as_one(capsys):
    def links(lab, planted):
        first = lab.brain.store_many(lab.words(1 + planted))[0]
        return float(len(lab.brain.associations(first.id)))

    report([Experiment("hebbian", "links", links, "two", "one", lower_is_better=True)], range(1))
    positive, negative = capsys.readouterr().out.splitlines()[-2:]
    assert positive.endswith("| 1.000 | 0.000 | LOSS |")
    assert negative.endswith("| 0.000 | 0.000 | no change |")


def test_sleep_is_timed_once_a_round_in_each_store(tmp_path):
    old = [f"parcel p{number}" for number in range(20)]
    durations = sleep_cost.measure(old, [["ferry"], ["cello"]], [5, 20], tmp_path)
    assert {size: len(taken) for size, taken in durations.items()} == {5: 2, 20: 2}


def test_routing_is_timed_on_both_kinds_of_query(capsys):
    timing.report(memories=10, queries=2)
    printed = capsys.readouterr().out
    assert all(f"| {name} |" in printed for name in timing.WORDINGS)
