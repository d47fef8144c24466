"""Work that leaves the page, or is replaced, comes back."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.playground.checks import (
    assert_same_numbers,
)
from tests.playground.harness import PATIENCE_MS
from zenbrain_core import MemoryCoordinator
from zenbrain_playground import packing
from zenbrain_playground.scenario import Scenario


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
