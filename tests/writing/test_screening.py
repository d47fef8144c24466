"""Names are stored as they are, so a credential can't be one."""

import pytest

from tests.stores import bytes_of
from zenbrain_core import InvalidInputError

TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQr" * 2
WRITES = [
    lambda brain, name: brain.store("Tea is at four", scope=name),
    lambda brain, name: brain.add_turn("Ann", "Hello", session=name),
    lambda brain, name: brain.share(brain.store("Tea is at four").id, name),
    lambda brain, name: brain.add_document("a.md", "Oil it.", scope=name),
    lambda brain, name: brain.focus("Tea", scope=name),
    lambda brain, name: brain.entries("c").put("k", 1, scope=name),
]


@pytest.mark.parametrize("write", WRITES)
def test_a_token_is_refused_as_a_name_and_a_random_id_is_not(brain, write):
    with pytest.raises(InvalidInputError, match="looks like a credential") as refusal:
        write(brain, TOKEN)
    assert TOKEN not in str(refusal.value)
    write(brain, TOKEN.removeprefix("ghp_"))
    write(brain, "auth-3f2504e0-4f89-11d3-9a0c-0305e82c3301")


def test_a_recall_keeps_no_name_that_holds_nothing(make_brain, path):
    brain = make_brain(path)
    brain.store("Tea is at four")
    assert not brain.recall("tea", scope=TOKEN)
    assert brain.recall("tea", scope=[TOKEN, "default"])
    assert TOKEN.encode() not in bytes_of(path)


def test_a_name_that_is_in_use_stays_usable(make_brain, path):
    make_brain(path, redaction=False).store("Tea is at four", scope=TOKEN)
    assert make_brain(path).store("Lunch is at noon", scope=TOKEN).scope == TOKEN


def test_metadata_keeps_its_ids_and_loses_a_named_value(brain):
    ids = {"doc": TOKEN[4:], "session": "3f2504e0-4f89-11d3-9a0c-0305e82c3301"}
    setting = {"name": "DB_PASSWORD", "value": "letmein"}
    kept = brain.store("It is deployed", metadata={**ids, "env": setting}).metadata
    assert kept == {**ids, "env": {"name": "DB_PASSWORD", "value": "[redacted password]"}}
