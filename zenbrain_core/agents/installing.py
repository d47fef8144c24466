"""Connects a project's agents to its store, and disconnects them.

Every change is worked out before the first is made, so a file that can't be read stops all.
"""

import json
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from zenbrain_core.agents import additions, user_files
from zenbrain_core.agents.additions import Addition, Hooks, Instructions, ServerEntry
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import InvalidInputError, missing_extra
from zenbrain_core.workspace.locations import FILE, FOLDER, GITIGNORE, project_store

SIGNS = {
    "claude": ("CLAUDE.md", "CLAUDE.local.md", ".claude", ".mcp.json"),
    "cursor": (".cursor", ".cursorrules"),
    "agents": ("AGENTS.md", ".codex"),
}
PARTS = ("instructions", "hooks", "mcp")

_RULE = "---\ndescription: Use the project's long-term memory\nalwaysApply: true\n---\n"
# agent, part, file, addition. AGENTS.md leads: where a link joins two, its block suits both.
_TARGETS: tuple[tuple[str, str, str, Addition], ...] = (
    ("agents", "instructions", "AGENTS.md", Instructions()),
    ("claude", "instructions", "CLAUDE.md", Instructions(has_hooks=True)),
    ("claude", "hooks", ".claude/settings.json", Hooks()),
    ("claude", "mcp", ".mcp.json", ServerEntry()),
    ("cursor", "instructions", ".cursor/rules/zenbrain.mdc", Instructions(preamble=_RULE)),
    ("cursor", "mcp", ".cursor/mcp.json", ServerEntry(additions.CURSOR_FOLDER)),
)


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
    seen = [one for one in SIGNS if any(os.path.lexists(root / sign) for sign in SIGNS[one])]
    chosen = [one for one in SIGNS if one in (agents or seen) and one not in skip]
    targets = [one for one in _TARGETS if one[0] in chosen and one[1] not in skip]
    notes = list(_advice(root, has_agents=bool(agents or seen)))
    if not command and any(one[1] == "mcp" for one in targets) and find_spec("mcp") is None:
        targets = [one for one in targets if one[1] != "mcp"]
        problem = missing_extra("mcp", ImportError("it is not installed"))
        notes.append(f"The MCP server was left out: {problem}, and then zenbrain init again.")
    if not command and (command := own_command()) != ["zenbrain"] and targets:
        notes.append(f"Agents will run {command[0]}. For files that a team shares, see --command.")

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
            if name == "CLAUDE.md" and targets[0][0] == "agents" and _imports_agents(old):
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
    targets = [one for one in _TARGETS if one[0] in chosen and one[1] not in skip]
    writes: dict[Path, str | None] = {}
    for name, path, addition in _distinct(root, targets):
        with _reading(name):
            key, old = journal.key(path), user_files.read(path) if path.is_file() else None
            if key not in journal.texts and not _may_have_addition(old):
                continue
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
        for folder in [one for target in targets for one in _folders(target[2])]:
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
    undone = {one[0] for one in targets if any(one[2] == change.path for change in changes)}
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


def _distinct(
    root: Path, targets: Sequence[tuple[str, str, str, Addition]]
) -> Iterator[tuple[str, Path, Addition]]:
    """Links are followed, so that they stay links, and each file comes once."""
    seen = set()
    for _, _, name, addition in targets:
        if (path := Path(os.path.realpath(root / name))) not in seen:
            seen.add(path)
            yield name, path, addition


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


def _imports_agents(text: str | None) -> bool:
    return bool(re.search(r"(?m)^@(?:\./)?AGENTS\.md\s*$", text or ""))


def _advice(root: Path, *, has_agents: bool) -> Iterator[str]:
    if not has_agents:
        yield f"No agent was found here. To connect one, add --agent {'|'.join(SIGNS)}."
    if not (root / FOLDER).exists() and (outer := project_store(str(root))):
        yield f"Within this folder, the new store takes the place of {outer}."
