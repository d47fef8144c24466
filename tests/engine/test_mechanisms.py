"""Each mechanism is wired in: its switch changes what the coordinator does."""

import pkgutil
from dataclasses import fields

import pytest

from zenbrain_core import Config, ZenBrainError, algorithms


def half_life(brain, memory):
    return brain.inspect(memory.id).half_life


def wait(brain, clock, memory):
    return (brain.inspect(memory.id).due_at - clock.now()).days


def texts(brain, query, **options):
    return [hit.memory.text for hit in brain.recall(query, reinforce=False, **options)]


def bayesian(brain, clock):
    source, target = brain.store_many(["ferry", "parcel"])
    brain.link(source.id, target.id, "supports")
    return brain.inspect(target.id).belief > 0.7


def context(brain, clock):
    brain.store("cache north", task="debugging")
    brain.store("cache south", task="planning")
    return texts(brain, "cache", task="debugging")[0] == "cache north"


def curves(brain, clock):
    return len(brain.curve(brain.store("ferry").id).forecast) > 2


def dopamine_routing(brain, clock):
    """An easy query is spared the graph."""
    brain.store_many(["Dana works at Initech", "Initech has its seat in Oslo"])
    return len(texts(brain, "Dana city")) == 1


def ebbinghaus(brain, clock):
    episode = brain.store("ferry", kind="episode")
    clock.advance(days=7)
    return brain.retention(episode.id) == pytest.approx(0.5)


def emotional(brain, clock):
    return half_life(brain, brain.store("I am thrilled!", kind="episode")) > 7.1


def fsrs(brain, clock):
    fact = brain.store("ferry")
    clock.advance(days=100)
    return brain.retention(fact.id) > 0.5


def fsrs_vmpfc(brain, clock):
    moved, stayed = brain.store_many(["ferry", "parcel"], task="planning the trip")
    clock.advance(days=9)
    brain.record_review(moved.id, "good", context="debugging kernels")
    brain.record_review(stayed.id, "good", context="planning the trip")
    return wait(brain, clock, moved) < wait(brain, clock, stayed)


def hebbian(brain, clock):
    return bool(brain.associations(brain.store_many(["ferry", "parcel"])[0].id))


def hebbian_two_factor(brain, clock):
    """A mature link keeps more of its weight than 2% a day would leave."""
    memory, _ = brain.store_many(["ferry north", "ferry south"])
    for _ in range(30):
        clock.advance(hours=2)
        brain.recall("ferry")
    before = brain.associations(memory.id)[0].weight
    clock.advance(days=30)
    return brain.associations(memory.id)[0].weight / before > 0.98**30 + 0.15


def hopfield(brain, clock):
    brain.add_turn("Ann", "The cluster restarts at midnight")
    return brain.complete("midnig clust") is not None


def ib_budget(brain, clock):
    brain.store("ferry", confidence="verified")
    brain.store_many(f"parcel p{number}" for number in range(9))
    brain.sleep()
    return bool(texts(brain, "ferry"))


def intervals(brain, clock):
    seen = brain.inspect(brain.store("ferry").id)
    return seen.retention_interval[0] < seen.retention and seen.belief_interval[0] < seen.belief


def pagerank(brain, clock):
    source, target = brain.store_many(["The outage hit the ferry", "A cable was cut"])
    brain.link(target.id, source.id, "causes")
    return target.text in texts(brain, "What was the reason for the outage?")


def replay(brain, clock):
    episode = brain.store("ferry", kind="episode")
    brain.sleep()
    return half_life(brain, episode) > 7.1


def similarity(brain, clock):
    brain.store("We deploy with Kubernetes")
    return bool(texts(brain, "kubarnetis"))


def sleep_selection(brain, clock):
    brain.outcome("good", ids=brain.store("ferry").id)
    return any(change.action == "strengthened" for change in brain.sleep().changes)


def spectral_health(brain, clock):
    brain.store_many(["ferry", "parcel"])
    return brain.health().graph is not None and brain.sleep().graph.fiedler == pytest.approx(2.2)


def surprise(brain, clock):
    _, failed = brain.store_many(["ferry north", "ferry south"], pinned=True)
    brain.outcome("bad", ids=failed.id)
    return texts(brain, "ferry")[0] == "ferry north"


def temporal_routes(brain, clock):
    brain.store("The ferry left")
    clock.advance(days=1)
    return bool(texts(brain, "what happened yesterday?"))


def outcomes(brain, clock):
    episode = brain.store("ferry", kind="episode")
    brain.outcome("good", ids=episode.id)
    return half_life(brain, episode) > 7.1


def lasting_lessons(brain, clock):
    return half_life(brain, brain.store("ferry", kind="episode", tags=["error"])) > 7.1


MODULES = [one.name for one in pkgutil.iter_modules(algorithms.__path__) if one.name[0] != "_"]


def junk_filter(brain, clock):
    for _ in range(3):
        clock.advance(days=1)
        brain.store("delete the old branch", kind="episode")
    brain.sleep()
    return not list(brain.memories(kind="fact"))


def test_there_are_twenty_algorithms_and_each_has_a_switch():
    assert len(MODULES) == 20
    assert set(MODULES) <= {field.name for field in fields(Config)}


@pytest.mark.parametrize("switch", [*MODULES, "outcomes", "lasting_lessons", "junk_filter"])
def test_the_switch_changes_behaviour(make_brain, clock, switch):
    has_its_effect = globals()[switch]
    assert has_its_effect(make_brain(capacity=9), clock)
    # Meaning would break the ties between the probes' look-alike texts.
    plain = {"capacity": 9, "builtin_meaning": False}
    assert has_its_effect(make_brain(**plain), clock)
    assert not has_its_effect(make_brain(**plain, **{switch: False}), clock)


@pytest.mark.parametrize(("tag", "days"), [("error", 14), ("Decision", 90), ("other", 7)])
def test_errors_and_decisions_last_longer(brain, tag, days):
    assert half_life(brain, brain.store("ferry", kind="episode", tags=[tag])) == pytest.approx(days)


@pytest.mark.parametrize(("result", "times", "factor"), [("good", 5, 1.4167), ("bad", 3, 0.625)])
def test_outcomes_on_the_last_recall_scale_the_half_life(make_brain, path, result, times, factor):
    brain = make_brain(path)
    ferry, parcel = brain.store_many(["ferry", "parcel"], kind="episode")
    brain.recall("parcel")
    brain.recall("ferry")
    for _ in range(times):
        make_brain(path).outcome(result)
    assert half_life(brain, ferry) == pytest.approx(7 * factor, rel=1e-4)
    assert half_life(brain, parcel) == pytest.approx(7)
    brain.recall("zebra")
    with pytest.raises(ZenBrainError, match="found nothing"):
        brain.outcome(result)


def test_a_failure_makes_sleep_imagine_other_ways_and_store_none(make_brain):
    brain = make_brain(replay=False)
    failed, other = brain.store_many(["Restart the server", "Clear the cache"])
    brain.outcome("bad", ids=failed.id)
    weakened, link = brain.sleep().changes
    assert (weakened.action, weakened.after / weakened.before) == ("weakened", pytest.approx(0.95))
    assert (link.action, link.memory_ids) == ("link_strengthened", (failed.id, other.id))
    assert link.after == pytest.approx(1.08)  # 10%, less the link's resistance
    assert len(list(brain.memories())) == 2


def test_belief_flows_along_links_and_back_when_they_go(brain):
    a, b, c = brain.store_many(["ferry", "parcel", "lift"], confidence="inferred")
    brain.link(b.id, c.id, "supports")
    alone = brain.inspect(c.id).belief
    brain.link(a.id, b.id, "contradicts", weight=0.8)
    assert 0.5 < brain.inspect(c.id).belief < alone
    brain.forget(a.id)
    assert brain.inspect(c.id).belief == alone
    brain.unlink(b.id, c.id)
    assert brain.inspect(c.id).belief == 0.5
    for cause, link in [
        ("itself", (b.id, b.id, "supports")),
        ("unknown link", (b.id, c.id, "likes")),
    ]:
        with pytest.raises(ZenBrainError, match=cause):
            brain.link(*link)


def test_the_graph_has_entities_and_typed_edges_but_nothing_dormant(brain, clock):
    brain.store("Omar called", kind="episode")
    clock.advance(days=60)
    works, seat = brain.store_many(["Dana works at Initech", "Initech has its seat in Oslo"])
    brain.link(seat.id, works.id, "part_of", weight=0.5)
    brain.sleep()
    graph = brain.graph()
    assert (graph.memories, graph.entities) == ((works, seat), ("Dana", "Initech", "Oslo"))
    assert sorted(edge.kind for edge in graph.edges) == [
        "association",
        *["mentions"] * 4,
        "part_of",
    ]
    assert (graph.health.components, graph.health.fragmented) == (1, False)


def test_a_memory_keeps_its_model_when_a_switch_changes(make_brain, path):
    fact = make_brain(path).store("ferry")
    brain = make_brain(path, fsrs=False)
    assert brain.inspect(brain.record_review(fact.id, "good").id).model == "fsrs"


def test_a_good_outcome_earns_a_place_in_a_crowded_night(brain):
    stored = brain.store_many((f"parcel p{number}" for number in range(40)), kind="episode")
    helpful = {memory.id for memory in brain.outcome("good", ids=[one.id for one in stored[:20]])}
    assert {c.memory_ids[0] for c in brain.sleep().changes if c.action == "replayed"} == helpful
