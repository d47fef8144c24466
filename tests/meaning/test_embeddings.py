import json
import subprocess
import sys

import pytest
from huggingface_hub import hf_hub_download

from zenbrain_core import ModelWarning, ZenBrainError
from zenbrain_core.algorithms.similarity import hashed_vector
from zenbrain_core.embeddings import OnnxEmbedder

TEXTS = ["My car broke down on the highway", "Dana is allergic to nuts", "Staging runs Postgres"]


@pytest.fixture(scope="module")
def minilm():
    return OnnxEmbedder()


def hashed(texts):
    return [hashed_vector(text) for text in texts]


def backwards(texts):
    return [vector[::-1] for vector in hashed(texts)]


def has_meaning(brain, query):
    return ["meaning" in hit.why for hit in brain.recall(query, reinforce=False)]


def test_a_paraphrase_with_no_shared_word_is_found(make_brain, path, minilm, ask):
    plain = make_brain(path, builtin_meaning=False)
    plain.store_many(TEXTS)
    assert ask("vehicle trouble", of=plain) == []
    brain = make_brain(path, embedder=minilm)
    assert ask("vehicle trouble", of=brain) == [TEXTS[0]]
    assert ask("vehicle trouble", of=brain, scope="other") == []
    assert ask("medieval poetry", of=brain) == []


def test_a_texts_vector_doesnt_depend_on_its_batch(minilm):
    together = minilm([TEXTS[0], "Hi", "word " * 2000])
    assert together.shape == (3, 384)
    assert together[1] == pytest.approx(minilm(["Hi"])[0], abs=1e-5)


def test_a_missing_model_is_a_clear_error(tmp_path):
    with pytest.raises(ZenBrainError, match="can't load the model"):
        OnnxEmbedder(tmp_path)


def test_another_process_adds_and_forgets_without_a_stale_view(make_brain, path, minilm, ask):
    reader, writer = make_brain(path, embedder=minilm), make_brain(path, embedder=minilm)
    writer.store(TEXTS[1])
    assert ask("vehicle trouble", of=reader) == []
    car = writer.store(TEXTS[0])
    assert ask("vehicle trouble", of=reader) == [car.text]
    writer.forget(car.id)
    assert ask("vehicle trouble", of=reader) == []


def test_each_text_is_embedded_once(make_brain, path):
    seen = []

    def counting(texts):
        seen.extend(texts)
        return hashed(texts)

    make_brain(path, embedder=counting).store_many(TEXTS)
    assert has_meaning(make_brain(path, embedder=counting), "allergic to nuts") == [True]
    assert [seen.count(text) for text in TEXTS] == [1, 1, 1]


@pytest.mark.parametrize("other", [backwards, lambda texts: [[1.0, 2.0]] * len(texts)])
def test_two_embedders_are_never_mixed(make_brain, path, dump, other):
    first = make_brain(path, embedder=hashed)
    first.store_many(TEXTS)
    second, before = make_brain(path, embedder=other), dump()
    for call in (second.recall, second.store):
        with pytest.raises(ZenBrainError, match=r"made by the embedder 'hashed'.*reembed"):
            call("nuts")
    assert dump() == before
    second.reembed()
    assert has_meaning(second, "allergic to nuts")[0]
    with pytest.raises(ZenBrainError, match="reembed"):
        first.recall("nuts")


@pytest.mark.parametrize(
    "broken",
    [lambda texts: 1 / 0, lambda texts: [], lambda texts: [[float("nan")] * 384] * len(texts)],
)
def test_a_failing_embedder_loses_no_write_and_is_caught_up_with(make_brain, broken):
    current = [hashed]
    brain = make_brain(embedder=lambda texts: current[0](texts))
    brain.store(TEXTS[0])
    current[0] = broken
    with pytest.warns(ModelWarning, match="embedder"):
        brain.store(TEXTS[1])
    with pytest.warns(ModelWarning):
        assert has_meaning(brain, "allergic to nuts") == [False]
    current[0] = hashed
    brain.sleep()
    assert has_meaning(brain, "allergic to nuts") == [True]


def test_the_core_needs_no_extra_and_names_a_missing_one():
    code = """
import sys
from zenbrain_core import MemoryCoordinator, ZenBrainError
brain = MemoryCoordinator()
brain.store("ferry"), brain.context("ferry"), brain.sleep()
assert not {"numpy", "socket", "asyncio"} & set(sys.modules)
sys.modules["numpy"] = None
try:
    MemoryCoordinator(embedder=len)
except ZenBrainError as error:
    print(error)
"""
    assert 'pip install ".[embeddings]"' in subprocess.check_output(
        [sys.executable, "-c", code], text=True
    )


def test_an_edited_text_isnt_found_by_its_old_vector(make_brain, ask):
    def picky(texts):
        return hashed(texts) if "Lunch is at noon" not in texts else None

    brain = make_brain(embedder=picky)
    memory = brain.store(TEXTS[1])
    assert ask("allergic to nuts", of=brain) == [memory.text]
    with pytest.warns(ModelWarning):
        brain.edit(memory.id, "Lunch is at noon")
    assert ask("allergic to nuts", of=brain) == []


def test_a_speakers_name_is_left_out_of_the_embedded_query(make_brain):
    seen = []
    brain = make_brain(embedder=lambda texts: seen.extend(texts) or hashed(texts))
    brain.add_turn("Ann", "I play the cello")
    brain.recall("What is Ann's instrument?")
    brain.recall("Ann")
    assert "What is instrument?" in seen
    assert "What is Ann's instrument?" not in seen
    assert seen[-1] == "Ann"


def test_prefixes_go_before_questions_and_memories(make_brain):
    seen = []

    def embedder(texts):
        seen.extend(texts)
        return hashed(texts)

    embedder.query_prefix, embedder.passage_prefix = "query: ", "passage: "
    brain = make_brain(embedder=embedder)
    brain.store(TEXTS[1])
    brain.recall("nuts")
    assert {f"passage: {TEXTS[1]}", "query: nuts"} <= set(seen)


def test_a_model_whose_cosines_are_all_high_needs_no_setting(make_brain, minilm, ask):
    brain = make_brain(embedder=lambda texts: [[*vector, 2.0] for vector in minilm(texts)])
    brain.store_many(TEXTS)
    assert (ask("vehicle trouble", of=brain), ask("medieval poetry", of=brain)) == ([TEXTS[0]], [])


def test_a_models_own_pooling_and_prompts_are_used(tmp_path, minilm):
    for name in ("tokenizer.json", "onnx/model.onnx"):
        (tmp_path / name.split("/")[-1]).symlink_to(hf_hub_download(minilm.name, name))
    (tmp_path / "1_Pooling").mkdir()
    modes = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    (tmp_path / "1_Pooling/config.json").write_text(json.dumps(modes))
    (tmp_path / "config_sentence_transformers.json").write_text('{"prompts": {"query": "Q: "}}')
    own, told = OnnxEmbedder(tmp_path), OnnxEmbedder(pooling="cls")
    assert (own.query_prefix, own.passage_prefix) == ("Q: ", "")
    assert own(TEXTS) == pytest.approx(told(TEXTS))
    assert own(TEXTS)[0] @ minilm(TEXTS)[0] < 0.9
    with pytest.raises(ZenBrainError, match="pooling must be"):
        OnnxEmbedder(pooling="median")


def test_one_refused_text_costs_the_others_nothing(make_brain):
    def picky(texts):
        if any("Parcel 77 " in text for text in texts):
            raise ValueError("too long")
        return hashed(texts)

    brain = make_brain(embedder=picky)
    with pytest.warns(ModelWarning) as warned:
        brain.store_many([f"Parcel {number} came" for number in range(200)], kind="episode")
    with brain.engine.reading() as op:
        assert set(range(200)) - op.vectors.of(range(200)).keys() == {77}
    assert len(warned) == 1


@pytest.mark.parametrize("has_worked", [True, False])
def test_an_embedder_that_is_down_is_called_once_in_a_recall(make_brain, path, has_worked):
    calls, is_up = [], [has_worked]

    def flaky(texts):
        calls.append(texts)
        return hashed(texts) if is_up[0] else None

    brain = make_brain(path, embedder=flaky)
    if has_worked:
        brain.store("The ferry leaves at noon")
    make_brain(path).store_many([f"Parcel {number} came" for number in range(300)], kind="episode")
    is_up[0], calls[:] = False, []
    with pytest.warns(ModelWarning):
        assert brain.recall("parcel")
    assert len(calls) == 1


LONG_NOTE = (
    "The committee went through the budget for the coming year, line by line. "
    * 30
    + "On the way home my car broke down on the highway. The engine smoked and wouldn't start "
    "again, so it was towed to a garage. The mechanic thinks that the water pump has failed, and "
    "that the brakes and two of the tyres are worn out as well. The repair will take all week."
)


def test_the_end_of_a_long_text_is_found_although_the_model_reads_only_a_start(
    make_brain, minilm, ask
):
    brain = make_brain(embedder=minilm)
    brain.store_many([LONG_NOTE, *TEXTS[1:]])
    assert ask("vehicle trouble", of=brain) == [LONG_NOTE]


def test_the_vectors_of_passages_pass_the_doctor_and_an_export(make_brain, tmp_path):
    brain = make_brain(embedder=hashed)
    brain.store_many([LONG_NOTE, *TEXTS])
    assert brain.check().problems == ()
    brain.export(tmp_path / "out.jsonl")
    copy = make_brain(tmp_path / "copy.db", embedder=hashed)
    copy.restore(tmp_path / "out.jsonl")
    hits = (one.recall("towed car", reinforce=False) for one in (brain, copy))
    assert len({tuple(hit.why["meaning"] for hit in some) for some in hits}) == 1


def test_an_embedder_is_never_sent_more_than_a_batch_of_passages(make_brain):
    sizes = []

    def counting(texts):
        sizes.append(len(texts))
        return hashed(texts)

    make_brain(embedder=counting).store_many(f"{n}. {LONG_NOTE}" for n in range(80))
    assert max(sizes) <= 256 < sum(sizes)
