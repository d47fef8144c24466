from datetime import UTC, datetime, timedelta, timezone
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zenbrain_core import MemoryCoordinator, ZenBrainError

TEXTS = [
    "我喜欢混合检索",
    "我的猫很可爱",
    "東京で寿司を食べました",
    "나는 서울에서 김치를 먹었다",
    "ฉันชอบกินข้าวผัด",
    "मुझे किताबें पसंद हैं",
    "Я живу в Москве",
    "Wir wohnen in München",
    "Die Häuser in der Straße sind alt",
    "Ich habe ein Fahrrad gekauft",
    "The office moved to Koeln",
    "Der Datenbankserver steht im Keller",
    "`get_user_by_id` throws in auth/session.py",
    "The parser is written in C++",
    "The driver is written in C",
    "The client is written in C#",
    "We deploy with Kubernetes",
    "Staging runs PostgreSQL 16",
    "Tests need Python 3.11",
    "The children went swimming at the Café Đà Nẵng 🎉",
    "Send the e-mail to Will in IT",
    "To be or not to be",
    "The house has a garden",
    "Meine Lieblingsfarbe ist grün",
    "The project shipped v2.3.1 to 1,000 users",
    "Ｆｕｌｌｗｉｄｔｈ ﬁles",
]


@pytest.fixture(scope="module")
def find():
    with MemoryCoordinator() as brain:
        brain.store_many(TEXTS, kind="fact")
        yield lambda query: [hit.memory.text for hit in brain.recall(query, reinforce=False)]


@pytest.mark.parametrize(
    ("query", "part"),
    [
        ("检索", "检索"),
        ("我的猫叫什么？", "猫"),
        ("寿司", "寿司"),
        ("김치는 어디에서?", "김치"),
        ("ข้าวผัด", "ข้าวผัด"),
        ("किताबें", "किताबें"),
        ("МОСКВЕ", "Москве"),
        ("munchen", "München"),
        ("Muenchen", "München"),
        ("How big is Muenchen?", "München"),
        ("Mu\u0308nchen", "München"),
        ("Köln", "Koeln"),
        ("Wo ist das Haus?", "Häuser"),
        ("STRASSE", "Straße"),
        ("Was wollte ich kaufen?", "gekauft"),
        ("Datenbank", "Datenbankserver"),
        ("getUserById", "get_user"),
        ("get-user-by-id", "get_user"),
        ("session.py", "session.py"),
        ("auth\\session.py", "session.py"),
        ("kuberentes", "Kubernetes"),
        ("kubernets", "Kubernetes"),
        ("kubarnetis", "Kubernetes"),
        ("cubernetes", "Kubernetes"),
        ("pithon", "Python"),
        ("pythom", "Python"),
        ("Farbe", "Lieblingsfarbe"),
        ("2.3.1", "v2.3.1"),
        ("1000", "1,000"),
        ("k8s", "Kubernetes"),
        ("postgres", "PostgreSQL"),
        ("3.11", "3.11"),
        ("child swim", "children"),
        ("cafe da nang", "Café"),
        ("🎉", "🎉"),
        ("email", "e-mail"),
        ("Who is Will?", "Will"),
        ("IT", "IT"),
        ("to be or not to be", "To be"),
        ("fullwidth file", "ﬁles"),
    ],
)
def test_found_first(find, query, part):
    assert part in find(query)[0]


@pytest.mark.parametrize("language", ["C", "C++", "C#"])
def test_languages_are_told_apart(find, language):
    assert [text.split()[-1] for text in find(language)] == [language]


@pytest.mark.parametrize(
    "query",
    [
        *[
            "zebra migration",
            "What is the weather?",
            "horse",
            "protect",
            "3.12",
            "数据库",
            "Wo ist er?",
        ],
        *["", " ", '"', "a AND", "NEAR(", "*", "%", "'; --", "@scope:default", "\x00\ud800", "the"],
    ],
)
def test_nothing_is_found_for_what_was_never_stored(find, query):
    assert find(query) == []


@settings(max_examples=300)
@given(st.text())
def test_any_query_is_only_text(find, query):
    assert set(find(query)) <= set(TEXTS)


@given(st.text(st.characters(categories=["L", "Nd"]), min_size=1, max_size=12))
def test_a_word_in_any_script_finds_itself(word):
    with MemoryCoordinator() as brain:
        stored = brain.store(f"{word}")
        found = [hit.memory.id for hit in brain.recall(word)]
    # A few letters are only a mark once normalised, and make no word.
    assert found == [stored.id] or not any(
        map(str.isalnum, word.encode("ascii", "ignore").decode())
    )


def test_asking_for_more_than_there_is(brain, ask):
    assert ask("ferry", limit=10) == []
    brain.store_many(["ferry north", "ferry south"])
    assert len(ask("ferry", limit=10)) == 2
    assert ask("ferry", limit=0) == []


def test_scopes_with_one_vocabulary_dont_see_each_other(brain, ask):
    brain.store("Billing uses Redis", scope="a")
    [alone] = brain.recall("billing", scope="a", reinforce=False)
    brain.store_many([f"Billing uses Kafka k{number}" for number in range(9)], scope="b")
    assert brain.recall("billing", scope="a", reinforce=False) == [alone]
    assert ask("redis", scope="b") == ask("billing") == ask("kafak", scope="a") == []
    assert len(ask("billing", scope=brain.scopes(), limit=20)) == 10


def test_filters_apply_before_the_cut(brain, clock, ask):
    then = clock.now() - timedelta(days=40)
    wanted = "a long note in which a ferry is named just once"
    brain.store(wanted, kind="episode", tags=["boat", "trip"], at=then)
    brain.store_many([f"ferry timetable f{number}" for number in range(300)], tags=["boat"])
    tick = timedelta(microseconds=1)
    for filters in [
        {"kind": "episode"},
        {"tags": ["boat", "trip"]},
        {"until": then},
        {"since": then, "until": then},
    ]:
        assert ask("ferry timetable", **filters) == [wanted]
    assert ask("ferry", until=then - tick) == ask("ferry", since=then + tick, kind="episode") == []
    with pytest.raises(ZenBrainError, match="later than until"):
        ask("ferry", since=then + tick, until=then)


def test_a_tag_is_searchable(brain, ask):
    brain.store("Staging runs PostgreSQL 16", tags=["db"])
    assert ask("which database?") == ["Staging runs PostgreSQL 16"]


@pytest.mark.parametrize(
    "query",
    ["deploy problems in the last week", "deploy in den letzten 7 Tagen", "deploy last week"],
)
def test_the_one_recent_match_beats_two_hundred_old_ones(brain, clock, ask, query):
    recent = "We saw one more deploy go wrong, for reasons that nobody has found"
    brain.store(recent, at=clock.now() - timedelta(days=6))
    old = [f"deploy problems d{number}" for number in range(200)]
    brain.store_many(old, at=clock.now() - timedelta(days=90))
    assert ask(query)[0] == recent


@pytest.mark.parametrize("query", ["what happened yesterday?", "Was ist gestern passiert?"])
@pytest.mark.parametrize("zone", [timezone(timedelta(hours=-8)), "America/Los_Angeles"])
def test_yesterday_is_local(make_brain, clock, ask, query, zone):
    brain = make_brain(timezone=zone)
    for day, text in [(4, "I was ill yesterday"), (6, "The ferry left")]:
        clock.set(datetime(2026, 1, day, 7, 30, tzinfo=UTC))  # 23:30 the day before
        brain.store(text)
    clock.advance(hours=9)
    brain.store("The parcel came")
    assert ask(query, of=brain) == ["The ferry left"]


def test_a_date_alone_brings_in_nothing_unrelated(brain, clock, ask):
    brain.store("The ferry left")
    clock.advance(days=1)
    assert ask("kubernetes yesterday") == []


def test_parts_of_a_day(brain, clock, ask):
    brain.store("The ferry left")
    clock.advance(hours=11)
    brain.store("The parcel came")
    assert ask("what happened this morning?") == ["The ferry left"]


@pytest.mark.parametrize("query", ["What happened on 2 January 2026?", "hiking on 2 January"])
def test_a_relative_date_in_a_memory_counts_from_its_own_time(brain, clock, ask, query):
    brain.store("Last Friday I went hiking with the whole team")
    clock.advance(days=70)
    brain.store("Last Friday I went hiking")
    assert ask(query)[0] == "Last Friday I went hiking with the whole team"


def test_a_question_about_when_prefers_a_dated_memory(brain, ask):
    brain.store_many(["The kitchen was painted on 3 May 2025", "The kitchen was painted"])
    assert ask("When was the kitchen painted?")[0].endswith("2025")
    assert ask("kitchen painted")[0].endswith("painted")


def test_the_named_person_comes_first(brain, ask):
    brain.add_turn("Joanna", "My hobbies are writing and long films about the sea", session="a")
    brain.add_turn("Nate", "Hobbies, Joanna! My hobbies are games", session="b")
    brain.store_many(["Tim's hobbies are chess", "Maria's hobbies are knitting and judo"])
    assert ask("Joanna's hobbies")[0].startswith("My hobbies are writing")
    assert ask("Maria's hobbies")[0].startswith("Maria's")


def test_a_role_is_not_a_name(brain, ask):
    brain.add_turn("user", "The ferry is late")
    assert ask("user table") == []


@pytest.mark.parametrize(
    "query",
    [
        "Was habe ich gestern gemacht?",
        "Was geschah gestern?",
        "Worüber haben wir gestern gesprochen?",
        "remind me what we discussed yesterday",
        "recap of yesterday's events",
        "anything interesting yesterday?",
    ],
)
def test_ways_to_ask_about_a_day(brain, clock, ask, query):
    brain.store("The ferry left")
    clock.advance(days=1)
    assert ask(query) == ["The ferry left"]


def test_a_name_is_no_typo_of_a_like_one(brain):
    brain.store("Staging runs PostgreSQL 16")
    [hit] = brain.recall("MySQL")
    assert hit.why.keys() == {"meaning", "retention"}


def test_a_light_word_is_a_match_only_when_the_answer_may_lack_the_others(make_brain, ask):
    brain = make_brain(builtin_meaning=False)
    ask = partial(ask, of=brain)
    brain.store_many(["I like ramen", "I have a new car", "My favourite colour is green"])
    assert ask("Do I like sushi?") == ask("what's new in physics?") == []
    assert ask("What is my favourite film?") == []
    assert ask("What food do I like?") == ask("What do I like?") == ["I like ramen"]


def test_the_owner_comes_before_a_mention(brain, ask):
    owned = "Joanna's main hobby is pottery, which she took up in school"
    brain.store_many([owned, "Nate told Joanna about his hobbies"])
    assert ask("Joanna's hobbies")[0] == owned
