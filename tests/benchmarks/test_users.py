import json
from statistics import fmean

from benchmarks import users

REQUEST = {
    "needs": [{"message": 5, "words": "York"}],
    "outdated": [{"message": 1, "words": "Hull"}],
}


def test_a_block_is_right_with_what_it_needs_ahead_of_what_is_outdated():
    blocks = ["York", "York Hull", "Hull York", "Hull", ""]
    assert [users.is_right(one, REQUEST) for one in blocks] == [True, True, False, False, False]


def test_the_users_that_nothing_was_tuned_on_are_mostly_served():
    scores = [users.score(json.loads(path.read_bytes())) for path in users.USERS[3:]]
    assert min(map(fmean, zip(*scores, strict=True))) >= 0.7
