"""Metadata, filters and erasing a user, from the command line."""

import pytest

from zenbrain_core import MemoryCoordinator


def test_metadata_is_stored_filtered_edited_and_forgotten(ask, zenbrain):
    phone = ask("remember", "Wants a refund", "--metadata", "by=phone", "--metadata", "n=17")
    ask("remember", "Got the refund form", "--metadata", '{"by": "a=b", "n": 3}')
    for command in (["recall", "refund"], ["list"]):
        [found] = ask(*command, "--where", '{"n": {"$gt": 10}}')
        assert found["metadata"] == {"by": "phone", "n": 17}
    assert "Wants" not in ask("context", "refund", "--where", "by=a=b")["text"]
    ask("edit", phone["id"], "--metadata", "by=post")
    assert '{"by": "post"}' in zenbrain("inspect", phone["id"]).out
    assert zenbrain("forget", "--where", "{}", "--yes").code != 0
    assert ask("forget", "--where", "by=post", "--yes")["forgotten"] == 1


@pytest.mark.parametrize(
    "given", [["phone"], ["{by: 1}"], ["[1]"], ["=1"], ["a=1", "--where", "a=2"]]
)
def test_a_bad_filter_is_named(zenbrain, given):
    result = zenbrain("recall", "refund", "--where", *given)
    assert (result.code, "--where" in result.err) == (2, True)


def test_a_users_turns_feedback_and_erasure(ask, zenbrain, monkeypatch):
    monkeypatch.setenv("ZENBRAIN_DB", "brain.db")
    with MemoryCoordinator("brain.db") as brain:
        for scope, speaker in [("ann", "Ann"), ("ann", "Bot"), ("ben", "Ben")]:
            brain.add_turn(speaker, "The kettle?", scope=scope, session="mon")
        brain.focus("A thought", scope="ann")
    [hit] = ask("recall", "kettle", "--scope", "ann", "--speaker", "ann", "--session", "mon")
    ask("recall", "kettle", "--scope", "ben")
    assert "name the scope" in zenbrain("outcome", "bad").err
    assert [one["id"] for one in ask("outcome", "bad", "--scope", "ann")] == [hit["id"]]
    assert "add --yes" in zenbrain("forget-scope", "ann").err
    assert ask("forget-scope", "ann", "--dry-run")["memories"] == 2
    assert ask("forget-scope", "ann", "--yes")["forgotten"] == 2
    with MemoryCoordinator("brain.db") as brain:
        assert (brain.scopes(), brain.working_memory(scope="ann")) == (["ben"], [])
