"""The playground in Chromium: the built site on Pyodide, and the same app served from CPython."""

import sys
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.playground.harness import Visitor, hosted, launched

HOSTILE = [
    "<img src=x onerror=window.hacked=1> zebra",
    "\"'><script>window.hacked=1</script> zebra",
    "&lt;b&gt; &amp;lt; $$x^2$$ \\(y\\) **zebra** [a](b)",
    "{{ 7*7 }} ${1+1} @name $x $color 記憶 🧠 zebra",
]


@pytest.fixture(scope="module", params=["site", "served"])
def tab(request, browser):
    if request.param == "site":
        serving = hosted(request.getfixturevalue("site"))
    else:
        serving = launched(sys.executable, "-m", "zenbrain_core", "playground")
    with serving as url, Visitor(browser, url) as visitor:
        yield visitor.open()


@pytest.fixture
def visitor(tab):
    yield tab
    tab.page.set_viewport_size({"width": 1280, "height": 900})
    tab.click("Reset")
    problems, tab.problems = tab.problems, []
    assert problems == []


def close(value):
    return pytest.approx(value, rel=1e-9)


def assert_moment(field, moment):
    exact, shown = field
    assert abs(datetime.fromisoformat(exact) - moment) <= timedelta(milliseconds=1)
    assert shown == f"{moment.day} {moment:%b %Y}"


def assert_same_numbers(visitor, brain, clock):
    assert visitor.now() == clock.now()
    memories = list(brain.memories())
    rows = visitor.fields("tbody tr")
    assert [row["text"][1] for row in rows] == [memory.text for memory in memories]
    for row, memory in zip(rows, memories, strict=True):
        state = brain.inspect(memory.id)
        assert (row["layer"][1], row["emotion"][1]) == (memory.layer, memory.emotion.label)
        assert row.get("status", (None, "active"))[1] == memory.status
        assert_moment(row["due"], state.due_at)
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
    past = visitor.drawn("retention.past")
    drawn = {name: heights[-1] for name, heights in zip(past["name"], past["y"], strict=True)}
    assert drawn == {memory.text: close(brain.retention(memory.id)) for memory in memories}


def assert_same_models(visitor, brain, memory):
    for model in ("fsrs", "ebbinghaus"):
        forecast = visitor.drawn(f"{model}.forecast")
        until = datetime.fromtimestamp(forecast["x"][0][-1] / 1000, visitor.now().tzinfo)
        curve = brain.curve(memory.id, model=model, until=until)
        assert forecast["y"] == [close([point.retention for point in curve.forecast])]
        assert visitor.drawn(f"{model}.past")["y"] == [close([p.retention for p in curve.past])]
        assert visitor.drawn(f"{model}.marks")["y"] == close([m.retention for m in curve.marks])
        [caption] = visitor.fields(f"[data-model={model}]")
        assert caption["retention"][1] == f"{curve.past[-1].retention:.1%}"
        assert_moment(caption["due"], curve.due_at)


def test_add_advance_sleep_and_review_give_the_numbers_of_cpython(visitor, brain, clock):
    assert_same_numbers(visitor, brain, clock)

    visitor.remember("The office printer is on the third floor", "Fact")
    fact = brain.store("The office printer is on the third floor", kind="fact")
    expect(visitor.notice()).to_contain_text("semantic layer")
    assert_same_numbers(visitor, brain, clock)

    visitor.click("+1 week")
    clock.advance(days=7)
    assert_same_numbers(visitor, brain, clock)

    visitor.click("Sleep")
    report = brain.sleep()
    replays = [change for change in report.changes if change.action == "replayed"]
    shown = visitor.fields("[data-change=replayed] li")
    assert (fact.id,) in [change.memory_ids for change in replays]
    assert [(row["before"][1], row["after"][1]) for row in shown] == [
        (f"{change.before:.2f}", f"{change.after:.2f}") for change in replays
    ]
    assert visitor.region("report").locator("li").count() == len(report.changes)
    assert_same_numbers(visitor, brain, clock)

    visitor.grade(fact.id, "Good")
    brain.record_review(fact.id, "good")
    assert_same_numbers(visitor, brain, clock)
    assert_same_models(visitor, brain, fact)
    rules, due_at = visitor.drawn("retention.rules"), brain.inspect(fact.id).due_at
    assert rules["text"] == ["now", f"next review {due_at.day} {due_at:%b %Y}"]
    assert rules["x"] == pytest.approx(
        [at.timestamp() * 1000 for at in (clock.now(), due_at)], abs=1
    )


def test_recall_revives_what_sleep_made_dormant(visitor, brain, clock):
    for step, days in ("+1 month", 30), ("+1 day", 1):
        visitor.click(step)
        clock.advance(days=days)
    visitor.click("Sleep")
    brain.sleep()
    expect(visitor.page.locator("tr", has_text="sandwich")).to_contain_text("dormant")
    assert_same_numbers(visitor, brain, clock)

    visitor.recall("sandwich")
    [hit] = brain.recall("sandwich", limit=5)
    [shown] = visitor.fields("[data-region=hits] li")
    assert float(shown["score"][0]) == close(hit.score)
    expect(visitor.page.locator("tr", has_text="sandwich")).not_to_contain_text("dormant")
    assert_same_numbers(visitor, brain, clock)


def test_a_memory_is_selected_in_the_table_or_at_the_end_of_its_curve(visitor, brain):
    by_word = {word: memory for memory in brain.memories() for word in memory.text.split()}
    visitor.button("Select no. 2").press("Enter")
    visitor.settle()
    assert_same_models(visitor, brain, by_word["sandwich"])
    expect(visitor.button("Select no. 2")).to_be_focused()

    visitor.region("labels").get_by_text("The API allows").click()
    visitor.settle()
    assert_same_models(visitor, brain, by_word["API"])


def test_reset_returns_to_the_example(visitor, brain, clock):
    visitor.remember("Soon gone")
    visitor.click("+1 month")
    visitor.click("Reset")
    assert_same_numbers(visitor, brain, clock)


def test_quick_actions_all_count_and_keep_their_order(visitor):
    start = visitor.now()
    # In one task, so that Python can't have answered any of them before the next.
    visitor.page.locator("main").evaluate(
        """main => {
            for (let count = 1; count <= 10; count++) {
                main.querySelector("[data-step=day]").click();
                main.querySelector("#text").value = `Locker ${count} is free`;
                main.querySelector(".primary").click();
            }
        }"""
    )
    visitor.settle()
    assert visitor.now() == start + timedelta(days=10)
    texts = [row["text"][1] for row in visitor.fields("tbody tr")]
    assert texts[-10:] == [f"Locker {count} is free" for count in range(1, 11)]


@pytest.mark.parametrize("text", HOSTILE)
def test_any_text_stays_text(visitor, text):
    visitor.remember(text, "Fact")
    forecast = visitor.drawn("retention.forecast")
    visitor.point_at(forecast["x"][-1][20], forecast["y"][-1][20])
    expect(visitor.page.locator(".bk-tooltip-row-value", has_text="zebra")).to_have_text(text)

    visitor.click("+1 week")
    visitor.click("Sleep")
    for region in ("table", "labels", "models", "due", "report"):
        expect(visitor.region(region).get_by_text(text, exact=True).first).to_be_visible()
    visitor.recall(text)
    expect(visitor.region("hits").get_by_text(text, exact=True)).to_be_visible()
    assert visitor.page.locator("main :is(img, script, a)").count() == 0
    assert visitor.page.evaluate("window.hacked") is None


def test_refused_input_gets_a_message_and_is_not_lost(visitor, brain, clock):
    visitor.remember("   ")
    expect(visitor.notice()).to_have_text("Type something to remember first.")
    visitor.recall("")
    expect(visitor.notice()).to_have_text("Type a question first.")
    visitor.remember("x" * 2001)
    expect(visitor.notice()).to_contain_text("up to 2,000")
    expect(visitor.page.get_by_label("Add a memory")).to_have_value("x" * 2001)
    assert_same_numbers(visitor, brain, clock)


def test_a_phone_shows_the_main_controls_without_scrolling(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 844})
    visitor.remember("unbroken" * 40)
    visitor.page.evaluate("scrollTo(0, 0)")
    for name in ("Remember", "+1 day", "+1 week", "+1 month", "Sleep"):
        expect(visitor.button(name)).to_be_in_viewport(ratio=1)
    expect(visitor.page.locator("[data-chart=retention]")).to_be_in_viewport(ratio=0.9)
    visitor.page.wait_for_function("document.documentElement.scrollWidth <= 390")


def test_each_tab_has_its_own_memories(visitor, browser, brain, clock):
    visitor.remember("Only in the first tab")
    with Visitor(browser, visitor.url) as second:
        assert_same_numbers(second.open(), brain, clock)
        assert second.problems == []
