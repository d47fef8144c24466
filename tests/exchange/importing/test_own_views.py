"""What is exported for reading can be imported again."""

import pytest

from zenbrain_core import MemoryCoordinator

TEXTS = [
    "=SUM(A1) is the total",
    "'Tis the season;=1+1",
    "Steps:\n- one\n\n    @two & <b>*three*</b> C:\\dir &amp;\n1. four",
    "The API rate limit is 500 per minute",
]


def described(memories):
    return [
        (one.text, one.kind, one.scope, one.tags, one.created_at, one.speaker, one.pinned)
        for one in memories
    ]


@pytest.mark.parametrize("name", ["all.csv", "all.md"])
def test_what_holds_comes_back_as_it_was(brain, clock, tmp_path, name):
    brain.store("The API rate limit is 100 per minute", scope="work")
    clock.advance(days=1)
    for text in TEXTS:
        last = brain.store(text, kind="fact", scope="work", tags=["-a_", "b c"])
    brain.pin(last.id)
    brain.add_turn("Ann", "We shipped!", session="s1")
    brain.export(tmp_path / name)
    with MemoryCoordinator(clock=clock) as other:
        report = other.import_file(tmp_path / name)
        assert (report.problems, report.left_out) == ((), {"superseded memories": 1})
        assert described(other.memories()) == described(brain.memories(status="active"))
