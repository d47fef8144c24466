"""The built-in vectors, and the table that they come from."""

import hashlib
import os

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meaning_table import fitting, packing
from zenbrain_core import StorageError
from zenbrain_core.meaning import builtin, table
from zenbrain_core.meaning.builtin import cosine, vector

PAIRS = [
    ("what pet do I have?", "My dog is called Biscuit"),
    ("vehicle trouble", "My car broke down on the highway"),
    ("Which database do we use?", "Billing runs on Postgres"),
    ("Suggest somewhere for dinner", "I only eat at vegan restaurants"),
    ("Do I play an instrument?", "Cello lessons start on Monday"),
]


@pytest.fixture
def own_table(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "PATH", str(tmp_path / "table.bin"))
    monkeypatch.setattr(builtin, "_WORDS", builtin._WordCache())
    table._contents.cache_clear()
    yield tmp_path / "table.bin"
    table._contents.cache_clear()


def test_a_question_is_closest_to_its_answer():
    for at, (question, _) in enumerate(PAIRS):
        cosines = [cosine(vector(question), vector(answer)) for _, answer in PAIRS]
        assert cosines.pop(at) > max(0, *cosines) + 0.15, question


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "?!",
            "12345",
            "xqzvt",
            "a1b2" * 20,
            "Ich wohne in Berlin",
            "Mein Hund heißt Biscuit",
        ),
        *("Mi perro se llama Max", "Je suis allergique aux noix", "我喜欢 Python", "Моя собака"),
    ],
)
def test_what_is_not_english_has_no_vector(text):
    assert vector(text) is None


def test_case_accents_punctuation_and_repeats_change_nothing():
    assert vector("The CAFÉ’s “menu” — the menu! 🎉") == vector("the cafe's menu") is not None


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=60))
def test_any_text_gives_a_vector_of_the_fixed_length_or_none(text):
    if (found := vector(f"this is about {text}")) is not None:
        length = np.linalg.norm(np.frombuffer(found, np.uint8) - float(builtin.ZERO))
        assert len(found) == table.DIMENSIONS
        assert length == pytest.approx(builtin.LENGTH, abs=2)


def test_the_packed_sum_is_the_sum_that_numpy_gives(own_table):
    entries = ["dog", "walk", "##ing", "park", "the"]
    rows = np.random.default_rng(0).normal(size=(5, table.DIMENSIONS)).astype(np.float32)
    rows *= np.array([[3], [2], [0.5], [1], [0.2]], np.float32)
    own_table.write_bytes(packing.pack(entries, rows))
    texts = ["Walking the dog", "the park, the dog"]
    sums = fitting.counts(texts, entries) @ rows
    assert np.allclose(sums[0], rows[[0, 1, 2, 4]].sum(axis=0), atol=1e-5)
    units = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    read = (np.frombuffer(vector(texts[0]), np.uint8) - float(builtin.ZERO)) / builtin.LENGTH
    assert read @ units[0] > 0.98
    assert cosine(*map(vector, texts)) == pytest.approx(units[0] @ units[1], abs=0.03)


def test_a_table_that_is_cut_short_or_missing_is_named(own_table):
    with pytest.raises(StorageError, match=r"table\.bin.*reinstall"):
        vector("a dog")
    own_table.write_bytes(packing.pack(["dog"], np.ones((1, table.DIMENSIONS), np.float32))[:-1])
    with pytest.raises(StorageError, match="damaged"):
        vector("a dog")


def test_the_table_is_small_and_is_the_one_that_stored_vectors_came_from():
    """A new table needs a migration that empties `meanings`, or old and new would be compared."""
    assert os.path.getsize(table.PATH) <= 3_000_000
    assert hashlib.sha256(vector(" ".join(map(" ".join, PAIRS)))).hexdigest()[:12] == "e67790d6319f"
