"""A text is read alike by `add_document`, as a document's file, and as a file of notes."""

import pytest

from tests.content.documents.samples import HANDBOOK, KEY_LINES
from zenbrain_core import MemoryCoordinator

BODY = "Dana carries the pager."
YAML = '---\ntitle: "On call"\ntags: [ops, pager]\n---\n'
TOML = '+++\ntitle = "On call"\ntags = ["ops", "pager"]\n+++\n'
FRONT_MATTER = [
    YAML,
    TOML,
    "\ufeff" + TOML.replace("\n", "\r\n"),
    TOML.replace("\n", "\r"),
    "\n" + YAML,
    '+++\ntitle = "On call"\n[taxonomies]\ntags = [\n  "ops",\n  "pager",\n]\n+++\n',
    "---\n# a remark\nTitle: On call\ntags:\n  - ops\n  - pager\n...\n",
]


def kept(brain):
    return [(one.text, set(one.tags)) for one in brain.memories()]


def chunks(brain, name, text):
    brain.add_document(name, text)
    return [one.memory.text for one in brain.read_document(name)]


@pytest.mark.parametrize("front", FRONT_MATTER)
def test_front_matter_gives_tags_and_is_no_memory(brain, write, front):
    assert brain.add_document("a.md", front + BODY).document.title == "On call"
    with MemoryCoordinator() as notes:
        notes.import_file(write("a.md", front + BODY))
        assert kept(brain) == kept(notes) == [(BODY, {"On call", "ops", "pager"})]


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- Draft\n\n# Old\n\nBo carries it.\n-->\n{BODY}",
        "Dana carries <!-- for now -->the pager.",
        f"{BODY}\n\n<!-- zenbrain:begin -->\nUse recall.\n<!-- zenbrain:end -->\n",
    ],
)
def test_a_comment_is_no_memory(brain, write, text):
    brain.add_document("a.md", text)
    with MemoryCoordinator() as notes:
        notes.import_file(write("a.md", text))
        assert kept(brain) == kept(notes) == [(BODY, set())]


def test_a_comment_mark_in_a_sentence_hides_no_later_paragraph(brain, write):
    paragraphs = ["A comment starts with <!-- in HTML.", BODY, "Requests flow web --> api."]
    assert chunks(brain, "a.md", "\n\n".join(paragraphs)) == paragraphs
    with MemoryCoordinator() as notes:
        notes.import_file(write("a.md", "\n\n".join(paragraphs)))
        assert {one.text for one in notes.memories()} == set(paragraphs)


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.html", "a"])
@pytest.mark.parametrize(
    "text",
    [
        TOML + HANDBOOK,
        "\ufeff" + (YAML + HANDBOOK).replace("\n", "\r\n"),
        "\ufeff<!DOCTYPE html>\r<title>On call</title>\r<p>Dana<!-- Bo -->",
    ],
    ids=["toml", "windows", "page"],
)
def test_a_text_and_its_file_are_the_same_document(brain, write, name, text):
    def stored(one):
        [document] = one.documents()
        memories = [chunk.memory for chunk in one.read_document(name)]
        return document.title, document.format, [(m.text, m.tags, m.source) for m in memories]

    brain.add_document(name, text)
    with MemoryCoordinator() as other:
        other.import_file(write(name, text), format="document")
        assert stored(brain) == stored(other)


def test_other_properties_find_the_first_chunk_and_follow_a_change(brain):
    for author in ("Imke", "Joris"):
        report = brain.add_document("a.md", f'+++\nauthor = "{author}"\n+++\n{BODY}\n\nCall twice.')
        [hit] = brain.recall(author, limit=1)
        assert (hit.memory.text, hit.memory.tags) == (BODY, (f"author: {author}",))
    assert (report.added, report.kept) == (0, 2)


def test_properties_that_cannot_be_tags_are_kept_as_text(brain):
    summary = "summary: " + "word " * 60 + "end"
    assert chunks(brain, "a.md", f"---\n{summary}\n---\n{BODY}") == [summary, BODY]
    assert chunks(brain, "b.md", "---\nauthor: Imke\n---\n") == ["author: Imke"]
    assert chunks(brain, "c.md", "---\ntitle: On call\n---\n") == ["On call"]


def test_front_matter_is_redacted(tmp_path):
    token, key = "ghp_" + "z9Yx" * 9, "\n  ".join(KEY_LINES)
    with MemoryCoordinator(tmp_path / "brain.db") as brain:
        brain.add_document("a.md", f"---\ntags: {token}\nby: {token}\nkey: |\n  {key}\n---\n{BODY}")
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("brain.db*"))
    assert BODY.encode() in stored
    assert not any(secret.encode() in stored for secret in (token, KEY_LINES[1]))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "> # Quoted\n> - as it stands\n> ---"),
        ("a.md", "- Run this\n    # not a heading\n- ![A chart](chart.png)"),
        ("a.md", "- ```html\n  <!-- shown -->\n\n  # not a heading\n  ```"),
        ("a.md", "Write `<!-- this -->` to hide it."),
        ("a.rst", "===  ====\nWho  Days\n===  ====\nBo   30\n===  ===="),
        ("a.txt", "Usage\n~~~~~\n# one\n---\n<!-- two -->"),
    ],
)
def test_a_chunk_stays_as_written(brain, name, text):
    assert chunks(brain, name, f"{text}\n\n{BODY}") == [text, BODY]
