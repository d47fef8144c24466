"""Recall by meaning with the built-in table, on each kind of store."""

import random
from datetime import timedelta

import pytest

from tests.doctor.test_check import run
from zenbrain_core import MemoryCoordinator, Ranking, StorageError
from zenbrain_core.meaning import backlog, builtin, builtin_search

DOG, PET = "My dog is called Biscuit", "what pet do I have?"
OFFICE = [
    "invoice",
    "printer",
    "budget",
    "server",
    "meeting",
    "contract",
    "parcel",
    "report",
    "deadline",
    "ticket",
]
ROUTINE = "The quarterly report was sent to the finance team for review. " * 12


def chores(count):
    chance = random.Random(0)
    return [f"The {' '.join(chance.sample(OFFICE, 3))} is number {at}" for at in range(count)]


def vectors_in(brain):
    with brain.engine.reading() as op:
        return op.meanings.seqs(), op.index.terms_between("@sign:", "@sign;")


def test_a_question_needs_no_word_of_its_answer(brain, make_brain, ask):
    others = [brain, make_brain(builtin_meaning=False), make_brain(ranking=Ranking(meaning=0))]
    for one in others:
        one.store_many([DOG, "Staging runs Postgres", "The train leaves at noon"])
    assert [ask(PET, of=one) for one in others] == [[DOG], [], []]
    assert ask("medieval poetry") == ask(PET, scope="other") == ask(PET, tags=["work"]) == []
    [hit] = brain.recall(PET)
    assert hit.why["meaning"] > 0
    assert hit.score == pytest.approx(sum(hit.why.values()))


def test_the_index_finds_it_without_comparing_every_vector(brain, ask, monkeypatch):
    brain.store_many([*chores(300), DOG, *chores(600)[300:]], kind="episode")
    compared, products = set(), builtin_search._products
    monkeypatch.setattr(
        builtin_search, "_products", lambda at, some: compared.update(some) or products(at, some)
    )
    assert ask(PET)[0] == DOG
    assert len(compared) < 150


def test_a_close_meaning_beats_a_chance_word_but_not_all_the_words(brain, ask):
    vegan, chance = "I only eat vegan food", "The tonight show was cancelled"
    brain.store_many([vegan, chance, *chores(20)], kind="episode")
    assert ask("Find a restaurant with a good dinner menu for tonight")[0] == vegan
    assert ask("tonight show")[0] == chance


def test_a_text_in_another_language_still_wins_by_its_words(brain, ask):
    german = "Das Backup läuft jede Nacht auf dem Server"
    brain.store_many([german, "Archives are copied to the storage host"])
    assert ask("backup server")[0] == german


def test_a_long_note_is_found_and_quoted_by_its_best_passage(brain, ask):
    buried = "Our puppy sleeps beside the cat, and the vet sees both animals in spring."
    note = brain.store(f"{ROUTINE}\n{buried}\n{ROUTINE}", kind="episode")
    assert ask("pets") == [note.text]
    context = brain.context("pets", budget=110)
    assert buried in context.text
    assert context.text.count("quarterly") == context.text.count("review.") < 4
    assert [memory.text for memory in context.memories] == [note.text]
    assert brain.context("pets", budget=2000).text.count("quarterly") == 24


def test_the_user_outranks_the_assistant_unless_it_is_asked_about(brain, ask):
    brain.add_turn("user", "Good morning")
    own = brain.add_turn("user", "The hotel in Porto should be quiet").text
    reply = brain.add_turn("assistant", "The hotel in Porto could be the Ribeira").text
    turns = {"kind": "episode"}
    assert ask("Can you tell me about the hotel in Porto?", **turns)[:2] == [own, reply]
    assert ask("Which hotel in Porto did you suggest?", **turns)[:2] == [reply, own]


@pytest.mark.parametrize(
    "query",
    [
        "what did I save today?",
        "What have we stored today",
        "today's notes",
        "Was habe ich heute gespeichert?",
    ],
)
def test_a_question_only_about_a_time_gets_that_times_memories(brain, clock, ask, query):
    brain.store("We save the logs as notes", at=clock.now() - timedelta(days=30))
    today = [memory.text for memory in brain.store_many([DOG, "Staging runs Postgres"])]
    assert sorted(ask(query)) == today
    assert ask("what did I save about volcanoes today?", since=clock.now()) == []


def test_memories_without_vectors_gain_them_in_steps(make_brain, path, ask, monkeypatch):
    monkeypatch.setattr(backlog, "STEP_MEMORIES", 4)
    make_brain(path, builtin_meaning=False).store_many([DOG, *chores(17)], kind="episode")
    brain = make_brain(path)
    assert ask("Biscuit", of=brain)[0] == DOG
    assert len(vectors_in(brain)[0]) == 4
    assert brain.check().problems == ()
    assert ask(PET, of=brain) == []
    brain.sleep()
    assert ask(PET, of=brain) == [DOG]


@pytest.mark.parametrize("is_on", [True, False])
def test_an_edit_or_a_forget_leaves_no_old_vector(make_brain, path, ask, is_on):
    reader, writer = make_brain(path), make_brain(path, builtin_meaning=is_on)
    memory = reader.store(DOG)
    writer.edit(memory.id, "The truck broke down")
    assert (ask(PET, of=reader), len(ask("vehicle trouble", of=reader))) == ([], 1)
    for one in list(writer.memories()):
        writer.forget(one.id)
    assert vectors_in(reader) == ([], [])


def test_a_forgotten_vector_is_gone_from_the_file(tmp_path):
    def is_in_files():
        return any(builtin.encode(DOG) in one.read_bytes() for one in tmp_path.glob("brain.db*"))

    with MemoryCoordinator(tmp_path / "brain.db") as brain:
        memory = brain.store(DOG)
        assert is_in_files()
        brain.forget(memory.id)
        assert not is_in_files()


def test_a_damaged_vector_is_named_and_mended(make_brain, path, ask):
    brain = make_brain(path)
    brain.store(DOG)
    run(path, "UPDATE meanings SET vectors = 'x'")
    with pytest.raises(StorageError, match="doctor"):
        brain.recall(PET)
    assert any("meanings" in problem for problem in brain.check().problems)
    assert brain.check(repair=True).problems == ()
    assert ask(PET, of=brain) == [DOG]


def test_like_facts_about_others_dont_crowd_out_the_named_persons(brain, ask):
    firms = {f"{name}sen": f"{name}corp" for name in ("Ak", "Bo", "Du", "Fi", "Gu", "Ho", "Ki")}
    for person, firm in firms.items():
        brain.store_many([f"{person} works at {firm}", f"{firm} has its seat in {person}ville"])
    assert "Akcorp has its seat in Aksenville" in ask("In which city is the employer of Aksen?")
