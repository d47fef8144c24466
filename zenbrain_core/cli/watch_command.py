"""`zenbrain watch`."""

import argparse
import sys
from contextlib import redirect_stdout, suppress

from zenbrain_core.agents import command_failures, running
from zenbrain_core.agents.patience import Allow, within
from zenbrain_core.cli import common, declare, output
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Memory

_FOR_STORE = 5  # seconds


@declare.argument("command", nargs=argparse.REMAINDER, help="the command and its arguments")
@declare.scope
def run_watch(options: argparse.Namespace) -> int:
    """Input, output and the exit code are the command's own, so --json goes to standard error.

    Examples:
    zenbrain watch -- pytest -q
    zenbrain watch -- sh -c "make && make test"
    """
    command = options.command[1:] if options.command[:1] == ["--"] else options.command
    if not command or not command[0]:
        raise InvalidInputError("name a command, as in: zenbrain watch -- pytest")
    run = running.run(command)

    def remember(_: Allow) -> tuple[Memory, bool]:
        with common.open_workspace(options) as workspace:
            return command_failures.remember(workspace.brain, command, run, options.scope)

    memory, is_repeat, notes = None, False, [run.problem] if run.problem else []
    # Without a word, 1 is an answer, as from `grep -q` or `test`.
    is_answer = run.code == 1 and not run.problem and not any(map(bytes.strip, run.tails))
    if run.code and not run.was_stopped and not is_answer:
        try:
            memory, is_repeat = within(_FOR_STORE, remember)
        except Exception as error:  # noqa: BLE001 (nothing of ours may change the command's result)
            notes.append(f"the failure was not remembered: {error}")
    if memory is not None and sys.stderr.isatty():
        notes.append(f"{'seen before' if is_repeat else 'remembered'} as {memory.id}")
    with suppress(OSError), redirect_stdout(sys.stderr):
        for note in notes:
            output.warn(note)
        output.show(options, {"code": run.code, "memory": memory, "repeat": is_repeat}, [])
    return run.code
