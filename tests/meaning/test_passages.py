from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core import Config, MemoryCoordinator
from zenbrain_core.meaning import passages
from zenbrain_core.recall import excerpts

PIECES = ["Ferry", " ", ". ", "\n", "late " * 30, "x" * 450, "。", "1. ", "Dr. ", "? "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(TEXTS)
def test_passages_cover_the_text_and_none_is_huge(text):
    parts = [text[start:end] for start, end in passages.spans(text)]
    assert "".join(parts) == text
    assert max(map(len, parts)) <= 700


def test_a_title_an_initial_or_a_number_ends_no_sentence():
    sentences = ["Ask Dr. Lee or J. Doe about v2.1 today. ", "Why?\n", "1. Pay it"]
    text = "".join(sentences)
    assert [text[start:end] for start, end in passages.sentences(text, 0, len(text))] == sentences


@given(TEXTS, st.integers(0, 300))
def test_an_excerpt_is_a_part_of_its_text(text, budget):
    with MemoryCoordinator() as brain:
        memory = brain.store("The ferry")
        with brain.engine.reading() as op:
            record = op.record(memory.id)._replace(text=f"So {text}")
    [quoted] = excerpts.for_block(Config(), [record], "late ferry", budget)
    assert quoted.text.strip("… ") in record.text
