from datetime import timedelta

import pytest

from zenbrain_core import NotFoundError, ZenBrainError, trim_messages
from zenbrain_core.model import Procedure

TALK = """Ann: Morning! We decided to use Postgres for billing.
Bob: Nice. Always run the migrations before a deploy.
Ann: The build failed because the lockfile was stale. Lunch?
Bob: I prefer small pull requests."""


def test_all_seven_layers_survive_a_restart(make_brain, path):
    with make_brain(path) as brain:
        brain.focus("Release 2.1")
        brain.add_turn("Ann", "Hello")
        brain.store("The ferry left", kind="episode")
        brain.share(brain.store("Dana leads billing").id, "work")
        brain.store("To reset the cache, run make clean")
        brain.set_core("persona", "Be brief")
        before = brain.health()
    health = make_brain(path).health()
    assert health == before
    assert health.layers == {
        "working": 1,
        "short_term": 1,
        "episodic": 2,
        "semantic": 2,
        "procedural": 1,
        "core": 1,
        "cross_context": 2,
    }
    assert health.statuses["active"] == 6


def test_a_procedure_keeps_its_steps_and_tools(brain):
    steps = ("Tag it", "Run:\n2. make dist\nTools: none", "Wait 3. Then upload")
    stored = brain.add_procedure("Release a version", steps, tools=["git", "twine"])
    assert brain.inspect(stored.id).procedure == Procedure(
        "Release a version", steps, ("git", "twine")
    )


@pytest.mark.parametrize(
    ("text", "trigger", "steps"),
    [
        ("How to release: tag, build, then upload", "How to release", ("tag", "build", "upload")),
        ("To restart: 1. Stop it 2. Start it", "To restart", ("Stop it", "Start it")),
    ],
)
def test_a_procedure_stored_as_prose_has_steps_too(brain, text, trigger, steps):
    assert brain.inspect(brain.store(text).id).procedure == Procedure(trigger, steps, ())


def test_procedures_rank_by_trigger_and_by_success(brain, ask):
    works = brain.add_procedure("Free disk space", ["Delete logs"])
    fails = brain.add_procedure("Free disk space", ["Prune images"])
    brain.add_procedure("Backup", ["Free disk space"])
    assert ask("free disk space")[:2] == [fails.text, works.text]
    for result, memory in [("good", works), ("good", works), ("bad", works), ("bad", fails)]:
        brain.outcome(result, ids=memory.id)
    assert ask("free disk space")[0] == works.text
    assert brain.inspect(works.id).success_rate == pytest.approx(2 / 3)


def test_a_core_block_is_replaced_by_its_label(brain):
    old = brain.set_core("persona", "Be brief")
    assert brain.set_core("persona", "Be brief") == old
    new, other = brain.set_core("persona", "Be warm"), brain.set_core("user", "Ann, in Graz")
    assert brain.core_blocks() == [new, other]
    assert brain.get(old.id).status == "superseded"
    assert '"persona": "Be warm"' in brain.context().text


@pytest.mark.parametrize(
    "overflow",
    [
        lambda brain, block: brain.set_core(block.label, "x" * 2001),
        lambda brain, block: brain.edit(block.id, "x" * 2001),
        lambda brain, block: brain.set_core("fifth", "x"),
        lambda brain, block: brain.store("x", kind="core"),
    ],
)
def test_overflowing_core_memory_is_refused_and_changes_nothing(make_brain, path, overflow):
    with make_brain(path) as brain:
        blocks = [brain.set_core(label, label * 1000) for label in "abcd"]
        blocks[3] = brain.set_core("d", "e" * 1000)
        with pytest.raises(ZenBrainError, match="characters"):
            overflow(brain, blocks[0])
    assert make_brain(path).core_blocks() == blocks


def test_short_term_holds_fifty_turns_until_the_conversation_ends(brain, clock, ask):
    turns = [brain.add_turn("Ann", f"Parcel number {number} came") for number in range(52)]
    turns.append(brain.add_turn("Bob", "We decided to move the launch to Oslo in March"))
    assert brain.short_term() == turns[-50:]
    summary = brain.end_conversation()
    assert turns[-1].id in brain.inspect(summary.id).sources
    assert (brain.short_term(), brain.end_conversation()) == ([], None)
    [talk] = brain.conversations()
    assert (talk.turns, talk.ended, talk.summary) == (53, True, summary.text)
    assert turns[0].text in ask("parcel 0")
    again = brain.add_turn("Ann", "Back again")
    assert brain.short_term() == [again]
    brain.forget(turns[-1].id)
    assert brain.conversations()[0].summary is None
    with pytest.raises(NotFoundError, match="no conversation"):
        brain.end_conversation("other")


def test_a_model_can_write_the_summary(make_brain):
    brain = make_brain(llm=lambda prompt: "They chose Oslo." if "Oslo" in prompt else "")
    turn = brain.add_turn("Bob", "We decided to move the launch to Oslo")
    summary = brain.end_conversation()
    assert (summary.text, brain.inspect(summary.id).sources) == ("They chose Oslo.", (turn.id,))


@pytest.mark.parametrize("switch", [True, False])
def test_a_fragment_is_completed(make_brain, switch):
    brain = make_brain(hopfield=switch)
    texts = [
        "The kubernetes cluster restarts at midnight",
        "The cluster is big",
        "Lunch is at noon",
    ]
    wanted, *_ = (brain.add_turn("Ann", text) for text in texts)
    assert brain.complete("kubern clust midnig") == (wanted if switch else None)
    assert brain.complete("restarts at") == wanted
    assert brain.complete("marmalade") is None


def test_an_entity_is_seen_across_scopes_only_on_request(brain, ask):
    work = brain.store("Dana leads billing", scope="work")
    home = brain.add_turn("Dana", "Bring a salad", scope="home")
    brain.store("Omar leads search", scope="work")
    assert brain.entity("dana") == {"home": [home], "work": [work]}
    assert ask("billing", scope="home") == []


def test_a_shared_memory_has_its_origin_and_follows_it(brain, ask):
    origin = brain.store("The API rate limit is 100", scope="work")
    copy = brain.share(origin.id, "home")
    assert brain.share(origin.id, "home") == copy
    assert (copy.source, brain.inspect(copy.id).sources) == ("shared from work", (origin.id,))
    brain.edit(origin.id, "The API rate limit is 200")
    assert ask("rate limit", scope="home") == ["The API rate limit is 200"]
    latest = brain.store("The API rate limit is 500", scope="work")
    assert ask("rate limit", scope="home") == [latest.text]
    brain.forget(latest.id)
    assert ask("rate limit", scope="home") == []


def test_a_briefing_says_where_work_stands(make_brain, path, clock):
    with make_brain(path) as brain:
        brain.store("The ferry is blue")
        clock.advance(days=1)
        brain.snapshot("Half of the migration is done")
        snapshot, handoff = brain.snapshot("Migration done"), brain.handoff("Check the logs")
        later = brain.add_task("Write the notes")
        sooner = brain.add_task("Rotate keys", owner="Dana", due=clock.now() + timedelta(days=2))
        done = brain.finish_task(brain.add_task("Book a room").memory.id)
        brain.store("The parcel came", kind="episode")
        new = brain.store("The lift is slow")
        clock.advance(days=90)
        brain.sleep()
    brain = make_brain(path)
    briefing = brain.briefing()
    assert (briefing.snapshot, briefing.handoff) == (snapshot, handoff)
    assert (briefing.tasks, briefing.new) == ((sooner, later), (new,))
    assert '[2026-01-06, due 2026-01-08] "Dana": "Rotate keys"' in briefing.text
    assert len(brain.briefing(since=clock.now() - timedelta(days=99)).new) == 2
    assert [task.done_at for task in brain.tasks(done=True)] == [done.done_at]
    assert brain.briefing(scope="other").text == ""


def test_capture_keeps_the_lessons_once(brain):
    lessons = brain.capture(TALK)
    assert [(memory.tags, memory.kind) for memory in lessons] == [
        (("decision",), "fact"),
        (("rule",), "fact"),
        (("error",), "episode"),
        (("preference",), "fact"),
    ]
    assert [memory.id for memory in brain.capture(TALK)] == [memory.id for memory in lessons]


@pytest.mark.parametrize("framing", ["observe", "suggest", "assert"])
def test_feeding_context_back_doesnt_grow_the_store(brain, clock, framing):
    brain.capture(TALK)
    brain.set_core("rules", "Never push to main")
    brain.add_task("We must never skip the review", due=clock.now())
    brain.focus("We decided to ship on Friday")
    for _ in range(50):
        block = brain.context("postgres migrations build pull", framing=framing).text
        brain.capture(f"User: {block}\n{brain.briefing().text}")
        brain.capture(block.removeprefix("<memory>").removesuffix("</memory>"))
    assert len(list(brain.memories())) == 6


def test_trimming_keeps_a_call_with_its_results_and_the_last_user_turn():
    messages = [
        {"role": "system", "content": "Be brief"},
        {"role": "user", "content": "old " * 9},
        {"role": "user", "content": "What is the weather?"},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "a"}, {"id": "b"}]},
        {"role": "tool", "tool_call_id": "a", "content": "rain " * 9},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "b"}]},
        {"role": "assistant", "content": "Rain"},
    ]
    kept = {tuple(map(messages.index, trim_messages(messages, budget))) for budget in range(200)}
    assert kept == {(0, 2), (0, 2, 6), (0, 2, 3, 4, 5, 6), (0, 1, 2, 3, 4, 5, 6)}
    with pytest.raises(ZenBrainError, match=r"messages\[0\]"):
        trim_messages(["hello"], 10)


def test_trimming_keeps_a_call_whose_result_came_after_the_users_turn():
    call, result = {"role": "assistant", "tool_calls": [{"id": "a"}]}, {"role": "tool"}
    messages = [call, {"role": "user", "content": "Hurry"}, result]
    assert trim_messages(messages, 0) == messages


def test_full_core_memory_fits_the_default_context(brain):
    texts = [f"Rule {number}: " + "be brief and kind. " * 100 for number in (1, 2)]
    for text in texts:
        brain.store(text, kind="core")
    assert all(text in brain.context().text for text in texts)


def test_a_document_does_not_crowd_a_briefing(brain):
    lesson = brain.store("Never deploy on Fridays")
    brain.add_document("handbook.md", "# Holidays\n\nEveryone gets thirty days.")
    assert brain.briefing().new == (lesson,)
