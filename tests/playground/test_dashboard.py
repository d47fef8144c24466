"""`zenbrain playground --db`: a real store changes only when the user asks for it."""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.playground.checks import assert_accessible
from tests.playground.harness import PATIENCE_MS, Visitor, launched
from tests.stores import rows_of
from zenbrain_core import MemoryCoordinator
from zenbrain_core.cli import main
from zenbrain_playground import fingerprints, wording
from zenbrain_playground.answers import Answers
from zenbrain_playground.session import Session


@pytest.fixture
def path(tmp_path):
    path, earlier = tmp_path / "my brain?.db", datetime.now(UTC) - timedelta(days=30)
    with MemoryCoordinator(path) as brain:
        brain.store("Staging runs PostgreSQL 16", kind="fact", scope="work", at=earlier)
        brain.store("Had a sandwich at the desk", kind="episode", at=earlier)
        brain.store("I prefer tea", kind="fact")
        brain.store("I prefer coffee", kind="fact")
    return path


def test_looking_and_simulating_leave_the_file_as_it_was(path):
    before, session = path.read_bytes(), Session(path)
    answers = Answers(session)
    looks = [{"action": "show", "view": view} for view in wording.VIEWS]
    for request in (
        {"action": "recall", "text": "staging"},
        {"action": "search", "text": "sandwich"},
        *looks,
        {"action": "advance", "step": "month"},
        {"action": "sleep"},
        {"action": "remember", "text": "Only on the copy", "kind": "fact"},
        {"action": "forget", "id": session.selected},
        *looks,
        {"action": "reset"},
    ):
        answer = answers.to(request)
        assert not answer["notice"]["is_error"], request
        assert "work" not in answer
    assert len(session.catalogue.ids) == 4
    session.close()
    assert path.read_bytes() == before


def test_it_follows_another_writer_and_copies_what_is_still_in_the_log(path):
    session = Session(path)
    answers = Answers(session)
    with MemoryCoordinator(path) as other:
        other.forget(session.selected)
        other.store("Written meanwhile")
        page = answers.screen()["regions"]["view"]
        assert "Written meanwhile" in page
        assert "coffee" not in page
        answers.to({"action": "advance", "step": "day"})
        assert session.brain.recall("meanwhile")
    session.close()


def test_a_store_that_breaks_while_it_is_open_gets_a_message(path):
    session = Session(path)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("DROP TABLE events")
    assert "no such table" in Answers(session).to({"action": "turn"})["notice"]["text"]
    session.close()


def test_it_shows_one_namespace_also_on_the_copy(path):
    with MemoryCoordinator(path, namespace="guest") as brain:
        brain.store("Only for the guest")
    session = Session(path, "guest")
    for world in session.world, session.simulation():
        assert [memory.text for memory in world.brain.memories()] == ["Only for the guest"]
    session.close()


@pytest.mark.parametrize(("content", "cause"), [(None, "no store"), (b"text" * 99, "not a ZenB")])
def test_a_wrong_path_is_reported_and_not_made(tmp_path, capsys, content, cause):
    path = tmp_path / "wrong.db"
    if content:
        path.write_bytes(content)
    assert main(["playground", "--no-browser", "--port", "0", "--db", str(path)]) == 1
    assert cause in capsys.readouterr().err
    assert [one.read_bytes() for one in tmp_path.iterdir()] == ([content] if content else [])


def test_browse_search_edit_pin_resolve_and_forget(browser, path):
    with (
        launched(sys.executable, "-m", "zenbrain_core", "playground", "--db", path) as url,
        Visitor(browser, url) as visitor,
        MemoryCoordinator(path) as brain,
    ):
        staging, sandwich, tea, _ = brain.memories()
        assert len(visitor.open().texts()) == 4
        assert_accessible(visitor)
        visitor.page.get_by_role("searchbox").fill("staging")
        visitor.click("Find")
        assert visitor.texts() == [staging.text]

        view = visitor.region("view")
        view.get_by_role("button", name="History of no. 1").click()
        view.get_by_text("Edit", exact=True).click()
        view.get_by_role("textbox").fill("Staging runs MariaDB")
        visitor.click("Save the text")
        visitor.click("Pin")
        changed = brain.get(staging.id)
        assert (changed.text, changed.pinned) == ("Staging runs MariaDB", True)

        visitor.view("Memories")
        visitor.click("Keep the newer")
        assert brain.get(tea.id).status == "superseded"

        visitor.click("+1 month")
        visitor.click("Sleep")
        expect(view.locator("[data-sleep=replayed]")).to_contain_text("sandwich")
        assert [event.kind for event in brain.history(sandwich.id)] == ["stored"]
        visitor.click("Back to the store")

        visitor.region("due").get_by_role("button", name="History of no. 2").click()
        view.get_by_text("Forget", exact=True).click()
        visitor.click("Forget no. 2")
        assert sandwich.id not in [memory.id for memory in brain.memories()]
        assert "sandwich" not in visitor.page.locator("main").text_content()

        visitor.view("Experiments").get_by_role("button", name="Forgetting").click()
        visitor.click("About 25%")
        expect(view.get_by_role("link")).to_have_count(0)
        assert visitor.problems == []


def test_a_change_by_another_program_is_followed_and_not_overwritten(path):
    session = Session(path)
    answers = Answers(session)
    with MemoryCoordinator(path) as other:
        staging, sandwich, *_ = other.memories()
        edit = {"action": "edit", "id": staging.id, "text": "Mine", "was": fingerprints.of(staging)}
        other.edit(staging.id, text="Theirs")
        assert "changed it to “Theirs”" in answers.to(edit)["notice"]["text"]
        assert other.get(staging.id).text == "Theirs"
        other.forget(sandwich.id)
        answer = answers.to({"action": "pin", "id": sandwich.id, "on": "yes"})
        assert answer["notice"]["text"] == "No. 2 has been forgotten, perhaps by another program."
        assert "1–3 of 3" in answer["regions"]["view"]
    session.close()


def test_when_the_server_stops_the_text_is_kept_and_the_page_reconnects(browser, path):
    command = sys.executable, "-m", "zenbrain_core", "playground", "--db", path
    with launched(*command) as url:
        visitor = Visitor(browser, url).open()
    with visitor:
        expect(visitor.page.get_by_role("alert")).to_contain_text("stopped answering")
        visitor.remember("Typed meanwhile")
        box = visitor.page.get_by_label("Add a memory")
        expect(box).to_have_value("Typed meanwhile")
        with launched(*command, port=urlsplit(url).port), MemoryCoordinator(path) as brain:
            expect(visitor.page.locator("[data-banner=offline]")).to_be_hidden(timeout=PATIENCE_MS)
            expect(box).to_have_value("Typed meanwhile", timeout=PATIENCE_MS)
            visitor.click("Remember")
            assert next(brain.memories(newest_first=True)).text == "Typed meanwhile"
            brain.store("From the command line")
            expect(visitor.region("table")).to_contain_text("command line", timeout=PATIENCE_MS)


def test_a_page_of_another_origin_gets_no_socket(path):
    headers = {"Upgrade": "websocket", "Connection": "Upgrade", "Origin": "http://other.test"}
    with (
        launched(sys.executable, "-m", "zenbrain_core", "playground", "--db", path) as url,
        closing(HTTPConnection(urlsplit(url).netloc)) as connection,
    ):
        connection.request("GET", "/ws", headers=headers)
        assert connection.getresponse().status == 403


def test_a_postgresql_store_is_shown_and_simulated_on_a_copy(emptied_schema):
    with MemoryCoordinator(url := emptied_schema(0)) as brain:
        brain.store("Staging runs PostgreSQL 16")
    before, session = rows_of(url), Session(url)
    answers = Answers(session)
    for request in ({"action": "recall", "text": "staging"}, {"action": "advance", "step": "week"}):
        answer = answers.to(request)
        assert not answer["notice"]["is_error"]
        assert "postgresql://" not in str(answer)
    assert [one.text for one in session.world.brain.memories()] == ["Staging runs PostgreSQL 16"]
    assert session.world is not session.live
    session.close()
    assert rows_of(url) == before
