"""`zenbrain hook`. Whatever goes wrong, it exits with 0, and soon: an agent is waiting.

It runs at every prompt, so each event imports only what it needs.
"""

import argparse
import io
import json
import os
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from zenbrain_core._support import inputs
from zenbrain_core.agents import clients
from zenbrain_core.agents.clients import CLIENTS, COMPACT, END, FAILURE, PROMPT, START
from zenbrain_core.agents.hook_notes import HookNotes
from zenbrain_core.agents.patience import Allow, hurried, within
from zenbrain_core.cli import common, declare, output
from zenbrain_core.errors import ZenBrainError
from zenbrain_core.storage.opening import is_address
from zenbrain_core.workspace.locations import global_store, project_store

if TYPE_CHECKING:
    from zenbrain_core.agents.pending_captures import Backlog

# Seconds. Together they stay under the timeouts that `init` installs.
_FOR_INPUT, _FOR_LOCK, _FOR_BACKLOG, _FOR_START, _FOR_CAPTURE, _FOR_SLEEP = 1, 2.5, 3, 5, 14, 8
_ROOM = 3_000  # characters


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
    choices=list(CLIENTS["claude"].events),
    help="start, prompt and failure print context; compact saves a snapshot; end captures and "
    "sleeps; default: the input's hook_event_name",
)
@declare.argument("--agent", choices=list(CLIENTS), default="claude", help="whose formats to use")
@declare.argument(
    "--characters",
    type=common.whole_number,
    default=_ROOM,
    help=f"the most that start prints; default: {_ROOM}",
)
@declare.scope
@_never_failing
def run_hook(options: argparse.Namespace) -> None:
    """It reads the agent's JSON on standard input. `zenbrain init` installs the hooks.

    Examples:
    zenbrain hook start < /dev/null
    echo '{"prompt": "Upgrade staging", "session_id": "1"}' | zenbrain hook prompt
    echo '{"transcript_path": "session.jsonl"}' | zenbrain hook end --json
    """
    try:
        call = _HookCall(options, _input())
        if event := options.event or clients.event_called(call.text("hook_event_name")):
            call.answer(event)
        else:
            output.warn("name the event: start, prompt, failure, compact or end")
        sys.stdout.flush()
    except BrokenPipeError:
        output.drop_stdout()
    except Exception as error:  # noqa: BLE001 (not even a fault of ours may stop the agent)
        with suppress(OSError):
            output.warn(f"the hook did nothing more: {error}")


def notes_place(store: str) -> str:
    """The path beside which the hooks keep their files. A server has none of its own."""
    if not is_address(store):
        return store
    from zenbrain_core.agents.texts import digest

    home = os.path.dirname(global_store())
    with suppress(OSError):
        os.makedirs(home, mode=0o700, exist_ok=True)
    return os.path.join(home, f"postgres-{digest(output.without_password(store))[:16]}")


class _HookCall:
    def __init__(self, options: argparse.Namespace, given: dict[str, Any]) -> None:
        self._options, self._given = options, given
        self._scope = inputs.label(options.scope, "scope")
        self._session = self.text("session_id") or self.text("conversation_id")
        self._folder = self._project_folder()
        self._store = common.written_store(options, self._folder)
        self._notes = HookNotes(notes_place(self._store))

    def text(self, name: str) -> str:
        value = self._given.get(name)
        return value if isinstance(value, str) else ""

    def answer(self, event: str) -> None:
        agent = self._options.agent
        self._notes.note_run(agent, event)
        if event in (COMPACT, END):
            if self._is_clone_without_store():
                output.warn("this project has no store, so nothing was kept: run zenbrain init")
                return
            result = self._compact() if event == COMPACT else {}
            # Without its event named, the hook for a compaction captures too.
            if event == END or self._options.event is None:
                result |= self._end(is_over=event == END)
            output.show(self._options, result, [])
            return
        text = self._start() if event == START else self._remind(event)
        reply = clients.reply(agent, event, text)
        # Only Claude Code reads plain text, and not after a tool call.
        is_plain = agent == "claude" and event != FAILURE
        output.show(self._options, reply, [text if is_plain else json.dumps(reply)] if text else [])

    def _project_folder(self) -> str:
        """The session's project, although the agent may have changed to a folder outside it."""
        roots = _strings(self._given.get("workspace_roots"))
        current = self.text("cwd") or next(iter(roots), os.curdir)
        root = os.environ.get("CLAUDE_PROJECT_DIR", "")
        here, above = (os.path.join(os.path.realpath(one), "") for one in (current, root))
        return root if root and not here.startswith(above) and project_store(root) else current

    def _is_clone_without_store(self) -> bool:
        """Its lessons would go to the global store, and from there into every other project."""
        if self._options.only_global or common.named_store(self._options):
            return False
        folder, home = os.path.realpath(self._folder), os.path.realpath(os.path.expanduser("~"))
        signs = [".git", *(one.hooks_file for one in CLIENTS.values())]
        while self._store == global_store() and folder not in (home, os.path.dirname(folder)):
            if any(os.path.lexists(os.path.join(folder, sign)) for sign in signs):
                return True
            folder = os.path.dirname(folder)
        return False

    def _backlog(self) -> "Backlog":
        from zenbrain_core.agents.pending_captures import Backlog

        return Backlog(notes_place(self._store), self._options.namespace)

    def _transcript(self, *, may_lag: bool) -> str | None:
        if not (named := self.text("transcript_path")):
            return None
        path = os.path.abspath(os.path.join(self.text("cwd"), os.path.expanduser(named)))
        if may_lag:
            from zenbrain_core.agents import session_end

            session_end.wait_for(path)
        if os.path.isfile(path):
            return path
        output.warn(f"there is no transcript at {path!r}")
        return None

    def _start(self) -> str:
        from zenbrain_core.agents import session_start
        from zenbrain_core.recall import prompt

        def catch_up(_: Allow) -> None:
            with common.open_workspace(self._options, self._folder) as workspace:
                backlog.work_off(workspace.brain, _FOR_BACKLOG - 1)

        def tell(_: Allow) -> list[prompt.PromptBlock]:
            with common.open_or_empty(self._options, self._folder) as workspace:
                return session_start.opening(workspace, self._scope, self._options.characters)

        if (backlog := self._backlog()).jobs():
            with suppress(TimeoutError, ZenBrainError):  # they stay noted
                within(_FOR_BACKLOG, catch_up)
        blocks = within(_FOR_START, tell)
        ids = [record.id for block in blocks for record in block.records]
        # After a compaction or a clearing, what was told before is gone from the context.
        self._notes.note_told(self._session, ids, anew=self.text("source") in ("compact", "clear"))
        return prompt.joined(blocks)

    def _remind(self, event: str) -> str:
        from zenbrain_core.agents import reminders

        find = reminders.for_prompt if event == PROMPT else reminders.for_failure
        if event == PROMPT:
            text = self.text("prompt")
        else:
            response = "\n".join(_strings(self._given.get("tool_response")))
            text = self.text("error") or response * reminders.tells_of_failure(response)
            if text and isinstance(called := self._given.get("tool_input"), dict):
                text = "\n".join([*_strings(called.get("command")), text])
        if not text.strip() or self._given.get("is_interrupt") is True:
            return ""

        def remind(_: Allow) -> str:
            with common.open_or_empty(self._options, self._folder) as workspace:
                block = find(workspace.engines, self._scope, text, self._notes.told(self._session))
            self._notes.note_told(self._session, [record.id for record in block.records])
            return block.text

        return within(_FOR_START, remind)

    def _compact(self) -> dict[str, object]:
        from zenbrain_core.agents import compaction

        if (transcript := self._transcript(may_lag=False)) is None:
            return {"snapshot": None}

        def save(_: Allow) -> dict[str, object]:
            with common.open_workspace(self._options, self._folder) as workspace:
                saved = compaction.save_snapshot(workspace.brain, transcript, self._scope)
            return {"snapshot": saved}

        return within(_FOR_LOCK, save)

    def _end(self, *, is_over: bool) -> dict[str, object]:
        from zenbrain_core.agents import compaction
        from zenbrain_core.agents.pending_captures import Job

        backlog, job = self._backlog(), None
        # Codex has written all by now, and leaves no time to wait.
        if transcript := self._transcript(may_lag=self._options.agent != "codex"):
            backlog.add(job := Job(transcript, self._scope))
        self._notes.drop_old()
        so_far: dict[str, object] = {}  # filled only while a store sleeps

        def keep(allow: Allow) -> dict[str, object]:
            captured, changes = [], 0
            with common.open_workspace(self._options, self._folder, create=bool(job)) as workspace:
                for brain in workspace.brains:
                    allow(_FOR_LOCK)
                    brain.store_many([])  # waits for another writer, while little time is allowed
                    if brain is workspace.brain:
                        allow(_FOR_CAPTURE + _FOR_LOCK)
                        if transcript and is_over:
                            compaction.drop_snapshot(brain, transcript, self._scope)
                        captured = backlog.work_off(brain, _FOR_CAPTURE, job)
                    allow(_FOR_SLEEP)
                    so_far.update(captured=captured, sleep_changes=changes)
                    with hurried(brain.engine.llm, _FOR_SLEEP / 2):
                        changes += len(workspace.sleep(brain).changes)
                    so_far.clear()
            return {"captured": captured, "sleep_changes": changes}

        try:
            return within(_FOR_LOCK, keep)
        except TimeoutError:
            if not (result := dict(so_far)):
                raise
            output.warn("sleep has more to do than a hook has time for, and will go on next time")
            return result


def _strings(value: object) -> list[str]:
    """A string, or those in a list or an object."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [text for part in parts for text in _strings(part)]
    return [value] if isinstance(value, str) else []


def _input() -> dict[str, Any]:
    """The JSON object on standard input, which need not ever be closed."""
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
    return given
