import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.text.summary import summarise

MOVE = "We moved the billing database to Postgres."
OFFICE = "Dana opens the Lisbon office in May."
UMZUG = "Wir ziehen im Mai nach München."


@pytest.mark.parametrize(
    ("texts", "most", "expected"),
    [
        ([], 3, []),
        (["", " "], 3, []),
        ([MOVE], 0, []),
        (["Hi!"], -1, []),
        (["Hi Ann! " + MOVE, "Thanks, sounds great.", OFFICE], 3, [(0, MOVE), (2, OFFICE)]),
        (["Which database does billing use?", MOVE], 3, [(1, MOVE)]),
        (
            [MOVE, MOVE, "The billing database moved to Postgres.", OFFICE],
            3,
            [(0, MOVE), (3, OFFICE)],
        ),
        (["The cat sat down.", MOVE, "Billing likes Postgres."], 1, [(1, MOVE)]),
        (["Guten Morgen zusammen!", UMZUG, "Vielen Dank, klingt gut."], 3, [(1, UMZUG)]),
        (["Hello!", "Where is the invoice?"], 3, [(1, "Where is the invoice?")]),
        (["Hello!", "Thanks!"], 3, [(0, "Hello!")]),
        (["我喜欢混合检索。我喜欢混合检索。"], 3, [(0, "我喜欢混合检索。")]),
    ],
)
def test_the_summary_covers_without_repeating(texts, most, expected):
    assert summarise(texts, most) == expected


@given(st.lists(st.text() | st.sampled_from([MOVE, OFFICE, UMZUG])), st.integers(0, 4))
def test_sentences_are_quoted_from_their_texts_in_order(texts, most):
    summary = summarise(texts, most)
    assert len(summary) <= most
    assert all(sentence in texts[source] for source, sentence in summary)
    assert summary == sorted(summary, key=lambda pair: pair[0])
