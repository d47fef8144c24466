import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import distance

from zenbrain_core.algorithms import similarity

vectors = st.lists(st.floats(0.1, 9) | st.floats(-9, -0.1), min_size=4, max_size=4)


def test_fnv1a_gives_the_published_values():
    hashes = [similarity.fnv1a(data) for data in (b"", b"a", b"foobar")]
    assert hashes == [0x811C9DC5, 0xE40C292C, 0xBF9CF968]


@given(vectors, vectors)
def test_cosine_agrees_with_scipy(one, other):
    assert similarity.cosine(one, other) == pytest.approx(1 - distance.cosine(one, other), abs=1e-9)


def test_jaccard_and_empty_input():
    assert similarity.jaccard({1, 2, 3}, {2, 3, 4}) == 0.5
    assert similarity.jaccard(set(), set()) == similarity.cosine([0], [1]) == 0


def test_hashed_vectors_are_unit_length_and_close_for_a_typo():
    word, typo, other = map(similarity.hashed_vector, ["kubernetes", "kuberentes", "marmalade"])
    assert (len(word), math.hypot(*word)) == (384, pytest.approx(1))
    assert similarity.cosine(word, typo) > 0.3 > similarity.cosine(word, other)
    sparse = map(similarity.sparse_vector, ["kubernetes", "kuberentes"])
    assert similarity.sparse_cosine(*sparse) == pytest.approx(similarity.cosine(word, typo))


def test_a_hashed_vector_depends_on_nothing_but_its_text():
    assert similarity.sparse_vector("A") == {0xE40C292C % 384: 1.0}


@pytest.mark.parametrize(
    ("text", "negated"),
    [("It isn’t so", True), ("Ich habe keine Zeit", True), ("A notable knot", False)],
)
def test_negation(text, negated):
    assert similarity.is_negated(text) is negated


@pytest.mark.parametrize(
    ("one", "other", "edits"), [("kitten", "sitting", 3), ("form", "from", 1), ("", "ab", 2)]
)
def test_edit_distance(one, other, edits):
    assert similarity.edit_distance(one, other) == similarity.edit_distance(other, one) == edits
