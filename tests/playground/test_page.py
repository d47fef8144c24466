"""The built site in Chromium. The tests share one tab, which each leaves at the example."""

import re
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.playground.checks import (
    HOSTILE,
    as_drawn,
    assert_accessible,
    assert_moment,
    assert_same_numbers,
    close,
)
from tests.playground.harness import PATIENCE_MS, Visitor, hosted
from zenbrain_core import Config, MemoryCoordinator, SimulatedClock
from zenbrain_playground import example, lessons, packing, wording
from zenbrain_playground.scenario import Scenario

MAIN_BUTTONS = ("Remember", "+1 day", "+1 week", "+1 month", "Sleep", "Recall")


@pytest.fixture(scope="module")
def tab(browser, site):
    with hosted(site) as url, Visitor(browser, url) as visitor:
        yield visitor.open()


@pytest.fixture
def visitor(tab):
    yield tab
    tab.page.set_viewport_size({"width": 1280, "height": 900})
    tab.page.emulate_media(color_scheme="light")
    tab.page.keyboard.press("Escape")
    tab.click("Reset")
    problems = tab.problems.copy()
    tab.problems.clear()
    assert problems == []


def named(brain, word):
    return next(memory for memory in brain.memories() if word in memory.text)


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


def test_ranking_shows_each_part_and_the_prompt_and_revives(visitor, brain, clock):
    for _ in range(2):
        visitor.click("+1 month")
        clock.advance(days=30)
    visitor.click("Sleep")
    brain.sleep()
    assert named(brain, "sandwich").status == "dormant"
    assert_same_numbers(visitor, brain, clock)

    visitor.recall("sandwich")
    [hit] = brain.recall("sandwich")
    [shown] = visitor.fields("[data-region=hits] li")
    parts = {f"why {name}": part for name, part in hit.why.items() if part}
    assert {name: float(exact) for name, (exact, _) in shown.items()} == close(
        {"score": hit.score, **parts}
    )
    assert visitor.region("hits").locator(".bar").count() == len(parts)
    expect(visitor.region("hits")).to_contain_text("It has words of the question: “sandwich”")
    prompt = brain.context("sandwich", budget=400, reinforce=False).text
    assert visitor.page.locator("[data-part=prompt]").text_content() == prompt
    assert_same_numbers(visitor, brain, clock)


def test_history_shows_every_event_and_both_models(visitor, brain):
    memory = named(brain, "Staging")
    visitor.page.locator(".labels").get_by_text("The API allows").click()
    visitor.settle()
    expect(visitor.page.locator("tr.selected")).to_contain_text("The API allows")
    visitor.region("table").get_by_role("button", name="History of no. 1").press("Enter")
    visitor.settle()
    expect(visitor.region("view")).to_be_focused()
    assert [float(row["stability"][0]) for row in visitor.fields(".events li")] == close(
        [event.stability for event in reversed(brain.history(memory.id))]
    )
    for model in wording.MODELS:
        until = visitor.page.locator(f"[data-chart={model}]").get_attribute("data-until")
        curve = brain.curve(memory.id, model=model, until=datetime.fromisoformat(until))
        [(_, past, forecast)] = visitor.drawn(model)
        assert past + forecast == as_drawn([one.retention for one in curve.past + curve.forecast])
        assert_moment(visitor.fields(f"[data-model={model}]")[0]["due"], curve.due_at)


def test_the_zooming_chart_draws_the_engines_curves(visitor, brain, clock):
    view = visitor.view("History")
    expect(visitor.page.locator("[data-plot=history] canvas").first).to_be_visible()
    visitor.click("+1 week")
    clock.advance(days=7)
    until = datetime.fromisoformat(view.locator("[data-chart=fsrs]").get_attribute("data-until"))
    for model in wording.MODELS:
        curve = brain.curve(named(brain, "Staging").id, model=model, until=until, points=200)
        drawn = visitor.page.evaluate(
            "name => [...Bokeh.documents[0].get_model_by_name(name).data.retention]",
            f"{model} forecast",
        )
        assert drawn == close([point.retention for point in curve.forecast])
    visitor.view("Memories")
    expect(visitor.page.locator("[data-plot=history]")).to_be_hidden()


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


def test_layers_count_what_is_put_in_them(visitor):
    def counts():
        cards = visitor.page.locator("[data-layer]").all()
        return {one.get_attribute("data-layer"): one.locator("data").inner_text() for one in cards}

    view = visitor.view("Layers")
    assert list(counts().values()).count("0") == 5
    view.get_by_label("Text for a layer").fill("Mind the gap")
    visitor.click("Add")
    expect(view.locator("[data-layer=working]")).to_contain_text("Mind the gap")
    visitor.click("Fill every layer")
    assert len(counts()) == 7
    assert "0" not in counts().values()


def test_the_map_has_the_engines_links_and_lights_up_and_selects(visitor, brain):
    def column(source, name):
        return visitor.page.evaluate(
            "([source, name]) => [...Bokeh.documents[0].get_model_by_name(source).data[name]]",
            [source, name],
        )

    view, canvas = visitor.view("Map"), visitor.page.locator("[data-plot=map] canvas").first
    view.get_by_label("Number of the other memory").fill("3")
    visitor.click("Link")
    brain.link(named(brain, "Staging").id, named(brain, "API").id, "supports")
    graph, [figures] = brain.graph(), visitor.fields("[data-part=health]")
    assert float(figures["fiedler"][0]) == pytest.approx(graph.health.fiedler, rel=1e-6)
    assert len(column("map edges", "x0")) == sum(one.kind != "mentions" for one in graph.edges)
    expect(view.locator("[data-part=links]")).to_contain_text("No. 1 supports no. 3")

    visitor.recall("sandwich")
    ids = column("map dots", "id")
    lit = {id for id, halo in zip(ids, column("map dots", "halo"), strict=True) if halo}
    assert lit == {hit.memory.id for hit in brain.recall("sandwich")}

    canvas.scroll_into_view_if_needed()
    x, y = visitor.page.evaluate(
        """row => {
            const {data} = Bokeh.documents[0].get_model_by_name("map dots");
            const plot = Bokeh.index.find_one(Bokeh.documents[0].get_model_by_name("map"));
            const {left, top} = plot.canvas_view.el.getBoundingClientRect(), {frame} = plot;
            const [x, y] = [frame.x_scale.compute(data.x[row]), frame.y_scale.compute(data.y[row])];
            return [left + x, top + y];
        }""",
        ids.index(named(brain, "backups").id),
    )
    visitor.page.mouse.move(x, y, steps=3)
    expect(visitor.page.get_by_text("episode, retention")).to_be_visible()
    visitor.page.mouse.click(x, y)
    expect(view.locator("[data-part=selected]")).to_contain_text("Moved the backups")
    assert len(column("map labels", "name")) > 2


def test_the_calendar_has_each_memory_on_its_day(visitor, brain, clock):
    view = visitor.view("Calendar")
    for memory in brain.memories():
        day = max(brain.inspect(memory.id).due_at, clock.now()).date()
        expect(view.locator(f"[data-day='{day}']", has_text=memory.text)).to_have_count(1)


def test_a_conflict_is_resolved(visitor):
    view = visitor.view("Memories")
    visitor.click("Add two facts that clash")
    assert_accessible(visitor)
    visitor.click("Keep the older")
    expect(view.locator(".conflict")).to_have_count(0)
    expect(view.locator("tr", has_text="superseded")).to_contain_text("500")


def test_what_if_replays_the_history_both_ways(visitor, brain, clock):
    visitor.click("+1 week")
    clock.advance(days=7)
    view = visitor.view("What if")
    view.get_by_label("What if", exact=True).select_option("replay")
    visitor.settle()
    other_clock = SimulatedClock(example.START)
    with MemoryCoordinator(clock=other_clock, config=Config(replay=False)) as other:
        staging = example.play(other, other_clock)
        other_clock.advance(days=7)
        expected = other.retention(staging.id)
    actual = brain.retention(named(brain, "Staging").id)
    assert expected < actual
    drawn = {name: past[-1] for name, past, _ in visitor.drawn("what_if")}
    assert drawn == as_drawn({"As it is": actual, "What if": expected})

    view.get_by_label("What if", exact=True).select_option("half_life")
    for half_life, slower in ("3", False), ("20", True):
        view.get_by_role("slider").fill(half_life)
        visitor.settle()
        row = visitor.fields("tr:has-text('sandwich')")[0]
        assert (float(row["other"][0]) > float(row["actual"][0])) is slower


def test_each_lesson_takes_a_guess_and_then_shows_the_result(visitor, brain, clock):
    visitor.click("Or take a lesson")
    view, result = visitor.region("view"), visitor.page.locator("[data-part=result]")
    view.get_by_role("button", name="Forgetting").click()
    for number, (name, lesson) in enumerate(lessons.LESSONS.items(), 1):
        visitor.settle()
        expect(view).to_contain_text(lesson.question)
        expect(result).not_to_contain_text(lesson.moral)
        finding = lessons.result(name).finding
        visitor.click(lesson.choices[1])
        expect(result).to_contain_text("guessed right" if finding.answer == 1 else "Not quite")
        [shown] = visitor.fields("[data-part=result]")
        assert {key: float(exact) for key, (exact, _) in shown.items()} == close(finding.figures)
        link = result.get_by_role("link").evaluate("link => link.href")
        assert link == f"{visitor.url}course/notebooks/index.html?path={lesson.notebook}.ipynb"
        assert visitor.page.request.get(link).ok
        if number < len(lessons.LESSONS):
            visitor.click("Next lesson")
    assert_accessible(visitor)
    assert visitor.now() == clock.now()
    visitor.click("Carry on from here")
    assert visitor.texts() == ["Staging runs PostgreSQL 17", "Staging runs PostgreSQL 16"]
    visitor.click("Undo")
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


@pytest.mark.parametrize("text", HOSTILE)
def test_any_text_stays_text(visitor, text):
    visitor.remember(text, "Fact")
    visitor.point_at_selected_curve()
    expect(visitor.page.locator(".readout bdi")).to_have_text(text)
    visitor.click("Sleep")
    visitor.recall("zebra")
    visitor.view("Talk to it")
    visitor.say(text)
    for name in {view.title for view in wording.VIEWS.values()} - {"Lessons"}:
        expect(
            visitor.view(name).locator("bdi").get_by_text(text, exact=True).first
        ).to_be_visible()
        assert visitor.page.locator("main :is(img, script, a)").count() == 0
    assert visitor.page.evaluate("window.hacked") is None


def test_refused_input_gets_a_message_and_is_not_lost(visitor, brain, clock):
    visitor.remember("   ")
    expect(visitor.notice()).to_have_text("Type something to remember first.")
    visitor.remember("x" * 2001)
    expect(visitor.notice()).to_contain_text("up to 2,000")
    expect(visitor.page.get_by_label("Add a memory")).to_have_value("x" * 2001)
    assert_same_numbers(visitor, brain, clock)


def test_every_view_is_reached_by_keyboard_and_passes_axe(visitor):
    visitor.click("Sleep")
    visitor.recall("staging")
    visitor.view("Experiments")
    for name in wording.TABS.values():
        visitor.page.keyboard.press("ArrowRight")
        visitor.settle()
        expect(visitor.page.get_by_role("tabpanel")).to_have_accessible_name(name)
    visitor.view("Talk to it")
    for message in "I live in Berlin.", "I live in Lisbon now.":
        visitor.say(message)
    for number, view in enumerate(wording.VIEWS.values()):
        visitor.view(view.title)
        visitor.page.emulate_media(color_scheme=("light", "dark")[number % 2])
        assert_accessible(visitor)


def test_the_theme_follows_the_system_until_it_is_switched(visitor):
    body = visitor.page.locator("body")
    light = body.evaluate("body => getComputedStyle(body).backgroundColor")
    visitor.page.emulate_media(color_scheme="dark")
    expect(body).not_to_have_css("background-color", light)
    visitor.click("Switch between light and dark")
    expect(body).to_have_css("background-color", light)


def test_a_phone_shows_the_main_controls_and_every_view_fits(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 844})
    visitor.remember("unbroken" * 40)
    visitor.page.evaluate("scrollTo(0, 0)")
    for name in MAIN_BUTTONS[:-1]:
        expect(visitor.button(name)).to_be_in_viewport(ratio=1)
    expect(visitor.page.locator("[data-chart=retention]")).to_be_in_viewport(ratio=0.9)
    expect(visitor.page.locator(".key")).to_contain_text("Ebbinghaus Thrilled, we won the award!")
    visitor.click("Sleep")
    visitor.recall("unbroken" * 40)
    for _, name in wording.VIEWS.values():
        visitor.view(name)
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 390, name


def test_a_download_opens_in_the_library_and_uploads_again(visitor, brain, clock, tmp_path):
    visitor.click("+1 week")
    clock.advance(days=7)
    with visitor.page.expect_download(timeout=PATIENCE_MS) as download:
        visitor.menu("Download the database")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    visitor.click("Close")
    with MemoryCoordinator(path, clock=clock) as opened:
        assert_same_numbers(visitor, opened, clock)
        opened.store("Added by the library", kind="fact")
    with closing(sqlite3.connect(path)) as connection:  # as every store made in CPython is
        connection.execute("PRAGMA journal_mode = WAL")

    (tmp_path / "cut.db").write_bytes(path.read_bytes()[:9000])
    visitor.upload(tmp_path / "cut.db")
    expect(visitor.notice()).to_contain_text("damaged")
    assert_same_numbers(visitor, brain, clock)

    visitor.upload(path)
    visitor.click("+1 day")
    clock.advance(days=1)
    visitor.reload()
    with MemoryCoordinator(path, clock=clock) as opened:
        assert_same_numbers(visitor, opened, clock)


def test_a_link_opens_in_a_second_tab_and_saved_work_survives(visitor, brain, clock):
    visitor.remember("Tea is at four", "Fact")
    visitor.click("+1 week")
    brain.store("Tea is at four", kind="fact")
    clock.advance(days=7)
    link = visitor.copied("Copy a link")
    visitor.remember("Only in the saved work")

    second = visitor.second_tab().open(link.removeprefix(visitor.url))
    assert_same_numbers(second, brain, clock)
    second.remember("Only in the second tab")
    second.click("Undo")
    second.click("Undo")
    assert second.texts()[:2] == ["Only in the saved work", "Tea is at four"]
    second.page.close()


def test_work_that_is_replaced_in_any_way_comes_back_after_a_reload(visitor, tmp_path):
    def carry_on():
        visitor.view("Experiments").get_by_role("button", name="Spacing").click()
        visitor.settle()
        visitor.region("view").get_by_role("button", name="The spaced one").click()
        visitor.click("Carry on from here")

    def follow_link():
        visitor.page.goto(f"{visitor.url}#s={packing.pack(Scenario('empty'))}")
        expect(visitor.notice()).to_contain_text("Opened the link", timeout=PATIENCE_MS)

    def import_notes():
        with visitor.page.expect_file_chooser() as chooser:
            visitor.button("Import a file").click()
        chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Tea"})
        expect(visitor.region("imported")).to_contain_text("a.txt", timeout=PATIENCE_MS)

    with MemoryCoordinator(tmp_path / "store.db") as brain:
        brain.store("Uploaded")
    ways = (
        lambda: visitor.click("Reset"),
        lambda: visitor.click("A coding agent"),
        carry_on,
        follow_link,
        import_notes,
        lambda: visitor.upload(tmp_path / "store.db"),
    )
    pages = [visitor.texts()]
    for count, replace in enumerate(ways):
        visitor.remember(f"Saw bird {count}", "Episode")
        pages.append(visitor.texts())
        replace()
        visitor.settle()
        pages.append(visitor.texts())
    visitor.reload()
    for texts in pages[-2::-1]:
        visitor.click("Undo")
        assert visitor.texts() == texts
    visitor.reload()
    for texts in pages[1:]:
        visitor.click("Redo")
        assert visitor.texts() == texts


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
