import json
import os
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zenbrain_core.agents import additions, installing, jsontext

ALL = [f"--agent={name}" for name in installing.SIGNS]
SETTINGS, SERVERS, NOTES = Path(".claude/settings.json"), Path(".mcp.json"), Path("CLAUDE.md")
OTHER = {"matcher": "", "hooks": [{"type": "command", "command": "echo grüß"}]}


def tree():
    return {
        str(path): (path.is_file() and path.read_bytes(), path.lstat().st_mode)
        for path in Path().rglob("*")
        if path.parts[0] != ".zenbrain"
    }


def write(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)


def test_only_agents_that_are_found_are_connected_and_git_ignores_the_store(ask):
    subprocess.run(["git", "init", "-q"], check=True)
    assert "No agent" in ask("init")["notes"][0]
    assert subprocess.check_output(["git", "status", "--short"]) == b""
    write(Path(".cursorrules"), "Be brief")
    assert ask("init", "--skip", "mcp")["agents"] == ["cursor"]
    assert Path(".cursor/rules/zenbrain.mdc").read_text().startswith("---\ndescription:")
    assert not Path(".cursor/mcp.json").exists()
    assert not NOTES.exists()


def test_a_dry_run_says_the_same_and_writes_nothing(ask):
    planned = ask("init", *ALL, "--dry-run")
    assert os.listdir() == []
    assert ask("init", *ALL)["changes"] == planned["changes"]
    installed = tree()
    assert len(ask("init", "--undo", "--dry-run")["changes"]) == 11
    assert tree() == installed


def test_undo_removes_what_it_made_but_no_memory(ask):
    ask("init", *ALL)
    ask("remember", "Staging runs PostgreSQL 16")
    ask("init", "--undo")
    assert tree() == {}
    assert len(ask("recall", "staging")) == 1


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{ }",
        '{"hooks":{},"mcpServers":null,"n":1.50}',
        json.dumps({"z": 1, "hooks": {"SessionEnd": [OTHER]}, "mcpServers": {"a": {}}}, indent=4),
        "\ufeff" + json.dumps({"hooks": {"Stop": [OTHER]}}, indent="\t").replace("\n", "\r\n"),
    ],
)
def test_files_keep_their_form_and_come_back_byte_for_byte(ask, text):
    write(SETTINGS, text)
    write(SERVERS, text)
    write(NOTES, b"# Gr\xfc\xdfe\r\nno last newline")
    SERVERS.chmod(0o640)
    before = tree()
    ask("init")
    installed = tree()
    for path in (SETTINGS, NOTES) if "\r" in text else (NOTES,):
        assert b"\n" not in path.read_bytes().replace(b"\r\n", b"")
    assert json.loads(SERVERS.read_bytes())["mcpServers"]["zenbrain"]["args"][-1] == "mcp"
    assert SERVERS.stat().st_mode & 0o777 == 0o640
    assert {one["action"] for one in ask("init")["changes"]} == {"keep"}
    assert tree() == installed
    ask("init", "--command", "uv run zenbrain")
    assert SETTINGS.read_bytes().count(b"hook end") == SETTINGS.read_bytes().count(
        b"zenbrain hook e"
    )
    ask("init", "--undo")
    assert tree() == before


@pytest.mark.parametrize("is_repeated", [False, True])
def test_undo_keeps_later_edits(ask, is_repeated):
    write(NOTES, "# Rules\n")
    ask("init")
    write(NOTES, NOTES.read_text() + "\nUse tabs.\n")
    edited = json.loads(SETTINGS.read_text())
    edited["hooks"]["SessionEnd"][0]["hooks"] += OTHER["hooks"]
    write(SETTINGS, json.dumps(edited | {"model": "x"}))
    if is_repeated:
        ask("init", "--command", "zenbrain")
    ask("init", "--undo")
    assert NOTES.read_text() == "# Rules\n\nUse tabs.\n"
    assert json.loads(SETTINGS.read_text()) == {"hooks": {"SessionEnd": [OTHER]}, "model": "x"}
    assert not SERVERS.exists()


def test_undo_needs_no_journal(ask):
    write(SETTINGS, '{\n  "model": "x"\n}\n')
    before = tree()
    ask("init")
    write(Path(".zenbrain/init.json"), "[")
    ask("init", "--undo")
    assert tree() == before


def test_the_users_own_entries_stay(ask):
    own = {"command": "zenbrain", "args": ["mcp", "--packs", "lifecycle"]}
    write(SERVERS, text := json.dumps({"mcpServers": {"zenbrain": own}}))
    for arguments in ([], ["--undo"]):
        ask("init", *arguments)
        assert SERVERS.read_text() == text


def test_a_link_stays_a_link_and_its_file_gets_one_block(ask):
    write(Path("AGENTS.md"), "# Rules\n")
    NOTES.symlink_to("AGENTS.md")
    before = tree()
    ask("init", "--agent", "claude")
    ask("init")
    assert NOTES.is_symlink()
    assert NOTES.read_text().count("zenbrain:begin") == 1
    ask("init", "--undo")
    assert tree() == before


@pytest.mark.parametrize(
    ("path", "data"),
    [
        (SETTINGS, '{"a": 1, // why\n}'),
        (SETTINGS, '{"hooks": {"SessionEnd": {}}}'),
        (SERVERS, "[]"),
        (NOTES, "<!-- zenbrain:begin -->\nmine\n"),
        (NOTES, "# Rules".encode("utf-16")),
    ],
)
def test_a_file_that_cannot_be_read_stops_everything(zenbrain, path, data):
    write(path, data)
    before, result = tree(), zenbrain("init", *ALL)
    assert (result.code, tree()) == (2, before)
    assert str(path) in result.err
    assert not Path(".zenbrain").exists()


def test_the_installed_hook_runs_without_a_path_and_survives_a_missing_program(ask, tmp_path):
    def run_hook():
        command = json.loads(SETTINGS.read_text())["hooks"]["SessionStart"][0]["hooks"][0][
            "command"
        ]
        bare = os.environ | {"PATH": "/usr/bin:/bin"}
        return subprocess.run(command, shell=True, input=b"{}", capture_output=True, env=bare)

    ask("init", "--agent", "claude")
    ask("remember", "Staging runs PostgreSQL 16")
    assert b"PostgreSQL" in run_hook().stdout
    program = tmp_path / "my $tools' dir" / "zenbrain"
    write(program, f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m zenbrain_core "$@"\n')
    program.chmod(0o755)
    ask("init", "--command", shlex.quote(str(program)))
    assert b"PostgreSQL" in run_hook().stdout
    program.unlink()
    assert run_hook().returncode == 0


def test_without_the_extra_no_server_is_promised(ask, monkeypatch):
    monkeypatch.setattr(installing, "find_spec", lambda name: None)
    assert ".[mcp]" in ask("init", "--agent", "claude")["notes"][0]
    assert SETTINGS.exists()
    assert not SERVERS.exists()


VALUES = st.recursive(
    st.none() | st.integers() | st.text('"\\{}[],: ü'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('a",}'), inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=40)
@given(
    st.dictionaries(st.text('a",}'), VALUES, max_size=3), VALUES, st.sampled_from([None, 2, "\t"])
)
def test_putting_and_removing_a_value_changes_nothing_else(document, value, indent):
    text = json.dumps(document, indent=indent)
    changed = jsontext.put(text, ["new"], value)
    assert json.loads(changed) == document | {"new": value}
    assert jsontext.remove(changed, ["new"]) == text


def test_init_in_a_subfolder_makes_no_second_store_unless_it_has_its_own_agent(ask):
    store = ask("init", *ALL)["store"]
    os.mkdir("src")
    os.chdir("src")
    assert (ask("init")["store"], os.listdir()) == (store, [])
    write(NOTES, "A project of its own")
    assert ask("init")["store"] != store


def test_cursors_server_finds_the_project_wherever_it_is_started(ask, home, monkeypatch):
    store, root = ask("init", *ALL)["store"], os.getcwd()
    entry = json.loads(Path(".cursor/mcp.json").read_bytes())["mcpServers"]["zenbrain"]
    [(name, template)] = entry["env"].items()
    monkeypatch.setenv(name, template)
    assert ask("status")["stores"][0]["path"] == store
    os.chdir(home)
    monkeypatch.setenv(name, template.replace("${workspaceFolder}", root))
    assert ask("status")["stores"][0]["path"] == store


def test_a_worktree_shares_the_main_checkouts_store(ask):
    git = ["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
    for command in ("init -q", "commit -q --allow-empty -m Start", "worktree add -q ../feature"):
        subprocess.run([*git, *command.split()], check=True)
    store = ask("init")["store"]
    os.chdir("../feature")
    assert ask("status")["stores"][0]["path"] == store


@pytest.mark.parametrize("agents", [[], ["--agent", "claude"], ALL], ids=len)
def test_claude_code_still_reads_agents_md_and_gets_one_block(ask, agents):
    write(shared := Path("AGENTS.md"), "# Rules\n")
    os.mkdir(".claude")
    ask("init", *agents)
    assert NOTES.read_text().startswith("@AGENTS.md\n")
    assert (NOTES.read_text() + shared.read_text()).count("zenbrain:begin") == 1
    ask("init", "--undo")
    assert not NOTES.exists()


def test_the_block_lies_within_what_codex_reads(ask):
    write(shared := Path("AGENTS.md"), text := "\ufeff" + "Grüße\n" * 5000)
    ask("init", "--agent", "codex")
    assert b"zenbrain:end" in shared.read_bytes()[: 32 * 1024]
    write(shared, shared.read_text() + "More\n")
    ask("init", "--undo")
    assert shared.read_text() == text + "More\n"


def test_each_agent_gets_its_own_formats(ask):
    write(config := Path(".codex/config.toml"), 'model = "x"\r\n[tui]\r\na = 1')
    ask("init", *ALL, "--command", "zenbrain")
    table = tomllib.loads(config.read_text())
    assert (table["tui"], table["mcp_servers"]["zenbrain"]["args"]) == ({"a": 1}, ["mcp"])
    gemini, cursor = (
        json.loads(Path(one).read_text()) for one in (".gemini/settings.json", ".cursor/hooks.json")
    )
    assert gemini["hooks"]["BeforeAgent"][0]["hooks"][0]["timeout"] == 10_000
    assert gemini["mcpServers"]["zenbrain"]["command"] == "zenbrain"
    assert cursor["hooks"]["sessionStart"][0]["command"] == "zenbrain hook start --agent cursor"
    assert "||" not in SETTINGS.read_text()
    allowed = json.loads(SETTINGS.read_text())["permissions"]["allow"]
    assert "mcp__zenbrain__remember" in allowed
    assert "forget" not in str(allowed)
    ask("init", "--undo", "--skip", "mcp")
    assert json.loads(Path(".gemini/settings.json").read_text()).keys() == {"mcpServers"}


def test_without_a_server_the_instructions_name_none(ask):
    ask("init", "--agent", "claude", "--skip", "mcp")
    assert "MCP" not in NOTES.read_text()


def test_a_command_for_windows_needs_no_quotes():
    assert additions.command_line([r"C:\env\zenbrain.exe"], windows=True) == "C:/env/zenbrain.exe"
    with pytest.raises(ValueError, match="--command zenbrain"):
        additions.command_line([r"C:\My Tools\zenbrain.exe"], windows=True)


def test_a_teammate_leaves_committed_files_alone(ask):
    ask("init", *ALL, "--command", "/their/own/zenbrain")
    git = ["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
    for command in ("init -q", "add .", "commit -q -m Start", "clone -q . ../clone"):
        subprocess.run([*git, *command.split()], check=True)
    os.chdir("../clone")
    ask("init")
    assert subprocess.check_output(["git", "status", "--short"]) == b""
    assert ask("doctor")["agents"][0]["missing_program"] == "/their/own/zenbrain"


def test_doctor_says_who_is_connected_and_when_a_hook_ran(ask, zenbrain):
    ask("init", "--agent", "claude", "--agent", "codex")
    zenbrain("hook", "start", "--agent", "codex")
    text = zenbrain("doctor").out
    assert "Claude Code: connected by hooks and MCP; no hook has run yet" in text
    assert "Codex: connected by hooks and MCP; its start hook last ran at 2" in text
    assert "Cursor: not connected" in text
