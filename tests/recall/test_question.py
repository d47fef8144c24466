"""What a query is taken to ask for."""

import pytest


@pytest.mark.parametrize(
    "query", ["what did I save recently?", "my latest notes", "What happened lately?"]
)
def test_a_question_about_lately_alone_gets_the_newest(brain, clock, ask, query):
    texts = ["We bought a kayak", "The ferry leaves at noon", "Bread costs three euros"]
    for text in texts:
        brain.store(text)
        clock.advance(days=20)
    assert ask(query, limit=2) == texts[:0:-1]
    assert ask("what did I buy recently?")[0] == texts[0]
