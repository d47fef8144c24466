import re

from playwright.sync_api import expect

import zenbrain_core
from tests.playground.harness import PATIENCE_MS, Visitor, hosted
from zenbuild.release import SERVICE_WORKER


def test_the_manual_is_searched_and_linked_with_the_playground(site, browser):
    assert '"docs/' not in (site / SERVICE_WORKER).read_text("utf-8")
    with hosted(site) as url, Visitor(browser, url) as visitor:
        page = visitor.page
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url + "docs/index.html")
        page.get_by_role("textbox", name="Search").press_sequentially("mem0")
        page.locator(".md-search-result a", has_text="Coming from mem0").first.click()
        page.wait_for_url(re.compile(r"docs/mem0\.html"))

        page.goto(url + "docs/api.html")
        assert set(zenbrain_core.__all__) <= set(page.locator("h2 .doc").all_inner_texts())
        expect(page.locator("h3", has_text="forget_scope").first).to_be_visible()

        page.get_by_role("link", name="Open the playground").click()
        page.wait_for_selector("body[data-ready]", state="attached")
        with visitor.context.expect_page() as opened:
            page.get_by_role("link", name="Read the manual").click()
        opened.value.wait_for_url(url + "docs/index.html")
        assert visitor.problems == []
