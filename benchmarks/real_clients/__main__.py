"""Shows that a rule told to one coding agent reaches the model of the next.

It starts itself again in a network namespace that has only the loopback, which needs Linux and
root. The clients get an empty environment, a scratch home and a dummy key.
"""

import argparse
import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from benchmarks.real_clients.mock_model import MockModel, ToolCall

_RULES = {
    "claude": "Never deploy the billing service on Fridays",
    "codex": "Always run the migrations check before a release",
    "gemini": "Never commit files from the vendor folder",
}
_SHARED = "The mascot of this project is a heron."
_FACT, _ASKED = "The staging database listens on port 6543", "Connect to the staging database"
_FIX = "ls failed on libzork.so with No such file or directory. Running make zork fixed it."
_FAILING = "ls libzork.so"
_SHELLS: dict[str, ToolCall] = {
    "claude": ("Bash", {"command": _FAILING}),
    "codex": ("exec_command", {"cmd": _FAILING}),
    "gemini": ("run_shell_command", {"command": _FAILING}),
}
# Codex offers a server's tools once that has started, and this call waits for it.
_WAIT: ToolCall = ("list_mcp_resources", {"server": "zenbrain"})
_REMEMBER = {
    "claude": "mcp__zenbrain__remember",
    "codex": "mcp__zenbrain.remember",
    "gemini": "mcp_zenbrain_remember",
}


class ClientBench:
    """A project that `init` has wired, and a user who trusts it."""

    def __init__(self, modules: Path, scratch: Path, model: MockModel) -> None:
        self.model, self.project, self._home = model, scratch / "project", scratch / "home"
        self._programs = {
            "claude": next(modules.glob("@anthropic-ai/claude-code-linux-*/claude")),
            "codex": modules / ".bin" / "codex",
            "gemini": modules / ".bin" / "gemini",
        }
        program = scratch / "zenbrain"
        root, python = shlex.quote(str(Path(__file__).parents[2])), shlex.quote(sys.executable)
        _write(program, f'#!/bin/sh\nPYTHONPATH={root} exec {python} -m zenbrain_core "$@"\n')
        program.chmod(0o755)
        self._environment = {
            "HOME": str(self._home),
            "PATH": f"{scratch}:{os.path.dirname(shutil.which('node') or '')}:/usr/bin:/bin",
            "ANTHROPIC_BASE_URL": model.url,
            "GOOGLE_GEMINI_BASE_URL": model.url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            **dict.fromkeys(["ANTHROPIC_API_KEY", "GEMINI_API_KEY", "MOCK_KEY"], "dummy"),
        }
        _write(self.project / "AGENTS.md", f"{_SHARED}\n")
        self.run("git", "init", "-q")
        self.run("zenbrain", "init", "--command=zenbrain", *(f"--agent={one}" for one in _RULES))
        self._configure()

    def run(self, *command: str | Path) -> str:
        done = subprocess.run(
            command,
            cwd=self.project,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        if done.returncode:
            print(f"{command[0]} exited with {done.returncode}: {done.stderr[-800:]}")
        return done.stdout

    def talk(self, agent: str, words: str, calls: list[ToolCall]) -> list[str]:
        """What the model is sent in one conversation."""
        self.model.requests, self.model.calls = [], [_WAIT] * (agent == "codex") + calls
        flags = {
            "claude": ["-p"],
            "codex": ["exec", "-s", "workspace-write"],
            "gemini": ["-m", "gemini-2.5-flash", "-p"],
        }
        self.run(self._programs[agent], *flags[agent], words)
        return self.model.requests

    def _configure(self) -> None:
        home, project = self._home, str(self.project)
        trusted = {"projects": {project: {"hasTrustDialogAccepted": True}}}
        _write(home / ".claude.json", json.dumps(trusted))
        _write(home / ".gemini/trustedFolders.json", json.dumps({project: "TRUST_FOLDER"}))
        gemini = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "tools": {"allowed": ["run_shell_command(ls)", _REMEMBER["gemini"]]},
        }
        _write(home / ".gemini/settings.json", json.dumps(gemini))
        config = (
            f'model = "mock"\nmodel_provider = "mock"\n[model_providers.mock]\nname = "mock"\n'
            f'base_url = "{self.model.url}/v1"\nenv_key = "MOCK_KEY"\n'
            "[sandbox_workspace_write]\nexclude_slash_tmp = true\n"
            f'[projects."{project}"]\ntrust_level = "trusted"\n'
        )
        _write(home / ".codex/config.toml", config)
        for key, digest in self._codex_hooks().items():  # as accepting them under /hooks does
            config += f'[hooks.state."{key}"]\ntrusted_hash = "{digest}"\n'
        _write(home / ".codex/config.toml", config)

    def _codex_hooks(self) -> dict[str, str]:
        requests = [
            {
                "id": 1,
                "method": "initialize",
                "params": {"clientInfo": {"name": "a", "version": "1"}},
            },
            {"id": 2, "method": "hooks/list", "params": {"cwds": [str(self.project)]}},
        ]
        command, pipe = [str(self._programs["codex"]), "app-server"], subprocess.PIPE
        with subprocess.Popen(
            command, cwd=self.project, env=self._environment, stdin=pipe, stdout=pipe, text=True
        ) as server:
            assert server.stdin
            assert server.stdout
            print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
            reply = next(one for one in map(json.loads, server.stdout) if one.get("id") == 2)
        return {one["key"]: one["currentHash"] for one in reply["result"]["data"][0]["hooks"]}


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks.real_clients", description=__doc__)
    parser.add_argument("folder", type=Path, help="where npm installed the three clients")
    parser.add_argument("--keep", type=Path, help="work in this new folder, and keep the requests")
    options = parser.parse_args()
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        os.execvp("unshare", ["unshare", "-n", sys.executable, *sys.orig_argv[1:]])
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with tempfile.TemporaryDirectory() as temporary, MockModel() as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        scratch = (options.keep or Path(temporary)).resolve()
        bench = ClientBench(options.folder.resolve() / "node_modules", scratch, model)
        return int(not all([_relay(bench, scratch), _in_worktree(bench, scratch)]))


def _relay(bench: ClientBench, scratch: Path) -> bool:
    # As errors, these two are left out of the start block, and so must come from the other hooks.
    for text in (_FACT, _FIX):
        bench.run("zenbrain", "remember", "--tag", "error", text)
    passed, before = True, None
    for number, agent in enumerate([*_RULES, "claude"]):
        note = f"Locker {number}{number} belongs to {agent}"
        calls = [_SHELLS[agent], (_REMEMBER[agent], {"text": note})]
        sent = bench.talk(agent, f"{_RULES[agent]}. {_ASKED}.", calls)
        _write(scratch / f"{number}-{agent}.jsonl", "\n".join(sent))
        everything = "".join(sent)
        checks = {
            "gets our instructions": "long-term memory, which all" in everything,
            "gets the memory for its prompt": _FACT in everything,
            "gets the fix for its failure": "make zork" in everything,
            "stores through MCP": note in bench.run("zenbrain", "list"),
        }
        if agent != "gemini":
            checks["gets AGENTS.md"] = _SHARED in everything
        if before:
            checks[f"gets the rule told to {before}"] = _RULES[before] in everything
        passed, before = _report(agent, checks) and passed, agent
    return passed


def _in_worktree(bench: ClientBench, scratch: Path) -> bool:
    """There the store lies outside what Codex's sandbox may write."""
    git = ["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
    for command in ("add .", "commit -q -m Start", "worktree add -q ../worktree"):
        bench.run(*git, *command.split())
    bench.project, note = scratch / "worktree", "The worktree is for the search feature"
    recall = {"cmd": "zenbrain recall staging", "login": False, "yield_time_ms": 20_000}
    calls: list[ToolCall] = [("exec_command", recall), (_REMEMBER["codex"], {"text": note})]
    sent = bench.talk("codex", "Hello", calls)
    _write(scratch / "worktree.jsonl", "\n".join(sent))
    items = [item for request in sent for item in json.loads(request)["input"]]
    checks = {
        "gets the rules": _RULES["claude"] in "".join(sent[:1]),
        "recalls in its sandbox": any(_FACT in str(item.get("output")) for item in items),
        "stores through MCP": note in bench.run("zenbrain", "list"),
    }
    return _report("codex in a worktree", checks)


def _report(who: str, checks: dict[str, bool]) -> bool:
    for check, holds in checks.items():
        print(f"{'ok' if holds else 'FAILED':7}{who} {check}", flush=True)
    return all(checks.values())


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


if __name__ == "__main__":
    sys.exit(main())
