"""The page for any text, the keyboard, either theme and a phone."""

import pytest
from playwright.sync_api import expect

from tests.playground.checks import (
    HOSTILE,
    assert_accessible,
)
from tests.playground.harness import MAIN_BUTTONS
from zenbrain_playground import wording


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
