"""Whether each agent is connected to a project's store, and when a hook of its last ran."""

import re
import shutil
from contextlib import suppress
from datetime import datetime, tzinfo
from pathlib import Path
from typing import NamedTuple

from zenbrain_core.agents import user_files
from zenbrain_core.agents.clients import CLIENTS
from zenbrain_core.agents.hook_notes import HookNotes

_HOOK = r'"command"\s*:\s*"(?:\'([^\']+)\'|(\S+))[^"]* hook (?:start|prompt|end)\b'
_SERVER = r'"zenbrain"\s*:|mcp_servers\.zenbrain\b'


class AgentConnection(NamedTuple):
    agent: str
    hooks: bool
    mcp: bool
    missing_program: str | None  # what the hooks run, if this machine doesn't have it
    last_event: str | None
    last_run: datetime | None


def connections(root: Path, notes: HookNotes, zone: tzinfo) -> list[AgentConnection]:
    found = []
    for agent, client in CLIENTS.items():
        hook = re.search(_HOOK, _text(root / client.hooks_file))
        program = hook and (hook[1] or hook[2])
        is_there = not program or shutil.which(program) or shutil.which(root / program)
        has_server = bool(re.search(_SERVER, _text(root / client.server_file)))
        event, seconds = notes.last_run(agent) or (None, None)
        at = None if seconds is None else datetime.fromtimestamp(seconds, zone)
        missing = None if is_there else program
        found.append(AgentConnection(agent, bool(hook), has_server, missing, event, at))
    return found


def described(one: AgentConnection) -> str:
    parts = " and ".join(["hooks"] * one.hooks + ["MCP"] * one.mcp)
    state = (
        f"connected by {parts}" if parts else f"not connected (zenbrain init --agent {one.agent})"
    )
    if one.missing_program:
        state += f"; {one.missing_program} is missing (zenbrain init --command zenbrain)"
    if one.last_run:
        state += f"; its {one.last_event} hook last ran at {one.last_run:%Y-%m-%d %H:%M}"
    elif one.hooks:
        state += "; no hook has run yet"
    return f"{CLIENTS[one.agent].title}: {state}"


def _text(path: Path) -> str:
    with suppress(OSError):
        return user_files.read(path) or ""
    return ""
