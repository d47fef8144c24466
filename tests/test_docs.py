"""The docs cover the public API, and their examples run."""

import re
from dataclasses import fields
from pathlib import Path

import mcp.client.stdio  # noqa: F401 (it keeps the stderr that it finds, and capsys has no file)
import pytest

from zenbrain_core import Config, MemoryCoordinator, Ranking

ROOT = Path(__file__).parent.parent
PAGES = {
    page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
EXAMPLES = {
    f"{name}-{number}": code
    for name, text in sorted(PAGES.items())
    for number, code in enumerate(re.findall(r"(?s)```python\n(.*?)```", text))
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs_and_shows_something(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLES[name], {})
    assert capsys.readouterr().out or "assert " in EXAMPLES[name]


@pytest.mark.parametrize(
    ("names", "pages"),
    [
        ([name for name in dir(MemoryCoordinator) if name[0] != "_"], ["reference.md"]),
        ([field.name for field in fields(Config)], ["reference.md", "architecture.md"]),
        ([field.name for field in fields(Ranking)], ["recall.md"]),
    ],
)
def test_every_name_is_documented(names, pages):
    text = "".join(PAGES[page] for page in pages)
    assert [name for name in names if not re.search(rf"`{name}[`(]", text)] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    folder = ROOT if name == "README.md" else ROOT / "docs"
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", PAGES[name])
    assert [target for target in targets if not (folder / target).exists()] == []


def test_the_manual_lists_every_page():
    settings = (ROOT / "build/manual/mkdocs.yml").read_text("utf-8")
    assert set(re.findall(r"[\w-]+\.md", settings)) == PAGES.keys() - {"README.md"}
