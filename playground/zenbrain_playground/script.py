"""A scenario as a Python script. Every value goes through `repr`, so a text is never code."""

from zenbrain_playground import example
from zenbrain_playground.scenario import DAY, Database, Scenario, Step

_IMPORTS = """\
from datetime import datetime

from zenbrain_core import MemoryCoordinator, SimulatedClock
"""
_COPY = """\
# Give the file that this scenario starts from. The steps run on a copy of it.
folder = tempfile.TemporaryDirectory()
copy = f"{folder.name}/copy.db"
with closing(sqlite3.connect(sys.argv[1])) as store, closing(sqlite3.connect(copy)) as target:
    store.backup(target)
"""
_REPORT = [
    "",
    "for memory in brain.memories():",
    '    print(f"{brain.retention(memory.id):.1%} {memory.status} {memory.text!r}")',
]


def python(scenario: Scenario) -> str:
    start, head, body = scenario.start, _IMPORTS, []
    at, arguments = example.START, f"clock=clock, seed={example.SEED}"
    if isinstance(start, Database):
        at, arguments = start.at, f"copy, namespace={start.namespace!r}, {arguments}"
        modules = "import sqlite3\nimport sys\nimport tempfile\nfrom contextlib import closing\n"
        head = f"{modules}{head}\n{_COPY}"
    elif start == "example":
        head += "from zenbrain_playground import example\n"
        body.append("example.play(brain, clock)  # the twelve days on which the playground opens")
    for step in scenario.steps:
        body += _lines(step)
    return (
        f"{head}\nclock = SimulatedClock(datetime.fromisoformat({at.isoformat()!r}))\n"
        f"with MemoryCoordinator({arguments}) as brain:\n"
        + "".join(f"    {line}\n" if line else "\n" for line in body + _REPORT)
    )


def _lines(step: Step) -> list[str]:
    if step.verb == "advance":
        return _advance(step)
    arguments = [f"{name}={value!r}" for name, value in step.keywords.items()]
    if arguments:
        arguments[0] = repr(step.values[0])
    if step.verb == "recall":
        arguments.append('scope=brain.scopes() or "default"')
    return [f"brain.{step.verb}({', '.join(arguments)})"]


def _advance(step: Step) -> list[str]:
    days, seconds = divmod(step.seconds, DAY)
    lines = []
    if step.nights:
        lines += [f"for _ in range({days}):", "    clock.advance(days=1)", "    brain.sleep()"]
    elif days:
        lines.append(f"clock.advance(days={days})")
    return [*lines, f"clock.advance(seconds={seconds})"] if seconds else lines
