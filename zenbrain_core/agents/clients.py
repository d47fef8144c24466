"""The coding agents that have hooks: what each calls an event, and how it wants an answer."""

from typing import NamedTuple

START, PROMPT, FAILURE, COMPACT, END = "start", "prompt", "failure", "compact", "end"


class ClientEvent(NamedTuple):
    name: str
    timeout: int  # in the client's own unit
    matcher: str = ""


class Client(NamedTuple):
    title: str
    hooks_file: str
    server_file: str
    events: dict[str, ClientEvent]


CLIENTS = {
    "claude": Client(
        "Claude Code",
        ".claude/settings.json",
        ".mcp.json",
        {
            START: ClientEvent("SessionStart", 10),
            PROMPT: ClientEvent("UserPromptSubmit", 10),
            FAILURE: ClientEvent("PostToolUseFailure", 10),
            COMPACT: ClientEvent("PreCompact", 10),
            END: ClientEvent("SessionEnd", 30),
        },
    ),
    "codex": Client(
        "Codex",
        ".codex/hooks.json",
        ".codex/config.toml",
        {
            START: ClientEvent("SessionStart", 10),
            PROMPT: ClientEvent("UserPromptSubmit", 10),
            FAILURE: ClientEvent("PostToolUse", 10, "Bash"),
            COMPACT: ClientEvent("PreCompact", 10),
            END: ClientEvent("SessionEnd", 3),
        },
    ),
    "gemini": Client(
        "Gemini CLI",
        ".gemini/settings.json",
        ".gemini/settings.json",
        {
            START: ClientEvent("SessionStart", 10_000),
            PROMPT: ClientEvent("BeforeAgent", 10_000),
            FAILURE: ClientEvent("AfterTool", 10_000, "run_shell_command"),
            COMPACT: ClientEvent("PreCompress", 10_000),
            END: ClientEvent("SessionEnd", 30_000),
        },
    ),
    # Its hooks for a prompt and for a failure can't add context.
    "cursor": Client(
        "Cursor",
        ".cursor/hooks.json",
        ".cursor/mcp.json",
        {
            START: ClientEvent("sessionStart", 10),
            COMPACT: ClientEvent("preCompact", 10),
            END: ClientEvent("sessionEnd", 30),
        },
    ),
}


def event_called(name: str) -> str | None:
    events = {own.name: event for one in CLIENTS.values() for event, own in one.events.items()}
    return END if name == "Stop" else events.get(name)


def reply(agent: str, event: str, text: str) -> dict[str, object]:
    """The JSON that puts this text into the agent's context."""
    if agent == "cursor":
        return {"additional_context": text}
    name = CLIENTS[agent].events[event].name
    return {"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}
