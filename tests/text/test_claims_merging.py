"""Which similar texts may merge, and that no text breaks the rules. Pairs are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.text.claims import Relation, compare, may_merge, same_statement, topic

SAME = """
The API is fast. | the API is fast
I don't eat meat | I do not eat meat
I'm a nurse | I am a nurse!
The cache is cleared on restart | On restart, the cache is cleared
Dana has a dog | Well, Dana really has a dog
I have 3 kids | I have three kids
The backups run nightly | Backups run nightly
My favourite colour is blue | My favorite color is blue
Ich wohne in München | Ich wohne ja in München.
"""

NEAR = """
I had lunch with Ann | I had a nice lunch with Ann
Ich habe ein Fahrrad gekauft | Ich habe ein neues Fahrrad gekauft
User asked for shorter answers | The user asked for shorter answers again
"""

DIFFERENT = """
The limit is 100 | The limit is 500
I have two kids | I have three kids
The timeout is 30 s | The timeout is 30 ms
The timeout is 30s | The timeout is 30m
It costs $5 | It costs €5
We use Python 3.1 | We use Python 3.10
The offset is -5 | The offset is 5
x > 5 | x < 5
x != 5 | x = 5
We met on Monday | We met on Tuesday
We met in May | We met in June
Ann fixed the bug | Bob fixed the bug
I met Andrea | I met Andreas
I had lunch | I had lunch with Ann
We use C | We use C++
get_user throws | get_users throws
Dana is allergic to nuts | Dana is not allergic to nuts
Dana eats meat | Dana never eats meat
My player is Marta | My brother's player is Marta
My car is red | Your car is red
He fixed the bug | She fixed the bug
I fixed the bug | She fixed the bug
The server is down | The staging server is down
Ann owes Bob | Bob owes Ann
I owe Bob money | Bob owes me money
The dog bit the man | The man bit the dog
We moved from Redis to Kafka | We moved from Kafka to Redis
I prefer tabs over spaces | I prefer spaces over tabs
Ann is 30 and Bob is 40 | Ann is 40 and Bob is 30
Ann likes tea and Bob likes coffee | Ann likes coffee and Bob likes tea
The cache is enabled | The cache is disabled
The light is on | The light is off
Run tests before the merge | Run tests after the merge
I drink tea | I drink coffee
I take coffee with milk | I take coffee without milk
I live in Berlin | I lived in Berlin
I moved to Lisbon | I might move to Lisbon
We deploy on Friday | We must deploy on Friday
The tests pass | The tests almost pass
Dana lives in Rome | Dana lives in Rome?
The key is under the mat | The key is on the mat
I flew to Rome | I flew from Rome
Ich trinke Tee | Ich trinke Kaffee
Ich habe einen Hund | Ich habe keinen Hund
Ich wohne in Berlin | Ich wohnte in Berlin
Anna schuldet Bernd Geld | Bernd schuldet Anna Geld
Wir treffen uns am Montag | Wir treffen uns am Freitag
我喜欢茶 | 我喜欢咖啡
👍 | 👎
Alice approved the PR | Alice rejected the PR
The flight is at 9am | The flight is at 9pm
Ann sent the file to Bob | Bob sent the file to Ann
Vitamin A is good for you | Vitamin is good for you
The meeting is at 3 | The meeting is at 3:30
Ann is taller than Bob | Bob is taller than Ann
The server is up | The server is down
I logged in | I logged out
I took the bus | I missed the bus
I had lunch | I skipped lunch
I got the job | I lost the job
Das Licht ist an | Das Licht ist aus
Williams won the match | William won the match
We use HTTP | We use HTTPS
Plan A failed | Plan B failed
"""


def pairs(table: str) -> list[list[str]]:
    found = [line.split(" | ") for line in table.strip().splitlines()]
    return found + [pair[::-1] for pair in found]


@pytest.mark.parametrize(("one", "other"), pairs(SAME))
def test_one_statement_in_two_spellings(one, other):
    assert same_statement(one, other)
    assert may_merge(one, other)


@pytest.mark.parametrize(("one", "other"), pairs(NEAR))
def test_near_wordings_may_merge_but_are_not_the_same(one, other):
    assert may_merge(one, other)
    assert not same_statement(one, other)


@pytest.mark.parametrize(("one", "other"), pairs(DIFFERENT))
def test_similar_is_not_the_same(one, other):
    assert not may_merge(one, other)
    assert not same_statement(one, other)


WORDS = """I we my the a Dana Dana's port is was has not no now moved switched stopped used from to
    in on at per and instead of 5 10am 2024 May 3. 1-²-2024 years old = : , . ? 's n't ich bin habe
    nicht sondern aufgehört statt jetzt wohne gezogen prefer over replaced with since as update"""
TEXTS = st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join)


@given(TEXTS, TEXTS, st.sampled_from(["", "I ", "The port ", "Ich "]))
def test_any_two_texts_get_consistent_answers(one, other, opening):
    one, other = opening + one, opening + other
    if compare(one, other).relation is not Relation.UNRELATED:
        assert topic(one) == topic(other) is not None
    assert compare(one, one).relation is Relation.UNRELATED
    assert may_merge(one, other) == may_merge(other, one)


@pytest.mark.parametrize("filler", ["a", "1", "1 ", "not ", "= ", "Monday and "])
def test_a_difference_at_the_end_of_a_long_text_is_seen(filler):
    text = "The limit is " + filler * (50_000 // len(filler))
    assert not may_merge(text + " 1", text + " 2")
    assert topic(text + " 1") == topic(text + " 2")
