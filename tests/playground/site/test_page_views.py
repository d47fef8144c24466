"""Each view under the chart shows what the engine computes."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.playground.checks import (
    as_drawn,
    assert_accessible,
    assert_moment,
    assert_same_numbers,
    close,
    named,
)
from zenbrain_core import Config, MemoryCoordinator, SimulatedClock
from zenbrain_core.display import plain_names
from zenbrain_playground import example, lessons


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
    for model in plain_names.MODELS:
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
    for model in plain_names.MODELS:
        curve = brain.curve(named(brain, "Staging").id, model=model, until=until, points=200)
        drawn = visitor.page.evaluate(
            "name => [...Bokeh.documents[0].get_model_by_name(name).data.retention]",
            f"{model} forecast",
        )
        assert drawn == close([point.retention for point in curve.forecast])

    shown = "Bokeh.documents[0].get_model_by_name('explorer').x_range"
    start, plot = (
        visitor.page.evaluate(f"{shown}.start"),
        visitor.page.locator("[data-plot=history]"),
    )
    plot.drag_to(
        plot, source_position={"x": 300, "y": 160}, target_position={"x": 600, "y": 200}, steps=5
    )
    visitor.page.wait_for_function(f"start => {shown}.start > start", arg=start)
    visitor.view("Memories")
    expect(visitor.page.locator("[data-plot=history]")).to_be_hidden()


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
    [ink] = set(column("map labels", "ink"))
    visitor.page.emulate_media(color_scheme="dark")
    visitor.page.wait_for_function(
        "ink => Bokeh.documents[0].get_model_by_name('map labels').data.ink[0] !== ink", arg=ink
    )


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
