"""The list of tools, and the page that describes it."""

import json
import re
from pathlib import Path

from zenbrain_core.cli.entry import parser_for
from zenbrain_core.mcp import packs

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "mcp.md").read_text("utf-8")


def test_the_docs_have_every_tool_with_its_arguments_and_effect(agent, serve, brain):
    own = [page.read_text("utf-8") for page in DOCS.glob("*.md") if page.stem in packs.OPTIONAL]
    pages = "\n".join([PAGE, *own])
    rows = re.findall(r"(?m)^\| `(\w+)` \|(.*?)\| (reads|reinforces|writes|destroys) \|", pages)
    documented = {name: (cell.replace(",", " ").split(), effect) for name, cell, effect in rows}
    for_readers = serve(brain, may_write=False).tools()

    def row(tool):
        schema, hints = tool.input_schema, tool.annotations
        arguments = [
            f"**`{name}`**" if name in schema.get("required", []) else f"`{name}`"
            for name in schema["properties"]
        ]
        if tool.name in for_readers:
            return arguments, "reads" if hints.read_only_hint else "reinforces"
        return arguments, "destroys" if hints.destructive_hint else "writes"

    assert documented == {name: row(tool) for name, tool in agent.tools().items()}


def test_the_docs_have_every_option_and_pack():
    options = set(re.findall(r"--[a-z-]+", parser_for("mcp").format_usage()))
    assert [name for name in [*options, *packs.OPTIONAL] if f"`{name}" not in PAGE] == []


def test_every_other_pack_has_its_own_test_of_every_tool(shared_packs):
    for name in set(packs.OPTIONAL) - set(packs.chosen(shared_packs)):
        tests = Path(__file__).with_name(f"test_{name}.py").read_text("utf-8")
        assert "def test_every_tool_works(" in tests


def test_tools_are_described_typed_and_small(agent, serve, brain, shared_packs):
    sizes = []
    for tool in agent.tools().values():
        assert tool.description
        assert tool.output_schema["properties"]
        assert "additionalProperties" not in json.dumps(tool.input_schema)
        assert tool.annotations.open_world_hint is False
        sizes.append(len(tool.description + json.dumps(tool.input_schema)))
    assert sum(sizes[:5]) < 4_500
    shared = len(serve(brain, names=shared_packs).tools())
    assert sum(sizes[:shared]) < 14_000
    assert sum(sizes[shared:]) <= 600 * len(sizes[shared:])
