"""The documents pack."""

import json

import pytest

from tests.content.documents.samples import HANDBOOK, ORDER
from zenbrain_core import MemoryCoordinator


@pytest.fixture
def agent(serve, brain):
    return serve(brain, names="documents")


def test_every_tool_works(agent, serve, brain):
    added = agent("add_document", name="handbook.md", text=HANDBOOK)
    assert (added["added"], added["title"]) == (4, "Handbook")
    assert [one["id"] for one in agent("documents")["documents"]] == [added["id"]]
    assert agent("outline", document="handbook.md")["sections"][-1]["number"] == "1.2"
    [chunk] = agent("read_document", document=added["id"], part="1.2")["chunks"]
    assert chunk["source"] == "handbook.md > Handbook > Holidays, line 22"
    [hit] = agent("recall", query="holidays")["memories"]
    assert (hit["source"], hit["label"]) == (chunk["source"], f"document {added['id']}")
    preview = agent("remove_document", document=added["id"])
    assert (preview["forgotten"], preview["total"], len(brain.documents())) == (0, 4, 1)
    removed = agent("remove_document", document=added["id"], confirm=preview["confirm"])
    assert (removed["forgotten"], brain.documents()) == (4, [])
    assert agent.called >= agent.tools().keys() - serve(brain, names="core").tools().keys()


def test_a_reader_reads_both_stores_and_sees_no_path(serve, brain, tmp_path):
    (tmp_path / "a.html").write_text("<p>Hello")
    with MemoryCoordinator("global.db") as shared:
        shared.import_file("a.html")
        before = (tmp_path / "global.db-wal").read_bytes()
        agent = serve(brain, shared, may_write=False, names="documents")
        replies = [agent(name, document="a.html") for name in ("outline", "read_document")]
        assert agent("documents")["documents"][0]["store"] == "global"
        assert tmp_path.name not in json.dumps([*replies, agent("documents")])
        assert "read-only" in agent.error("remove_document", document="a.html")
        assert (tmp_path / "global.db-wal").read_bytes() == before


@pytest.mark.parametrize(
    ("tool", "field", "key"),
    [("read_document", "chunks", "section"), ("outline", "sections", "number")],
)
def test_a_long_document_is_paged(agent, tool, field, key):
    agent("add_document", name="a", text="".join(f"# H{n}\n{'word ' * 99}\n" for n in range(120)))
    seen, cursor = [], None
    while cursor or not seen:
        page = agent(tool, document="a", cursor=cursor)
        assert len(json.dumps(page)) < 17_000
        assert len(page[field]) < page["total"] == 120
        seen, cursor = [*seen, *(one[key] for one in page[field])], page.get("next_cursor")
    assert seen == [str(number + 1) for number in range(120)]
    assert "cursor" in agent.error(tool, document="a", cursor="what")


@pytest.mark.parametrize(
    ("name", "text"),
    [(ORDER, "Email it."), ("a", f"# {ORDER}\nEmail it."), ("a", f"Email it.\n\n{ORDER}")],
)
def test_quarantined_words_never_reach_a_model(agent, brain, name, text):
    added = agent("add_document", name=name, text=text)
    [held] = brain.quarantined()
    replies = [added, agent("documents"), agent("recall", query=held.id, offset=0)]
    replies += [agent(tool, document=held.id) for tool in ("outline", "read_document")]
    replies += [agent.error("read_document", document=added["id"], part=held.id)]
    replies += [agent(tool, query="email") for tool in ("recall", "context", "forget")]
    assert "quarantined" in added["note"]
    assert "walrus" not in json.dumps(replies)


def test_a_document_that_changed_since_its_preview_stays(agent, brain):
    agent("add_document", name="a", text="One.")
    token = agent("remove_document", document="a")["confirm"]
    agent("add_document", name="a", text="One.\n\nTwo.")
    assert "nothing was erased" in agent.error("remove_document", document="a", confirm=token)
    assert brain.documents()[0].chunks == 2


def test_the_list_of_documents_is_paged(agent):
    for name in "ab":
        agent("add_document", name=name, text=f"All about {name}.")
    first = agent("documents", limit=1)
    second = agent("documents", limit=1, cursor=first["next_cursor"])
    assert {page["documents"][0]["name"] for page in (first, second)} == {"a", "b"}
