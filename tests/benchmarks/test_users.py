import json

from benchmarks import users

REQUEST = {
    "needs": [{"message": 5, "words": "York"}],
    "outdated": [{"message": 1, "words": "Hull"}],
}


def test_a_block_is_right_with_what_it_needs_ahead_of_what_is_outdated():
    blocks = ["York", "York Hull", "Hull York", "Hull", ""]
    assert [users.is_right(one, REQUEST) for one in blocks] == [True, True, False, False, False]


def test_a_user_that_nothing_was_tuned_on_is_mostly_served():
    score = users.score(json.loads(users.USERS[-1].read_bytes()))
    assert min(score) >= 0.65
