"""Comparisons of what the page shows with what the engine computes in CPython."""

from datetime import datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe

from zenbrain_playground.catalogue import PAGE

HOSTILE = [
    "<img src=x onerror=window.hacked=1> zebra",
    "\"'></textarea><script>window.hacked=1</script> zebra",
    "&lt;b&gt; &amp;lt; {{ 7*7 }} ${1+1} \\(y\\) **a** 記憶 🧠 zebra",
]


def named(brain, word):
    return next(memory for memory in brain.memories() if word in memory.text)


def close(value):
    return pytest.approx(value, rel=1e-9)


def as_drawn(value):
    """A chart keeps two decimals of a percentage."""
    return pytest.approx(value, abs=1e-4)


def assert_moment(field, moment):
    exact, shown = field
    assert abs(datetime.fromisoformat(exact) - moment) <= timedelta(milliseconds=1)
    assert shown == f"{moment.day} {moment:%b %Y}"


def assert_same_numbers(visitor, brain, clock):
    visitor.view("Memories")
    assert visitor.now() == clock.now()
    memories = list(brain.memories(newest_first=True))[:PAGE]
    rows = visitor.fields("tbody tr")
    assert [row["text"][1] for row in rows] == [memory.text for memory in memories]
    drawn = [(name, past[-1]) for name, past, _ in visitor.drawn("retention")]
    curves = visitor.page.locator(".curve[data-origin]")
    moved_on = curves.evaluate_all("curves => curves.map(one => one.dataset.origin)")
    assert {*moved_on} <= {id for one in memories for id in brain.inspect(one.id).sources}
    for row, memory in zip(rows, memories, strict=True):
        state = brain.inspect(memory.id)
        assert (row["layer"][1], row["emotion"][1]) == (memory.layer, memory.emotion.label)
        assert row.get("status", (None, "active"))[1] == memory.status
        assert_moment(row["due"], state.due_at)
        if memory.id not in moved_on:
            assert (memory.text, as_drawn(state.retention)) in drawn
        for name, form in (
            ("retention", "{:.1%}"),
            ("stability", "{:.1f} d"),
            ("difficulty", "{:.2f}"),
        ):
            value = getattr(state, name)
            if value is None:
                assert name not in row
            else:
                assert (float(row[name][0]), row[name][1]) == (close(value), form.format(value))


def assert_accessible(visitor):
    violations = Axe().run(visitor.page).response["violations"]
    assert [
        (found["id"], found["nodes"][0]["html"][:200], found["nodes"][0]["failureSummary"])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ] == []
