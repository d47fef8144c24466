"""Importing a file: in a session, and in Chromium on the built site."""

import base64
import io
import json
import zipfile
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.playground.checks import HOSTILE, assert_accessible
from tests.playground.harness import PATIENCE_MS, Visitor, hosted
from zenbrain_core import MemoryCoordinator
from zenbrain_playground import imports, markup
from zenbrain_playground.answers import Answers
from zenbrain_playground.requests import handle
from zenbrain_playground.session import Session

TABLE = f"Text;Date\n{HOSTILE[0]};03/04/2025\nZoë likes tea;\nUndated;<b>soon</b>\n"


@pytest.fixture
def session():
    opened = Session()
    yield opened
    opened.close()


def upload(name, text):
    content = base64.b64encode(text.encode()).decode()
    return {"action": "import_file", "name": name, "content": content, "size": str(len(text))}


def memories(session):
    return [(memory.id, memory.text) for memory in session.brain.memories()]


def test_an_import_adds_to_the_work_and_both_are_saved(session):
    answers = Answers(session)
    answers.to({"action": "remember", "text": "Mine", "kind": "fact"})
    before = memories(session)
    earlier = answers.to({"action": "advance", "step": "day"})["work"]
    now = session.world.clock.now()
    work = answers.to(upload("notes.md", "- Mine\n- Tea is at four"))["work"]
    after = memories(session)
    assert (after[:-1], after[-1][1], session.world.clock.now()) == (before, "Tea is at four", now)
    assert (session.imported.report.added, session.imported.report.known) == (1, 1)
    assert "work" not in answers.to(upload("again.txt", "Tea is at four"))

    assert answers.to({"action": "open_saved", **earlier})["regions"]["imported"].strip() == ""
    assert memories(session) == before
    answers.to({"action": "open_saved", **work})
    assert memories(session) == after


def test_an_answer_replaces_the_last_attempt_but_never_later_work(session):
    before = session.scenario
    handle(session, upload("notes.csv", TABLE))
    assert (session.scenario, session.imported.questions(before)) == (before, ["date_order"])
    for order, month in (("dmy", 4), ("mdy", 3)):
        handle(session, {"action": "import_again", "date_order": order})
        found = [one for one in session.brain.memories() if one.text == HOSTILE[0]]
        assert [memory.created_at.month for memory in found] == [month]
    handle(session, {"action": "remember", "text": "Later", "kind": "fact"})
    assert handle(session, {"action": "import_again", "date_order": "dmy"}).is_error
    assert memories(session)[-1][1] == "Later"


def test_the_field_with_the_text_can_be_named(session):
    handle(session, upload("cards.csv", "Front,Back\nWhat is it for?,It is for the tea\n"))
    assert "--text-field" not in (html := markup.regions(session)["imported"])
    assert 'name="text_field"' in html
    handle(session, {"action": "import_again", "text_field": "Back"})
    assert memories(session)[-1][1] == "It is for the tea"


def test_the_clock_moves_to_the_newest_memory_that_has_happened(session):
    handle(session, upload("a.csv", "text,date\nMet Ann,2026-02-01\nA slip,2926-02-01\n"))
    assert session.world.clock.now() == datetime(2026, 2, 1, tzinfo=UTC)


def test_too_much_changes_nothing(session, monkeypatch):
    before = session.scenario
    notice = handle(session, upload("a.txt", "") | {"size": str(imports.MOST_BYTES + 1)})
    assert (notice.is_error, "10 MB" in notice.text) == (True, True)
    monkeypatch.setattr(imports, "MOST_RECORDS", 2)
    handle(session, upload("a.txt", "One\nTwo\nThree"))
    assert "up to 2 records" in session.imported.refusal
    assert session.scenario == before


def test_the_dashboard_imports_nothing(tmp_path):
    with MemoryCoordinator(tmp_path / "store.db") as brain:
        brain.store("Mine")
    session = Session(tmp_path / "store.db")
    assert "Import" not in markup.skeleton(session)
    assert handle(session, upload("a.txt", "Tea")).is_error
    assert len(memories(session)) == 1
    session.close()


def choose(visitor, name, content):
    with visitor.page.expect_file_chooser() as chooser:
        visitor.button("Import a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(visitor.region("imported")).to_contain_text(name, timeout=PATIENCE_MS)
    visitor.settle()


def counts(visitor):
    return [int(exact) for exact, _ in visitor.fields(".imported")[0].values()]


def test_a_visitor_imports_files_and_finds_them_after_a_reload(browser, site):
    with hosted(site) as url, Visitor(browser, url) as visitor:
        example = visitor.open().texts()
        choose(visitor, "notes.csv", TABLE.encode("cp1252"))
        expect(visitor.region("imported")).to_contain_text("'03/04/2025' is ambiguous")
        assert visitor.texts() == example
        visitor.click("Month first: 03/04 is 4 March")
        visitor.click("Day first: 03/04 is 3 April")
        assert counts(visitor) == [2, 0, 1]
        expect(visitor.region("imported")).to_contain_text("line 4: the date '<b>soon</b>'")
        assert_accessible(visitor)

        message = {"sender": "human", "text": "Rex is my dog", "created_at": "2025-05-01T09:00:00Z"}
        with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as export:
            chats = [{"uuid": "c", "name": "Pets", "chat_messages": [message]}]
            export.writestr("conversations.json", json.dumps(chats))
        choose(visitor, "export.zip", archive.getvalue())
        assert counts(visitor) == [1, 0, 0]

        visitor.reload()
        assert visitor.texts() == ["Rex is my dog", "Zoë likes tea", HOSTILE[0], *example]
        choose(visitor, "notes.md", "- Zoë likes tea".encode("utf-16"))
        assert counts(visitor) == [0, 1, 0]
        for _ in range(2):
            visitor.click("Undo")
        assert visitor.texts() == example
        assert (visitor.problems, visitor.page.evaluate("window.hacked")) == ([], None)
