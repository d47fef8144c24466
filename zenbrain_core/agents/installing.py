"""Connects a project's agents to its store, and disconnects them.

Every change is worked out before the first is made, so a file that can't be read stops all.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from zenbrain_core.agents import additions, user_files
from zenbrain_core.agents.additions import (
    Addition,
    Hooks,
    Instructions,
    Permissions,
    ServerEntry,
    ServerTable,
    Several,
)
from zenbrain_core.agents.clients import CLIENTS
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import InvalidInputError, missing_extra
from zenbrain_core.workspace.locations import FILE, FOLDER, GITIGNORE, project_store

SIGNS = {
    "claude": ("CLAUDE.md", "CLAUDE.local.md", ".claude", ".mcp.json"),
    "codex": (".codex",),
    "gemini": ("GEMINI.md", ".gemini"),
    "cursor": (".cursor", ".cursorrules"),
    "agents": ("AGENTS.md",),
}
PARTS = ("instructions", "hooks", "mcp", "permissions")

_RULE = "---\ndescription: Use the project's long-term memory\nalwaysApply: true\n---\n"
_TRUST = {
    "codex": "Codex runs no hook until you trust the project, and then the hooks under /hooks.",
    "gemini": "Gemini CLI uses these settings only in a folder that you trust.",
}


class _Target(NamedTuple):
    agent: str
    part: str
    file: str
    addition: Addition


def _targets(agents: Sequence[str], skip: Sequence[str]) -> list[_Target]:
    """AGENTS.md leads: where a link joins two files, its block suits both."""
    own = Instructions(has_hooks="hooks" not in skip, has_server="mcp" not in skip)
    has_shared = "codex" in agents or "agents" in agents
    has_server = own.has_server and not CLIENTS.keys().isdisjoint(agents)
    # Claude Code stops reading AGENTS.md once there is a CLAUDE.md, unless that imports it.
    for_claude = replace(own, preamble="@AGENTS.md\n", is_imported=has_shared)
    servers: dict[str, Addition] = {
        "codex": ServerTable(),
        "cursor": ServerEntry(additions.CURSOR_FOLDER),
    }
    shared = replace(own, has_hooks=own.has_hooks and "agents" not in agents, has_server=has_server)
    targets = [
        _Target("agents", "instructions", "AGENTS.md", shared),
        _Target("codex", "instructions", "AGENTS.md", shared),
        _Target("claude", "instructions", "CLAUDE.md", for_claude),
        _Target("gemini", "instructions", "GEMINI.md", own),
        _Target(
            "cursor", "instructions", ".cursor/rules/zenbrain.mdc", replace(own, preamble=_RULE)
        ),
    ]
    for agent, client in CLIENTS.items():
        server = servers.get(agent, ServerEntry())
        targets.append(_Target(agent, "hooks", client.hooks_file, Hooks(agent)))
        targets.append(_Target(agent, "mcp", client.server_file, server))
    targets.append(_Target("claude", "permissions", CLIENTS["claude"].hooks_file, Permissions()))
    return [one for one in targets if one.agent in agents and one.part not in skip]


class FileChange(NamedTuple):
    path: str
    action: str  # create, update, remove or keep
    what: str


class InstallReport(NamedTuple):
    store: str
    agents: list[str]
    changes: list[FileChange]
    notes: list[str]
    dry_run: bool


class _Journal:
    """Each file's text before and after `init`, and the folders that it made."""

    def __init__(self, root: Path) -> None:
        self._root, self.path = root.resolve(), root / FOLDER / "init.json"
        try:
            kept = json.loads(user_files.read(self.path) or "")
            self.texts = {name: (old, new) for name, (old, new) in kept["files"].items()}
            self.folders = set(kept["folders"])
        except (ValueError, LookupError, TypeError, AttributeError):
            self.texts, self.folders = {}, set()  # additions are still known by their marks

    def key(self, path: Path) -> str:
        """One for all links to a file, which holds if the project is moved."""
        return str(path.relative_to(self._root) if path.is_relative_to(self._root) else path)

    def save(self) -> None:
        kept = {"files": self.texts, "folders": sorted(self.folders)}
        user_files.write(self.path, json.dumps(kept), 0o600)  # settings may hold a server's keys


def root_for(folder: Path, *, undoing: bool) -> Path:
    """The project above a mere subfolder: a second store there would split its memory."""
    signs = [FOLDER, ".git", *(() if undoing else (s for one in SIGNS.values() for s in one))]
    if any(os.path.lexists(folder / sign) for sign in signs):
        return folder
    store = project_store(str(folder))
    return Path(store).parents[1] if store else folder


def agents_in(root: Path) -> list[str]:
    """Those that the folder shows signs of."""
    return [one for one in SIGNS if any(os.path.lexists(root / sign) for sign in SIGNS[one])]


def own_command() -> list[str]:
    """How an agent can start this program, though no virtual environment is active for it."""
    script = shutil.which("zenbrain", path=sysconfig.get_path("scripts"))
    is_isolated = sys.prefix != sys.base_prefix or Path(sys.prefix, "conda-meta").is_dir()
    if script and (found := shutil.which("zenbrain")) and os.path.samefile(found, script):
        is_linked = not os.path.samefile(os.path.dirname(found), os.path.dirname(script))  # pipx
        if is_linked or not is_isolated:
            return ["zenbrain"]
    return [script] if script else [sys.executable, *additions.AS_MODULE]


def install(
    root: Path,
    *,
    agents: Sequence[str] = (),
    skip: Sequence[str] = (),
    command: Sequence[str] = (),
    dry_run: bool = False,
) -> InstallReport:
    """With no agents named, those that the folder shows signs of."""
    seen = agents_in(root)
    chosen = [one for one in SIGNS if one in (agents or seen) and one not in skip]
    targets, is_given = _targets(chosen, skip), bool(command)
    notes = list(_advice(root, has_agents=bool(agents or seen)))
    if not command and any(one.part == "mcp" for one in targets) and find_spec("mcp") is None:
        targets = _targets(chosen, [*skip, "mcp"])
        problem = missing_extra("mcp", ImportError("it is not installed"))
        notes.append(f"The MCP server was left out: {problem}, and then zenbrain init again.")
    if not command and (command := own_command()) != ["zenbrain"] and targets:
        notes.append(f"Agents will run {command[0]}. For files that a team shares, see --command.")
    notes += [_TRUST[one] for one in chosen if one in _TRUST]
    committed = set() if is_given else _committed(root, [one.file for one in targets])

    store, journal = root / FOLDER / FILE, _Journal(root)
    ignore = store.with_name(".gitignore")
    changes = [FileChange(f"{FOLDER}/{FILE}", "keep" if store.exists() else "create", "the store")]
    writes: dict[Path, str] = {}
    if not ignore.exists():
        writes[ignore] = GITIGNORE
        changes.append(FileChange(f"{FOLDER}/.gitignore", "create", "keeps the store out of git"))
    for name, path, addition in _distinct(root, targets):
        with _reading(name):
            old = user_files.read(path)
            is_teams = name in committed and journal.key(path) not in journal.texts
            if is_teams and addition.remove(old or "", None) != old:
                changes.append(FileChange(name, "keep", f"{addition.what}, as committed"))
                continue
            new = addition.add(old or "", command)
            if new != old:
                _require_writable(path)
                writes[path] = new
                is_first = (key := journal.key(path)) not in journal.texts
                before = old if is_first else _original(journal, key, old, addition)
                journal.texts[key] = before, new
                journal.folders |= {one for one in _folders(name) if not (root / one).exists()}
        action = "keep" if new == old else "create" if old is None else "update"
        changes.append(FileChange(name, action, addition.what))
    if not dry_run:
        store.parent.mkdir(mode=0o700, exist_ok=True)
        MemoryCoordinator(store).close()
        if writes and journal.texts:
            journal.save()
        for path, text in writes.items():
            user_files.write(path, text)
    return InstallReport(str(store), chosen, changes, notes, dry_run)


def uninstall(
    root: Path, *, agents: Sequence[str] = (), skip: Sequence[str] = (), dry_run: bool = False
) -> InstallReport:
    journal, changes = _Journal(root), []
    chosen = [one for one in agents or SIGNS if one not in skip]
    targets, every = _targets(chosen, skip), _targets(chosen, ())
    writes: dict[Path, str | None] = {}
    for name, path, addition in _distinct(root, targets):
        with _reading(name):
            key, old = journal.key(path), user_files.read(path) if path.is_file() else None
            if key not in journal.texts and not _may_have_addition(old):
                continue
            if key in journal.texts and any(one.file == name and one.part in skip for one in every):
                journal.texts[key] = journal.texts[key][0], ""  # a part stays, so it isn't restored
            if (new := _original(journal, key, old, addition)) != old:
                _require_writable(path)
                writes[path] = new
                action = "remove" if new is None else "update"
                what = addition.what if new is None else f"without the {addition.what}"
                changes.append(FileChange(name, action, what))
        journal.texts.pop(key, None)
    if not dry_run:
        for path, text in writes.items():
            if text is None:
                path.unlink()
            else:
                user_files.write(path, text)
        for folder in [one for target in targets for one in _folders(target.file)]:
            if folder in journal.folders:
                with suppress(OSError):  # it holds something else by now
                    (root / folder).rmdir()
        if journal.texts:
            journal.save()
        else:
            journal.path.unlink(missing_ok=True)
    store = root / FOLDER / FILE
    notes = [] if changes else ["There is nothing to undo."]
    notes += [f"The memories stay in {store}."] if store.exists() else []
    undone = {one.agent for one in targets if any(one.file == change.path for change in changes)}
    return InstallReport(
        str(store), [one for one in SIGNS if one in undone], changes, notes, dry_run
    )


def _original(journal: _Journal, key: str, text: str | None, addition: Addition) -> str | None:
    """The file without the addition, or None if it is only there to hold that."""
    before, after = journal.texts.get(key, (None, None))
    if text is None or text == after:
        return None if text is None else before
    without = addition.remove(text, None if after is None else before or "")
    return None if before is None and without != text and addition.is_empty(without) else without


def _may_have_addition(text: str | None) -> bool:
    """A file that was never ours to change needn't be readable."""
    return "zenbrain" in (text or "")


def _distinct(root: Path, targets: Sequence[_Target]) -> Iterator[tuple[str, Path, Addition]]:
    """Links are followed, so that they stay links, and each file comes once."""
    files: dict[Path, dict[str, _Target]] = {}
    for one in targets:
        files.setdefault(Path(os.path.realpath(root / one.file)), {}).setdefault(one.part, one)
    for path, parts in files.items():
        first, *_ = parts.values()
        yield first.file, path, Several([one.addition for one in parts.values()])


def _committed(root: Path, names: Sequence[str]) -> set[str]:
    with suppress(OSError):  # without git, nothing is
        listing = ["git", "-C", str(root), "ls-files", "-z", "--", *names]
        return set(os.fsdecode(subprocess.run(listing, capture_output=True).stdout).split("\0"))
    return set()


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        raise InvalidInputError(
            f"{name} can't be changed: {error}. Nothing was changed. Mend it, or see --skip"
        ) from error


def _require_writable(path: Path) -> None:
    folder = next(one for one in path.parents if one.exists())
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise ValueError("it is read-only")


def _folders(name: str) -> list[str]:
    return [folder.as_posix() for folder in Path(name).parents][:-1]


def _advice(root: Path, *, has_agents: bool) -> Iterator[str]:
    if not has_agents:
        yield f"No agent was found here. To connect one, add --agent {'|'.join(SIGNS)}."
    if agents_in(root) == ["agents"]:
        yield "To give Codex hooks and the MCP server too, add --agent codex."
    if not (root / FOLDER).exists() and (outer := project_store(str(root))):
        yield f"Within this folder, the new store takes the place of {outer}."
