import pytest

from tests.stores import bytes_of
from zenbrain_core import NotFoundError


def files(path):
    return bytes_of(path).lower()


def test_forget_leaves_no_trace_in_the_open_files(make_brain, path, clock, ask):
    brain, other_process = make_brain(path), make_brain(path)
    brain.store_many(f"parcel number p{number}" for number in range(300))
    secret = brain.add_turn(
        "Zyxspeaker", "parcel zyxword " * 600, session="zyxtalk", tags=["zyxtag"], scope="zyxscope"
    )
    brain.add_turn("Ann", "A parcel came", session="other")
    for _ in range(3):
        clock.advance(days=2)
        brain.recall("parcel", scope="zyxscope")
        brain.sleep()
    assert b"zyxword" in files(path)
    brain.forget(secret.id)
    assert b"zyx" not in files(path)
    assert secret.id.encode() not in files(path)
    assert ask("zyxword", of=other_process, scope="zyxscope") == []
    assert len(list(other_process.memories())) == 301


def test_forget_takes_history_and_links_and_frees_no_id(brain, ask):
    kept, gone = brain.store_many(["ferry north", "ferry south"])
    brain.forget(gone.id)
    for call in (brain.get, brain.history, brain.retention, brain.curve, brain.forget):
        with pytest.raises(NotFoundError, match=gone.id):
            call(gone.id)
    assert brain.associations(kept.id) == []
    assert ask("ferry") == ["ferry north"]
    assert brain.store("ferry south").id != gone.id
