from datetime import UTC, datetime

import pytest

from zenbrain_core import NotFoundError, ZenBrainError

LONG = "The weekly team meeting is held on Tuesday at 10am in the large room on the third floor"


def year(number):
    return datetime(number, 6, 1, tzinfo=UTC)


def statuses(brain):
    return [memory.status for memory in brain.memories()]


@pytest.mark.parametrize(
    ("old", "new", "query"),
    [
        ("I live in Berlin", "I moved to Lisbon", "where do I live?"),
        ("Ich wohne in Berlin", "Ich bin nach Lissabon gezogen", "Wo wohne ich?"),
        ("The service's timeout is 30s", "The timeout of the service is 60s", "timeout"),
        ("Dana works at Acme", "Dana joined Initech as a designer", "Acme"),
        (
            "The API rate limit is 100 per minute",
            "The API rate limit is 500 per minute",
            "rate limit",
        ),
        ("Dana is allergic to nuts", "Dana is not allergic to nuts", "Is Dana allergic?"),
        (LONG, "The team meeting is on Thursday", "In which room is the weekly meeting held?"),
    ],
)
def test_a_changed_fact_supersedes_and_the_old_words_lead_to_it(brain, clock, ask, old, new, query):
    before, then = brain.store(old), clock.now()
    clock.advance(days=3)
    after = brain.store(new)
    brain.sleep()
    assert statuses(brain) == ["superseded", "active"]
    assert ask(query) == [new]
    assert ask(query, as_of=then) == [old]
    seen = brain.inspect(before.id)
    assert (seen.superseded_by, seen.superseded_at) == (after.id, clock.now())
    assert seen.reason
    assert brain.inspect(after.id).supersedes == (before.id,)
    assert brain.history(before.id)[-1].kind == "superseded"
    assert old not in brain.context(query).text


@pytest.mark.parametrize(
    "texts",
    [
        ["My favourite player is Marta", "My brother's favourite player is Kerr"],
        ["Billing uses Redis", "Billing uses Kafka"],
        ["Order 1001 is shipped", "Order 1002 is shipped"],
        ["Ann owes Bob money", "Bob owes Ann money"],
    ],
)
def test_facts_that_can_both_hold_stay(brain, texts):
    brain.store_many(texts)
    brain.sleep()
    assert statuses(brain) == ["active", "active"]
    assert brain.conflicts() == []


@pytest.mark.parametrize(
    "order", [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]
)
def test_time_decides_and_not_the_order_of_arrival(brain, ask, order):
    drinks = ["My drink of choice is " + drink for drink in ("milk", "tea", "coffee")]
    for number in order:
        brain.store(drinks[number], at=year(2022 + number))
    assert ask("my drink") == drinks[2:]
    assert [ask("my drink", as_of=year(when)) for when in (2021, 2022, 2023)] == [
        [],
        drinks[:1],
        drinks[1:2],
    ]


def test_a_fact_can_change_back_and_an_old_telling_doesnt_change_it(brain, ask):
    for when, city in [(2020, "Berlin"), (2021, "Lisbon"), (2020, "Berlin")]:
        brain.store(f"I live in {city}", at=year(when))
    assert statuses(brain) == ["superseded", "active"]
    brain.store("I live in Berlin")
    assert statuses(brain) == ["superseded", "superseded", "active"]
    assert ask("Lisbon") == ["I live in Berlin"]


def test_a_repeat_outdates_a_late_arrival(brain, ask):
    for when, city in [(2020, "Berlin"), (2024, "Berlin"), (2022, "Lisbon")]:
        brain.store(f"I live in {city}", at=year(when))
    assert ask("where do I live?") == ["I live in Berlin"]


def test_many_versions_dont_crowd_out_other_hits(brain, ask):
    brain.store("The rate limit applies to every client of the public gateway")
    brain.store_many(f"The rate limit is {number}" for number in range(200))
    assert ask("rate limit")[0] == "The rate limit is 199"
    assert len(ask("rate limit")) == 2


def test_supersession_keeps_to_its_scope_passes_a_pin_on_and_has_a_switch(make_brain):
    brain, off = make_brain(), make_brain(supersession=False)
    for each in (brain, off):
        each.store("I live in Berlin", pinned=True)
        each.store("I live in Oslo", scope="novel")
        each.store("I live in Lisbon")
    assert statuses(brain) == ["superseded", "active", "active"]
    assert [memory.pinned for memory in brain.memories()] == [True, False, True]
    assert statuses(off) == ["active"] * 3


def test_explicit_supersession_and_its_undoing(brain, ask):
    old = brain.store("Billing uses Redis", scope="work")
    new = brain.store("Queues are all Kafka", supersedes=old.id)
    assert ask("redis", scope="work") == [new.text]
    for cause, target in [("is superseded", old), ("itself", new)]:
        with pytest.raises(ZenBrainError, match=cause):
            brain.store(new.text, supersedes=target.id)
    assert brain.reinstate(old.id).status == "active"
    assert ask("redis", scope="work") == [old.text]


def disputed(brain):
    return brain.store("I live in Berlin"), brain.store("I live in Lisbon", confidence="inferred")


def test_a_guess_only_opens_a_conflict(make_brain, path):
    older, newer = disputed(make_brain(path))
    brain = make_brain(path)
    [conflict] = brain.conflicts()
    assert (conflict.older.id, conflict.newer.id) == (older.id, newer.id)
    assert statuses(brain) == ["active", "active"]
    assert brain.inspect(older.id).belief < 0.7
    assert brain.context("where do I live?").text.count("disputed") == 2
    assert brain.conflicts(scope="other") == []


@pytest.mark.parametrize(
    ("keep", "after"),
    [
        ("newer", ["superseded", "active"]),
        ("older", ["active", "superseded"]),
        ("both", ["active", "active"]),
    ],
)
def test_resolving(brain, keep, after):
    older, _ = disputed(brain)
    [conflict] = brain.conflicts()
    with pytest.raises(ZenBrainError, match="keep must be"):
        brain.resolve(conflict.id, "neither")
    brain.resolve(conflict.id, keep)
    brain.sleep()
    assert (statuses(brain), brain.conflicts()) == (after, [])
    assert brain.inspect(older.id).belief == 0.7
    with pytest.raises(NotFoundError):
        brain.resolve(conflict.id, keep)


@pytest.mark.parametrize("switch", [True, False])
def test_sleep_notices_a_denial_that_storing_could_not_read(make_brain, switch):
    brain = make_brain(conflicts=switch)
    brain.store_many(["Squash commits before merging", "Never squash commits before merging"])
    actions = [change.action for change in brain.sleep().changes]
    assert len(brain.conflicts()) == actions.count("conflict_opened") == switch
    assert actions.count("belief_moved") == 2 * switch
    assert statuses(brain) == ["active", "active"]


def test_invalidate_retires_whole_phrases_and_tags(brain, clock, ask):
    kept = brain.store_many(["The webpacker gem is old", "Node 1.20 is fine", "It is in C++"])
    kept += [brain.add_turn("Ann", "I like webpack"), brain.store("Use webpack", scope="other")]
    gone = [
        brain.store("Webpack's cache is slow"),
        brain.store("Bundles are big", tags=["webpack"]),
    ]
    then = clock.now()
    clock.advance(days=1)
    assert [one.id for one in brain.invalidate("webpack", "moved to vite")] == [m.id for m in gone]
    assert brain.invalidate("Node 1", "x") == brain.invalidate("in C", "x") == []
    assert brain.inspect(gone[0].id).reason == "moved to vite"
    assert (ask("cache"), ask("cache", as_of=then)) == ([], [gone[0].text])
    assert {brain.get(memory.id).status for memory in kept} == {"active"}
    with pytest.raises(ZenBrainError, match="no word"):
        brain.invalidate(".*", "everything")


def test_after_an_edit_new_words_find_it_and_old_words_dont(brain, clock, ask):
    memory = brain.store("The ferry is blue", tags=["boat"])
    clock.advance(days=4)
    retention = brain.retention(memory.id)
    edited = brain.edit(memory.id, "The parcel is red", tags=["post"], confidence="verified")
    assert (edited.id, brain.retention(memory.id)) == (memory.id, retention)
    assert ask("parcel") == ask("post", tags=["post"]) == [edited.text]
    assert ask("ferry") == ask("boat") == ask("ferrry") == []
    assert brain.inspect(memory.id).belief == 0.95
    assert brain.store("The ferry is blue").id != memory.id
    assert brain.store("The parcel is red").id == memory.id


def test_an_edit_is_a_new_statement(brain, clock):
    typo, _ = brain.store_many(["The API rate lmit is 500", "The API rate limit is 100"])
    clock.advance(days=1)
    brain.edit(typo.id, "The API rate limit is 500")
    assert statuses(brain) == ["active", "superseded"]


def test_forgetting_a_link_of_a_chain_keeps_the_rest(brain, ask):
    _, middle, last = brain.store_many(f"I live in {city}" for city in ("Berlin", "Oslo", "Lisbon"))
    brain.forget(middle.id)
    assert ask("Berlin") == [last.text]
    brain.forget(last.id)
    assert (ask("Berlin"), statuses(brain)) == ([], ["superseded"])


def test_a_correction_finds_its_fact_behind_many_like_it(brain):
    old = brain.store("The API rate limit is 100 per minute")
    names = [f"svc{first}{second}" for first in "abcdefg" for second in "abcdef"]
    brain.store_many(f"The {name} rate limit is 7 per minute" for name in names)
    brain.store("The API rate limit is 500 per minute")
    assert [memory.id for memory in brain.memories(status="superseded")] == [old.id]


def test_a_clock_that_steps_back_loses_no_correction(brain, clock, ask):
    for number in (100, 500, 100):
        latest = brain.store(f"The limit is {number}")
        clock.advance(seconds=-2)
        assert ask("limit") == [latest.text]


def test_a_successor_keeps_the_tags(brain, ask):
    brain.store("The limit is 100", tags=["api"])
    brain.store("The limit is 500")
    assert ask("limit", tags=["api"]) == ["The limit is 500"]


def test_a_date_in_the_query_reaches_what_held_then(brain, ask):
    brain.store("My drink of choice is coffee", at=year(2024))
    brain.store("My drink of choice is tea", at=year(2022))
    assert ask("What was my drink of choice in 2023?")[0].endswith("tea")
    assert "until 2024-06-01" in brain.context("my drink in 2023").text
    assert ask("What was my drink of choice in 2025?") == ["My drink of choice is coffee"]


def test_an_earlier_spell_of_a_known_fact_is_kept_once(brain, ask):
    for _ in range(2):
        for when, drink in [(2024, "coffee"), (2022, "tea"), (2020, "coffee")]:
            brain.store(f"My drink of choice is {drink}", at=year(when))
    assert statuses(brain) == ["active", "superseded", "superseded"]
    assert ask("drink", as_of=year(2021)) == ["My drink of choice is coffee"]


@pytest.mark.parametrize(("speaker", "first"), [("Ann", "Lisbon"), ("Bob", "Berlin")])
def test_a_correction_in_conversation_outranks_what_its_speaker_said(
    brain, clock, ask, speaker, first
):
    brain.add_turn("Ann", "I live in Berlin", session="a")
    clock.advance(days=9)
    brain.add_turn(speaker, "I moved to Lisbon", session="b")
    assert ask("where does Ann live?")[0].endswith(first)
    assert statuses(brain) == ["active", "active"]


def test_sleep_doesnt_bring_a_corrected_value_back(brain, clock, ask):
    for session in "abc":
        brain.add_turn("Ann", "The API rate limit is 100 per minute", session=session)
        clock.advance(days=1)
    current = brain.store("The API rate limit is 500 per minute")
    assert {"consolidated", "superseded"} <= {change.action for change in brain.sleep().changes}
    assert ask("API rate limit", kind="fact") == [current.text]
    assert ask("API rate limit")[0] == current.text


def test_one_fact_opens_few_conflicts_and_they_weigh_once(brain):
    for number in range(20):
        first = brain.store(f"Billing {'now ' * bool(number)}uses Queue{chr(97 + number)}")
    assert 0 < len(brain.conflicts()) <= 3 * 19
    assert brain.inspect(first.id).belief == pytest.approx(0.7 * (1 - 0.5 * 0.7))


def test_an_edit_that_takes_a_correction_back_restores_the_old_fact(brain):
    old, new = brain.store_many(["I live in Berlin", "I moved to Lisbon"])
    with pytest.raises(ZenBrainError, match="superseded"):
        brain.edit(old.id, "Parking is free")
    brain.edit(new.id, "I moved to Porto")
    assert statuses(brain) == ["superseded", "active"]
    brain.edit(new.id, "My sister moved to Porto")
    assert statuses(brain) == ["active", "active"]


def test_two_peoples_preferences_dont_replace_each_other(brain):
    brain.capture("Ann: I prefer tabs over spaces.\nBob: I prefer spaces over tabs.")
    assert [(one.speaker, one.status) for one in brain.memories()] == [
        ("Ann", "active"),
        ("Bob", "active"),
    ]


def test_a_terse_correction_that_fits_several_facts_replaces_none(brain):
    brain.store_many(["The server runs on port 8080", "The proxy runs on port 3128"])
    brain.store("Correction: port 9090")
    assert statuses(brain) == ["active"] * 3
    assert len(brain.conflicts()) == 2


def test_a_hit_brings_the_newer_side_of_its_conflict(brain, ask):
    texts = ["My name is Tom and I live in Berlin", "I moved to Lisbon"]
    brain.store_many(texts)
    assert ask("where do I live?") == texts[::-1]


@pytest.mark.parametrize(("speaker", "corrects"), [("assistant", False), ("user", True)])
def test_an_assistant_does_not_correct_the_user(brain, clock, speaker, corrects):
    brain.add_turn("user", "The API rate limit is 100 per minute", session="a")
    clock.advance(days=1)
    brain.add_turn(speaker, "The API rate limit is 500 per minute", session="b")
    hits = brain.recall("API rate limit", reinforce=False)
    [earlier] = [hit for hit in hits if "100" in hit.memory.text]
    assert ("outdated" in earlier.why) == corrects
