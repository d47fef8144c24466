"""Saved work, links and tabs. The app is served from CPython, where a page loads quickly."""

import base64
import sys

import pytest
from playwright.sync_api import expect

from tests.playground.checks import assert_accessible
from tests.playground.harness import PATIENCE_MS, Visitor, launched
from tests.release.answers import FIXTURES, fixture
from zenbrain_playground import databases, packing
from zenbrain_playground.scenario import Scenario, Step

LINK = "#s=" + packing.pack(Scenario("empty", (Step.of("store", "From the link", "fact"),)))
# As the first release saved its one scenario.
SAVE_AS_RELEASED = """([line, database]) => new Promise(resolve => {
    indexedDB.open("zenbrain-playground:/").onsuccess = ({target: {result}}) => {
        const store = result.transaction("saved", "readwrite").objectStore("saved");
        store.put({line, revision: "other"}, "work");
        store.put(database, "database");
        store.transaction.oncomplete = resolve;
    };
})"""


@pytest.fixture(scope="module")
def url():
    with launched(sys.executable, "-m", "zenbrain_core", "playground") as address:
        yield address


@pytest.fixture
def visitor(browser, url):
    with Visitor(browser, url) as visitor:
        yield visitor
        assert visitor.problems == []


def test_two_tabs_both_keep_their_work(visitor):
    visitor.open().remember("In both")
    second = visitor.second_tab().open()
    visitor.remember("In the first")
    second.remember("In the second")
    for tab, text in (visitor, "In the first"), (second, "In the second"):
        tab.reload()
        assert tab.texts()[:2] == [text, "In both"]
    visitor.take("The example (another tab)")
    assert visitor.texts()[0] == "In the second"


def test_entries_are_renamed_and_deleted_only_when_asked_twice(visitor):
    visitor.open().remember("Mine")
    visitor.click("Shelf")
    assert_accessible(visitor)
    visitor.page.get_by_label("Name", exact=True).fill("<b>Tea</b>")
    visitor.click("Close")
    visitor.click("A language learner")
    visitor.reload()
    assert visitor.shelf() == ["A language learner", "<b>Tea</b>"]
    visitor.click("Shelf")
    visitor.button("Delete").last.dblclick()
    visitor.button("Delete for good").press("Enter")
    visitor.click("Close")
    assert visitor.shelf() == ["A language learner"]
    visitor.click("Undo")
    expect(visitor.notice()).to_contain_text("no longer on the shelf")


def test_a_bad_link_or_file_gets_a_message_and_the_work_stays(visitor, tmp_path):
    visitor.open().remember("Mine")
    second = visitor.second_tab().open(LINK[:-9])
    expect(second.notice()).to_contain_text("damaged")
    assert second.texts()[0] == "Mine"

    visitor.page.goto(visitor.url + LINK.replace("=2.", "=3."))
    expect(visitor.notice()).to_contain_text("newer ZenBrain")
    (tmp_path / "large.db").write_bytes(bytes(databases.MOST_BYTES + 1))
    visitor.upload(tmp_path / "large.db")
    expect(visitor.notice()).to_contain_text("too large")
    visitor.reload()
    assert visitor.texts()[0] == "Mine"


def test_the_released_pages_saved_work_opens_and_a_newer_ones_is_left_alone(visitor):
    saved = fixture("playground.json")["storage"]
    database = base64.b64encode((FIXTURES / "store.sqlite").read_bytes()).decode()
    visitor.open().page.evaluate(SAVE_AS_RELEASED, [saved["line"], database])
    visitor.reload()
    assert visitor.texts()[0] == saved["answers"]["memories"][-1]["text"]
    assert visitor.shelf() == ["My work"]

    visitor.page.evaluate(SAVE_AS_RELEASED, ["3.future", ""])
    second = visitor.second_tab().open()
    expect(second.notice()).to_contain_text("newer ZenBrain")
    second.remember("Beside it")
    assert second.shelf() == ["The example", "My work", "My work"]


def test_without_storage_the_page_works_and_says_so(visitor):
    visitor.page.add_init_script("indexedDB.open = () => { throw new Error('blocked'); }")
    visitor.open().remember("Kept in the address")
    expect(visitor.page.locator("[data-banner=unsaved]")).to_contain_text("can’t save")
    visitor.click("Reset")
    visitor.click("Undo")
    visitor.reload()
    assert visitor.texts()[0] == "Kept in the address"
    assert "brain.store('Kept in the address'" in visitor.copied("Copy as Python")


def test_a_guess_stands_after_another_click_and_a_reload(visitor):
    visitor.open().view("Experiments").get_by_role("button", name="Forgetting").click()
    visitor.click("About 75%")
    visitor.click("About 25%")
    expect(visitor.region("view")).to_contain_text("Not quite")
    visitor.reload()
    visitor.view("Experiments").get_by_role("button", name="✓ Forgetting").click()
    expect(visitor.region("view")).to_contain_text("Not quite")


def test_on_a_phone_a_message_below_the_window_is_repeated_inside_it(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 500})
    with visitor.open().page.expect_file_chooser() as chooser:
        visitor.button("Import a file").click()
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Tea"})
    expect(visitor.region("imported")).to_contain_text("a.txt", timeout=PATIENCE_MS)
    visitor.menu("Copy a link")
    toast = visitor.page.locator(".toast")
    expect(toast).to_contain_text("A link can’t carry")
    expect(toast).to_be_in_viewport(ratio=1)
