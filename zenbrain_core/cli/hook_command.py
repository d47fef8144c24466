"""`zenbrain hook`. Whatever goes wrong, it exits with 0, and soon: an agent is waiting."""

import argparse
import io
import json
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from zenbrain_core._support import inputs
from zenbrain_core.agents import session_end, session_start
from zenbrain_core.agents.patience import Allow, hurried, within
from zenbrain_core.agents.pending_captures import Backlog, Job
from zenbrain_core.agents.texts import digest
from zenbrain_core.cli import common, declare, output
from zenbrain_core.errors import ZenBrainError
from zenbrain_core.storage.opening import is_address
from zenbrain_core.workspace.locations import global_store, project_store

_EVENTS = {"SessionStart": "start", "SessionEnd": "end", "Stop": "end", "PreCompact": "end"}
# Seconds. Together they stay under the timeouts that `init` installs.
_FOR_INPUT, _FOR_LOCK, _FOR_BACKLOG, _FOR_START, _FOR_CAPTURE, _FOR_SLEEP = 1, 2.5, 3, 5, 14, 8


@declare.Arguments
def _never_failing(parser: argparse.ArgumentParser) -> None:
    """To Claude Code, the usual status of 2 means "block the agent"."""

    def complain(message: str) -> NoReturn:
        output.warn(f"{message}\nSee zenbrain hook --help")
        raise SystemExit(0)

    parser.error = complain  # type: ignore[method-assign]


@declare.argument(
    "event",
    nargs="?",
    choices=["start", "end"],
    help="start prints context; end captures and sleeps; default: the input's hook_event_name",
)
@declare.scope
@_never_failing
def run_hook(options: argparse.Namespace) -> None:
    """It reads Claude Code's JSON on standard input. `zenbrain init` installs both hooks.

    Examples:
    zenbrain hook start < /dev/null
    echo '{"transcript_path": "session.jsonl"}' | zenbrain hook end --json
    """
    try:
        given = _input()
        event = options.event or _EVENTS.get(given.get("hook_event_name", ""))
        if event == "start":
            text = _start(options, _folder(given))
            reply = {"hookEventName": "SessionStart", "additionalContext": text}
            output.show(options, {"hookSpecificOutput": reply}, [text] if text else [])
        elif event == "end":
            if transcript := given.get("transcript_path"):
                path = os.path.join(given.get("cwd", ""), os.path.expanduser(transcript))
                transcript = os.path.abspath(path)
            output.show(options, _end(options, _folder(given), transcript), [])
        else:
            output.warn("name the event: start or end")
        sys.stdout.flush()
    except BrokenPipeError:
        output.drop_stdout()
    except Exception as error:  # noqa: BLE001 (not even a fault of ours may stop the agent)
        with suppress(OSError):
            output.warn(f"the hook did nothing more: {error}")


def _folder(given: dict[str, str]) -> str:
    """The session's project, although the agent may have changed to a folder outside it."""
    root, current = os.environ.get("CLAUDE_PROJECT_DIR", ""), given.get("cwd", os.curdir)
    is_within = Path(current).resolve().is_relative_to(Path(root).resolve())
    return root if root and not is_within and project_store(root) else current


def _backlog(options: argparse.Namespace, folder: str) -> Backlog:
    store = common.written_store(options, folder)
    if is_address(store):  # it has no folder, and a server is the likeliest store to be away
        home = os.path.dirname(global_store())
        with suppress(OSError):
            os.makedirs(home, mode=0o700, exist_ok=True)
        store = os.path.join(home, f"postgres-{digest(output.without_password(store))[:16]}")
    return Backlog(store, options.namespace)


def _start(options: argparse.Namespace, folder: str) -> str:
    def catch_up(_: Allow) -> None:
        with common.open_workspace(options, folder) as workspace:
            backlog.work_off(workspace.brain, _FOR_BACKLOG - 1)

    def tell(_: Allow) -> str:
        with common.open_or_empty(options, folder) as workspace:
            return session_start.opening(workspace, options.scope)

    if any((backlog := _backlog(options, folder)).jobs()):
        with suppress(TimeoutError, ZenBrainError):  # they stay noted
            within(_FOR_BACKLOG, catch_up)
    return within(_FOR_START, tell)


def _end(options: argparse.Namespace, folder: str, transcript: str | None) -> dict[str, object]:
    backlog, job = _backlog(options, folder), None
    if transcript is not None:
        session_end.wait_for(transcript)
        if os.path.isfile(transcript):
            backlog.add(job := Job(transcript, inputs.label(options.scope, "scope")))
        else:
            output.warn(f"there is no transcript at {transcript!r}")

    def keep(allow: Allow) -> dict[str, object]:
        captured, changes = [], 0
        with common.open_workspace(options, folder, create=job is not None) as workspace:
            for brain in workspace.brains:
                allow(_FOR_LOCK)
                brain.store_many([])  # waits for another writer, while the time allowed is short
                if brain is workspace.brain:
                    allow(_FOR_CAPTURE + _FOR_LOCK)
                    captured = backlog.work_off(brain, _FOR_CAPTURE, job)
                allow(_FOR_SLEEP)
                if llm := brain.engine.llm:  # or a slow one would undo every sleep
                    llm.call = hurried(llm.call, _FOR_SLEEP / 2)
                changes += len(brain.sleep().changes)
        return {"captured": captured, "sleep_changes": changes}

    return within(_FOR_LOCK, keep)


def _input() -> dict[str, str]:
    """The strings in the JSON object on standard input, which need not ever be closed."""
    if sys.stdin is None or common.is_interactive():
        return {}
    try:
        # Not through Python's buffer, whose lock a reader that is left behind would keep.
        read = partial(os.read, sys.stdin.fileno(), 1 << 20)
    except io.UnsupportedOperation:
        read = partial(sys.stdin.buffer.read)

    def parse(_: Allow) -> object:
        data = b""
        while chunk := read():
            data += chunk
            with suppress(ValueError):
                return json.loads(data)
        return None if data.strip() else {}

    try:
        given = within(_FOR_INPUT, parse)
    except TimeoutError:
        return {}
    if not isinstance(given, dict):
        output.warn("the hook's input is not a JSON object")
        return {}
    return {name: value for name, value in given.items() if value and isinstance(value, str)}
