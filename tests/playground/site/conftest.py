"""The built site in Chromium. A file's tests share one tab, which each leaves at the example."""

import pytest

from tests.playground.harness import Visitor, hosted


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
