"""A project's store with the global one beside it."""

import pytest

from zenbrain_core import Config, MemoryCoordinator
from zenbrain_core.workspace import Workspace

pytestmark = pytest.mark.usefixtures("project")

MANY = [f"Ticket {n} is about the {'staging' if n % 20 else 'database'} queue" for n in range(200)]
FEW = ["The staging database is PostgreSQL", "Our kubernetes cluster is small"]


def texts(found):
    return [one["text"] for one in found]


def brain_with(memories, meaning=True):
    brain = MemoryCoordinator(config=Config(builtin_meaning=meaning))
    brain.store_many(memories, kind="episode")
    return brain


@pytest.mark.parametrize("stores", [(FEW, MANY), (MANY, FEW)], ids=["tiny project", "tiny global"])
@pytest.mark.parametrize(
    "query", ["staging database", "kubernetes queue", "kuberentes queue", "ticket 7 staging"]
)
@pytest.mark.parametrize("meaning", [True, False])
def test_hits_rank_as_they_would_in_one_store(stores, query, meaning):
    brains = [brain_with(memories, meaning) for memories in stores]
    with Workspace(*brains) as two, brain_with(MANY + FEW, meaning) as one:
        merged, alone = two.recall(query)[0], one.recall(query)[0]
    assert merged.memory.text == alone.memory.text
    if not meaning:  # with it, scores from two stores have a unit of their own
        assert merged.score == pytest.approx(alone.score, rel=0.3)
    assert merged.score == pytest.approx(sum(merged.why.values()))


def test_the_project_is_found_upward_and_ids_in_either_store(ask, project, monkeypatch):
    shared = ask("remember", "Tabs are banned", "--global")
    (project / "src").mkdir()
    monkeypatch.chdir(project / "src")
    ask("remember", "The linter finds tabs")
    assert sorted(hit["store"] for hit in ask("recall", "tabs")) == ["global", "project"]
    assert [(one["store"], one["memories"]) for one in ask("status")["stores"]] == [
        ("project", 1),
        ("global", 1),
    ]
    assert ask("pin", shared["id"])["pinned"]
    assert ask("remember", "Spaces only", "--supersedes", shared["id"])["store"] == "global"


@pytest.mark.parametrize("kind", ["fact", "episode"])
def test_a_shared_text_is_copied_once_and_shown_once(kind, ask):
    memory = ask("remember", "Tabs are banned", "--kind", kind, "--tag", "style")
    copy, again = ask("share", memory["id"]), ask("share", memory["id"])
    assert (copy["store"], copy["tags"], again["id"]) == ("global", ["style"], copy["id"])
    assert [hit["id"] for hit in ask("recall", "tabs")] == [memory["id"]]
    assert ask("context", "tabs")["text"].count("Tabs are banned") == 1


@pytest.mark.parametrize(
    "command", ["forget {}", "edit {} Other words", "invalidate port", "remember The port is 9"]
)
def test_a_copy_that_stays_behind_is_named(command, zenbrain, ask):
    memory = ask("remember", "The port is 8")
    copy = ask("share", memory["id"])
    assert f"zenbrain forget {copy['id']}" in zenbrain(*command.format(memory["id"]).split()).err


@pytest.mark.parametrize("query", ["zebra", "okapi", "zebra okapi", "zebra escaped okapi"])
@pytest.mark.parametrize("command", [["recall", "--limit", 1], ["context"]], ids=str)
def test_an_outcome_reaches_just_what_was_shown(command, query, ask):
    ask("remember", "The zebra escaped")
    ask("remember", "The okapi sleeps", "--global")
    ask("remember", "The lion roars", "--global")
    ask("recall", "zebra okapi")
    shown = ask(*command, query)
    ask("recall", "lion", "--global")  # as another project would
    shown = shown["memories"] if command == ["context"] else shown
    assert sorted(texts(ask("outcome", "good"))) == sorted(texts(shown))


def test_an_outcome_after_an_empty_recall_is_refused(zenbrain, ask):
    ask("remember", "The zebra escaped")
    ask("remember", "The okapi sleeps", "--global")
    ask("recall", "zebra okapi")
    ask("recall", "invoice")
    assert zenbrain("outcome", "bad").code == 2


def test_forgetting_by_filters_alone_spares_the_global_store(zenbrain, ask):
    ask("remember", "The zebra escaped")
    ask("remember", "The okapi escaped", "--global")
    assert len(ask("forget", "escaped", "--dry-run")["memories"]) == 2
    assert "--global" in zenbrain("forget", "--since", "2020", "--dry-run").err
    assert texts(ask("forget", "--since", "2020", "--yes")["memories"]) == ["The zebra escaped"]


@pytest.mark.parametrize("budget", [0, 60, 150, 400])
def test_a_context_keeps_to_its_budget_and_uses_it(budget):
    with Workspace(brain_with(MANY[:30]), brain_with(MANY[30:60])) as both:
        assert both.context("staging", budget=budget).tokens <= budget
    with Workspace(brain_with([]), brain_with(MANY[:30])) as one:
        alone = one.beside.context("staging", budget=budget, reinforce=False)
        assert one.context("staging", budget=budget).text == alone.text


def test_a_core_block_in_both_stores_is_shown_once(ask):
    ask("share", ask("remember", "--core", "style", "Answer briefly")["id"])
    assert ask("context")["text"].count("<memory>") == 1
    ask("remember", "Tabs are banned", "--global")
    context = ask("context", "tabs")
    assert [context["text"].count(one) for one in ("Answer briefly", "Core:", "Tabs")] == [1, 1, 1]
    assert texts(context["memories"]) == ["Answer briefly", "Tabs are banned"]


@pytest.mark.parametrize("count", [1, 2, 40])
def test_twins_are_found_among_few_and_many(count):
    own = ["Ticket 7 is about the staging queue", "🎉", *MANY[100:138]][:count]
    with Workspace(brain_with(own), brain_with([*MANY[:120], "🎉"])) as both:
        found = both.twins(both.brain.memories(), both.brain)
    assert {one.text for one in found} == set(own) & {*MANY[:120], "🎉"}


def test_a_shared_fact_keeps_its_date(project, ask):
    berlin = ask("remember", "I live in Berlin", "--at", "2020-01-01")
    lisbon = ask("remember", "I live in Lisbon", "--global")
    shared = ask("share", berlin["id"])
    assert (shared["created_at"], shared["superseded_by"]) == (berlin["created_at"], lisbon["id"])
    assert ask("share", berlin["id"])["known"]
