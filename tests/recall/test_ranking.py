import random

import bm25s
import pytest

from zenbrain_core import Ranking
from zenbrain_core.storage import bitmaps


def why(brain, query, **options):
    hits = brain.recall(query, limit=10, reinforce=False, **options)
    for hit in hits:
        assert sum(hit.why.values()) == pytest.approx(hit.score)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    return {hit.memory.text: hit.why for hit in hits}


def test_the_score_for_words_is_bm25(brain):
    chance, words = random.Random(0), ["fox", "hen", "owl", "cat", "dog", "elk", "bee", "ant"]
    texts = [chance.choices(words, range(8, 0, -1), k=chance.randint(2, 9)) for _ in range(60)]
    brain.store_many(map(" ".join, texts), kind="episode")
    ranking = Ranking()
    reference = bm25s.BM25(k1=ranking.k1, b=ranking.b, dtype="float64")
    reference.index(texts, show_progress=False)
    expected = reference.get_scores(["owl", "ant"]) * (ranking.k1 + 1)
    hits = brain.recall("owl ant", limit=60, reinforce=False)
    found = sorted(hit.why["words"] for hit in hits if "words" in hit.why)
    assert found == pytest.approx(sorted(score for score in expected if score))


def test_the_best_match_is_found_across_index_blocks(brain):
    fillers = [f"ferry f{number}" for number in range(bitmaps.BLOCK + 50)]
    brain.store_many(["ferry to the blue island", *fillers, "a blue parcel"], kind="episode")
    assert list(why(brain, "blue island ferry"))[:2] == [
        "ferry to the blue island",
        "a blue parcel",
    ]


def chat(brain):
    """Two conversations at once, so that neighbours in one aren't neighbours in the store."""
    for session, speaker, text in [
        ("a", "Ann", "Good morning"),
        ("a", "Ann", "Which instrument do you play?"),
        ("b", "Cy", "Parcel number one"),
        ("b", "Cy", "Parcel number two"),
        ("a", "Bob", "The cello, badly"),
        ("a", "Ann", "Nice"),
        ("a", "Bob", "Out of reach"),
    ]:
        brain.add_turn(speaker, text, session=session)


def test_a_reply_is_found_by_the_question_before_it(brain):
    chat(brain)
    found = why(brain, "What instrument does Bob play?")
    assert next(iter(found)) == "The cello, badly"
    assert {"answers", "neighbours", "conversation", "speaker"} <= found["The cello, badly"].keys()
    assert set(why(brain, "instrument")) == {
        "Good morning",
        "Which instrument do you play?",
        "The cello, badly",
        "Nice",
    }


def test_neighbours_obey_filters_and_close_up_after_forget(brain):
    question = brain.add_turn("Ann", "Which instrument?", tags=["music"])
    aside = brain.add_turn("Bob", "Wait")
    brain.add_turn("Bob", "The cello")
    assert list(why(brain, "instrument", tags=["music"])) == [question.text]
    brain.forget(aside.id)
    assert "answers" in why(brain, "instrument")["The cello"]


def test_a_second_hop_is_found_through_a_name(make_brain):
    def city(brain):
        brain.store_many(
            ["Dana works at Initech", "Initech has its seat in Oslo", "Hooli has its seat in Rome"]
        )
        return why(brain, "In which city does Dana work?")

    found = city(make_brain())
    assert list(found) == ["Dana works at Initech", "Initech has its seat in Oslo"]
    assert "graph" in found["Initech has its seat in Oslo"]
    assert len(city(make_brain(ranking=Ranking(graph=0)))) == 1


@pytest.mark.parametrize(("routing", "hits"), [(True, 1), (False, 2)])
def test_an_easy_query_is_spared_the_graph(make_brain, routing, hits):
    brain = make_brain(dopamine_routing=routing)
    brain.store_many(["Dana works at Initech", "Initech has its seat in Oslo"])
    assert len(why(brain, "Dana city")) == hits


@pytest.mark.parametrize(
    ("details", "signal"), [({"importance": 0.9}, "importance"), ({"pinned": True}, "pinned")]
)
def test_a_marked_memory_leads_its_equals(brain, details, signal):
    brain.store("ferry north", **details)
    brain.store_many([f"ferry f{number}" for number in range(200)])
    text, parts = next(iter(why(brain, "ferry").items()))
    assert text == "ferry north"
    assert parts[signal] > 0


def test_strength_reorders_but_never_buries_the_answer(brain, clock):
    brain.store_many(["ferry north", "ferry timetable"], kind="episode", importance=0.0)
    clock.advance(days=900)
    brain.sleep()
    brain.store("ferry south", importance=0.0)
    found = why(brain, "ferry")
    assert next(iter(found)) == "ferry south"
    assert found["ferry north"]["dormant"] < 0
    brain.store("I am thrilled about the ferry!", importance=1.0, pinned=True)
    assert next(iter(why(brain, "ferry timetable"))) == "ferry timetable"


@pytest.mark.parametrize(("switch", "first"), [(True, "cache north"), (False, "cache south")])
def test_a_like_setting_helps(make_brain, switch, first):
    brain = make_brain(context=switch, builtin_meaning=False)
    brain.store("cache north", task="debugging")
    brain.store("cache south", task="planning")
    assert next(iter(why(brain, "cache", task="debugging"))) == first


@pytest.mark.parametrize(("switch", "second"), [(True, "ferry north"), (False, "ferry south")])
def test_the_best_hit_lifts_what_is_linked_to_it(make_brain, clock, switch, second):
    brain = make_brain(hebbian=switch, builtin_meaning=False)
    brain.store_many(["ferry timetable", "ferry north"], pinned=True)
    clock.advance(hours=1)
    brain.store("ferry south", pinned=True)
    assert list(why(brain, "ferry timetable"))[1] == second


@pytest.mark.parametrize(
    ("signal", "query"),
    [
        ("typos", "instrumnet"),
        ("related_words", "instrumentalist"),
        ("answers", "instrument"),
        ("conversation", "instrument"),
        ("speaker", "Bob cello"),
        ("opening_turn", "morning"),
        ("time_routes", "cello today"),
        ("date", "cello today"),
        ("retention", "cello"),
    ],
)
def test_a_weight_of_zero_switches_a_signal_off(make_brain, signal, query):
    def is_used(brain):
        chat(brain)
        return any(signal in parts for parts in why(brain, query).values())

    assert is_used(make_brain())
    assert not is_used(make_brain(ranking=Ranking(**{signal: 0})))


@pytest.mark.parametrize(("weight", "first"), [(Ranking().names, "Felix"), (0, "Aisha")])
def test_the_named_entity_counts_for_more_than_a_rare_word(make_brain, weight, first):
    brain = make_brain(ranking=Ranking(names=weight), builtin_meaning=False)
    brain.store_many(["Aisha is based in Riga", "Felix plays chess", "Felix lives in Prague"])
    brain.store_many(f"Parcel p{number} is late" for number in range(30))
    assert next(iter(why(brain, "Where is Felix based?"))).startswith(first)
