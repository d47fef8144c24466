"""The first screen's controls: adding, time, sleep and looking back."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.playground.checks import (
    assert_same_numbers,
)
from tests.playground.harness import MAIN_BUTTONS, PATIENCE_MS
from zenbrain_playground import example


def test_the_first_screen_has_one_of_each_main_control(visitor):
    for name in MAIN_BUTTONS:
        expect(visitor.page.get_by_role("button", name=name)).to_have_count(1)
        expect(visitor.button(name)).to_be_in_viewport(ratio=1)
    expect(visitor.page.get_by_role("textbox").first).to_have_accessible_name("Add a memory")


def test_add_advance_sleep_and_review_give_the_numbers_of_cpython(visitor, brain, clock):
    assert_same_numbers(visitor, brain, clock)
    visitor.remember("The office printer is on the third floor", "Fact")
    fact = brain.store("The office printer is on the third floor", kind="fact")
    expect(visitor.notice()).to_contain_text("semantic layer")
    visitor.click("+1 week")
    clock.advance(days=7)
    assert_same_numbers(visitor, brain, clock)

    visitor.click("Sleep")
    report = brain.sleep()
    replays = [change for change in report.changes if change.action == "replayed"]
    shown = visitor.fields("[data-sleep=replayed] li")
    assert (fact.id,) in [change.memory_ids for change in replays]
    assert [(row["before"][1], row["after"][1]) for row in shown] == [
        (f"{change.before:.2f}", f"{change.after:.2f}") for change in replays
    ]
    assert visitor.region("view").locator("li").count() == len(report.changes)

    visitor.grade(fact.id, "Good")
    brain.record_review(fact.id, "good")
    assert_same_numbers(visitor, brain, clock)
    due_at = brain.inspect(fact.id).due_at
    expect(visitor.region("plot")).to_contain_text(f"next review {due_at.day} {due_at:%b %Y}")


def test_play_pause_next_review_nightly_sleep_and_undo(visitor, brain, clock):
    start = clock.now()
    visitor.click("Play")
    expect(visitor.region("clock")).to_contain_text(
        re.compile(r"day (1[5-9]|[2-9]\d)"), timeout=PATIENCE_MS
    )
    visitor.click("Pause")
    assert visitor.now() >= start + timedelta(days=3)
    visitor.click("Undo")
    assert visitor.now() == start

    visitor.click("Next review")
    due_at = min(at for one in brain.memories() if (at := brain.inspect(one.id).due_at) > start)
    assert timedelta() <= visitor.now() - due_at < timedelta(seconds=1)
    visitor.click("Undo")

    visitor.page.get_by_label("Sleep every night").check()
    visitor.click("+1 week")
    for _ in range(7):
        clock.advance(days=1)
        brain.sleep()
    assert_same_numbers(visitor, brain, clock)


def test_quick_actions_all_count_and_keep_their_order(visitor):
    start = visitor.now()
    # In one task, so that Python can't have answered any of them before the next.
    visitor.page.locator("main").evaluate(
        """main => {
            for (let count = 1; count <= 8; count++) {
                main.querySelector("[data-step=day]").click();
                main.querySelector("#text").value = `Locker ${count} is free`;
                main.querySelector(".primary").click();
            }
        }"""
    )
    visitor.settle()
    assert visitor.now() == start + timedelta(days=8)
    assert visitor.texts() == [f"Locker {count} is free" for count in range(8, 0, -1)]
    visitor.click("Next page")
    assert visitor.texts()[-1] == "Staging runs PostgreSQL 16"


def test_refused_input_gets_a_message_and_is_not_lost(visitor, brain, clock):
    visitor.remember("   ")
    expect(visitor.notice()).to_have_text("Type something to remember first.")
    visitor.remember("x" * 2001)
    expect(visitor.notice()).to_contain_text("up to 2,000")
    expect(visitor.page.get_by_label("Add a memory")).to_have_value("x" * 2001)
    assert_same_numbers(visitor, brain, clock)


def test_a_slow_double_click_acts_once(visitor):
    visitor.click("+1 month")
    good = visitor.region("due").get_by_role("button", name="Good").last
    box = good.bounding_box()
    # The page's own clock spaces the clicks, whatever the load.
    visitor.page.evaluate(
        "() => Object.defineProperty(MouseEvent.prototype, 'timeStamp', "
        "{configurable: true, get: () => window.fakeTime})"
    )
    for time in 1e9, 1e9 + 250:
        visitor.page.evaluate("time => window.fakeTime = time", time)
        visitor.page.mouse.click(box["x"] + 9, box["y"] + 9)
        visitor.settle()
    visitor.page.evaluate("delete MouseEvent.prototype.timeStamp")
    assert visitor.copied("Copy as Python").count("record_review") == 1


def test_sleep_is_played_and_can_be_skipped_or_left_out(visitor):
    scene = visitor.page.locator(".scene")
    visitor.page.clock.install()
    visitor.page.clock.pause_at(datetime.now() + timedelta(hours=1))  # noqa: DTZ005
    visitor.click("Sleep")
    expect(scene).to_contain_text("No. 1: used since the last sleep")
    expect(visitor.page.locator(".curve[data-lit] .ghost")).to_have_count(1)
    visitor.page.clock.run_for(2000)
    expect(scene).to_contain_text("An episode becomes a fact")
    visitor.click("Skip")
    expect(scene).to_be_hidden()
    visitor.click("Undo")
    visitor.page.emulate_media(reduced_motion="reduce")
    visitor.click("Sleep")
    assert scene.is_hidden()
    visitor.page.emulate_media(reduced_motion="no-preference")
    visitor.page.clock.resume()


def test_dragging_the_timeline_shows_and_asks_the_past(visitor, brain, clock):
    box = visitor.page.get_by_label("Look back").bounding_box()
    middle, mouse = box["y"] + box["height"] / 2, visitor.page.mouse
    mouse.move(box["x"] + box["width"] - 6, middle)
    mouse.down()
    mouse.move(box["x"] + box["width"] / 6, middle, steps=12)
    mouse.up()
    visitor.settle()
    assert (visitor.now(), len(visitor.texts())) == (example.START + timedelta(days=2), 3)
    visitor.recall("award")
    expect(visitor.notice()).to_have_text("As of 7 Jan 2026: No memory matches that.")
    visitor.click("Back to now")
    assert_same_numbers(visitor, brain, clock)
