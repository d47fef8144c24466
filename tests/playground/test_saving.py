"""Saved work, links and tabs. The app is served from CPython, where a page loads quickly."""

import sys

import pytest
from playwright.sync_api import expect

from tests.playground.harness import Visitor, launched
from zenbrain_playground import databases, packing
from zenbrain_playground.scenario import Scenario, Step

LINK = "#s=" + packing.pack(Scenario("empty", (Step.of("store", "From the link", "fact"),)))


@pytest.fixture(scope="module")
def url():
    with launched(sys.executable, "-m", "zenbrain_core", "playground") as address:
        yield address


@pytest.fixture
def visitor(browser, url):
    with Visitor(browser, url) as visitor:
        yield visitor
        assert visitor.problems == []


def banner(visitor):
    return visitor.page.locator("[data-banner=unsaved]")


def test_of_two_tabs_the_one_that_is_behind_asks_first(visitor):
    visitor.open().remember("In both")
    second = visitor.second_tab().open()
    visitor.remember("In the first")
    expect(banner(visitor)).to_be_hidden()
    second.remember("In the second")
    expect(banner(second)).to_contain_text("Another tab")
    visitor.reload()
    assert visitor.texts()[:2] == ["In the first", "In both"]

    second.click("Save this instead")
    expect(banner(second)).to_be_hidden()
    visitor.reload()
    assert visitor.texts()[:2] == ["In the second", "In both"]


def test_a_link_becomes_the_saved_work_only_if_there_was_none(visitor):
    visitor.open(LINK)
    assert (visitor.texts(), visitor.page.url) == (["From the link"], visitor.url)
    visitor.remember("Mine")

    visitor.page.goto(visitor.url + LINK)  # pasted into the same tab, which doesn't load again
    expect(banner(visitor)).to_contain_text("from a link")
    visitor.page.go_back()
    expect(visitor.region("table")).to_contain_text("Mine")
    visitor.page.go_forward()
    expect(banner(visitor)).to_be_visible()
    visitor.remember("Added to the link")
    visitor.reload()
    assert visitor.texts() == ["Added to the link", "From the link"]
    visitor.click("Open my saved work")
    assert (visitor.texts(), visitor.page.url) == (["Mine", "From the link"], visitor.url)


def test_a_bad_link_or_file_gets_a_message_and_the_work_stays(visitor, tmp_path):
    visitor.open().remember("Mine")
    second = visitor.second_tab().open(LINK[:-9])
    expect(second.notice()).to_contain_text("damaged")
    assert second.texts()[0] == "Mine"

    visitor.page.goto(visitor.url + LINK.replace("=1.", "=2."))
    expect(visitor.notice()).to_contain_text("newer ZenBrain")
    (tmp_path / "large.db").write_bytes(bytes(databases.MOST_BYTES + 1))
    visitor.view("Memories")
    visitor.upload(tmp_path / "large.db")
    expect(visitor.notice()).to_contain_text("too large")
    visitor.reload()
    assert visitor.texts()[0] == "Mine"


def test_work_saved_by_a_newer_release_is_left_alone(visitor):
    def saved_line(new=None):
        return visitor.page.evaluate(
            """line => new Promise(resolve => {
                indexedDB.open("zenbrain-playground:/").onsuccess = ({target: {result}}) => {
                    const store = result.transaction("saved", "readwrite").objectStore("saved");
                    if (line) store.put({line, revision: "other"}, "work");
                    const read = store.get("work");
                    store.transaction.oncomplete = () => resolve(read.result.line);
                };
            })""",
            new,
        )

    visitor.open()
    saved_line("2.future")
    visitor.reload()
    expect(visitor.notice()).to_contain_text("newer ZenBrain")
    visitor.remember("Not saved")
    expect(banner(visitor)).to_contain_text("untouched")
    assert saved_line() == "2.future"
    visitor.open()
    visitor.click("Save this instead")
    assert packing.unpack(saved_line()) == Scenario()


def test_without_storage_the_page_works_and_says_so(visitor):
    visitor.page.add_init_script("indexedDB.open = () => { throw new Error('blocked'); }")
    visitor.open().remember("Kept in the address")
    expect(banner(visitor)).to_contain_text("can’t save")
    visitor.reload()
    assert visitor.texts()[0] == "Kept in the address"
    assert "brain.store('Kept in the address'" in visitor.copied("Copy as Python")
