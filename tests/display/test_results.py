"""What a notebook shows of each result, through IPython's own formatter, and what pandas gets."""

import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

from tests.learners import START, simulated
from zenbrain_core import MemoryCoordinator, SimulatedClock, fit_fsrs

MARKUP = 'Staging <script>x</script> & "$5" \x1b\u202e'
NAMES = ["memory", "hit", "hits", "curve", "sleep", "graph", "health", "fit"]


@pytest.fixture(scope="module")
def brain():
    clock = SimulatedClock(START)
    brain = MemoryCoordinator(clock=clock, seed=1)
    brain.store(MARKUP + " and so on" * 500, tags=["<i>"], metadata={"<u>": [1]}, pinned=True)
    brain.store_many([f"Visited staging room {number} with Ann" for number in range(60)])
    clock.advance(days=3)
    return brain


@pytest.fixture(scope="module")
def results(brain):
    memory, other, *_ = brain.memories()
    hits = brain.recall("staging script room", limit=50, reinforce=False)
    hit = next(one for one in hits if one.memory == memory)
    reports = brain.sleep(dry_run=True), brain.graph(), brain.health(), fit_fsrs(simulated(cards=9))
    return dict(zip(NAMES, [memory, hit, hits, brain.curve(other.id), *reports], strict=True))


def drawn(value):
    data, _ = DisplayFormatter().format(value)
    [markup] = (data[kind] for kind in data if kind != "text/plain")
    return ElementTree.fromstring(markup)


def text_of(value):
    return " ".join(drawn(value).itertext())


@pytest.mark.parametrize("name", NAMES)
def test_a_result_is_drawn_in_bounds_and_its_text_stays_text(results, name):
    tags = {element.tag.rpartition("}")[2] for element in drawn(results[name]).iter()}
    assert tags & {"table", "svg"}
    assert not tags & {"script", "i", "u"}
    assert not {"\x1b", "\u202e"} & set(text_of(results[name]) + repr(results[name]))
    assert len(text_of(results[name])) < 6000
    assert name == "hits" or len(repr(results[name])) < 200
    assert pickle.loads(pickle.dumps(results[name])) == results[name]


def test_the_drawings_say_what_the_results_hold(brain, results):
    for name in ("memory", "hit"):
        assert MARKUP[:-2] in text_of(results[name])
    assert f"{results['hit'].score:.3f}" in text_of(results["hit"])
    assert "It has words of the question" in text_of(results["hit"])
    assert "The first 30 of 50 hits" in text_of(results["hits"])
    assert "20 replayed" in text_of(results["sleep"])
    assert "The 40 with most links" in text_of(results["graph"])
    assert "episodic layer 60" in text_of(results["health"])
    assert f"{results['curve'].past[-1].retention:.0%} now" in text_of(results["curve"])
    assert "never fades" in text_of(brain.curve(results["memory"].id))


def test_an_empty_store_draws_too():
    brain = MemoryCoordinator()
    assert "No hits" in text_of(brain.recall("anything"))
    assert "no changes" in text_of(brain.sleep())
    assert "Memories: 0" in text_of(brain.graph())


def test_pandas_takes_each_in_one_call(brain, results):
    frames = {name: pd.DataFrame(value.records()) for name, value in results.items()}
    assert frames["memory"].text[0] == results["memory"].text
    parts = frames["hits"].filter(like="why_")
    assert list(parts.sum(axis=1, skipna=False)) == pytest.approx(list(frames["hits"].score))
    curve = frames["curve"]
    assert list(curve[curve.forecast].retention) == [p.retention for p in results["curve"].forecast]
    assert curve["at"].dt.date[0] == START.date()
    assert len(frames["sleep"]) == len(results["sleep"].changes)
    assert len(frames["graph"]) == len(results["graph"].edges)
    assert frames["health"].set_index("measure").value["active"] == 61
    assert frames["fit"].reviews.sum() == results["fit"].before.reviews
    assert len(pd.DataFrame(brain.memories())) == 61


def test_a_recall_loads_neither_the_drawings_nor_the_fitting(tmp_path):
    with MemoryCoordinator(tmp_path / "brain.db") as brain:
        brain.store("Staging runs PostgreSQL 16")
    command = ["-X", "importtime", "-m", "zenbrain_core", "recall", "staging", "--db"]
    run = subprocess.run(
        [sys.executable, *command, tmp_path / "brain.db"], capture_output=True, text=True
    )
    assert "PostgreSQL" in run.stdout
    assert "zenbrain_core.model" in run.stderr
    assert [part for part in (".display", ".fitting", ".reviews") if part in run.stderr] == []
