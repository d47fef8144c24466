"""A scenario as a Python script. Every value goes through `repr`, so a text is never code."""

import base64
import zlib
from datetime import datetime

from zenbrain_playground import example, talk
from zenbrain_playground.scenario import DAY, Database, Step
from zenbrain_playground.world import RELEASED_RULES, Simulation

_COPY = """\
# The database that this scenario starts from.
STORE = ""\"
{}
""\"
folder = tempfile.TemporaryDirectory()
copy = Path(folder.name, "copy.db")
copy.write_bytes(zlib.decompress(base64.b64decode(STORE)))
"""
_REPORT = [
    "for memory in brain.memories():",
    '    print(f"{brain.retention(memory.id):.1%} {memory.status} {memory.text!r}")',
]


def python(world: Simulation) -> str:
    scenario, body = world.scenario, []
    start, arguments = scenario.start, f"clock=clock, seed={example.SEED}"
    head = _imports("Config, " * scenario.released_rules)
    if scenario.released_rules:
        switches = ", ".join(f"{name}={on}" for name, on in RELEASED_RULES.items())
        arguments += f", config=Config({switches})"
    if isinstance(start, Database):
        arguments = f"copy, namespace={start.namespace!r}, {arguments}"
        modules = "import base64\nimport tempfile\nimport zlib\nfrom pathlib import Path\n"
        store = base64.encodebytes(zlib.compress(start.content)).decode().strip()
        head = f"{modules}{head}\n{_COPY.format(store)}"
    elif start == "example":
        head += "from zenbrain_playground import example\n"
        body.append("example.play(brain, clock)  # the twelve days on which the playground opens")
    skipped = dict(world.journal.skipped)
    for place, step in enumerate(scenario.steps):
        body += [] if place in skipped else _lines(step)
    return _program(head, world.began, arguments, body)


def opening(world: Simulation, name: str) -> str:
    """For a downloaded file. Without the simulated clock, its memories would be as old as today."""
    start = world.scenario.start
    namespace = f", namespace={start.namespace!r}" if isinstance(start, Database) else ""
    return _program(_imports(), world.clock.now(), f"{name!r}{namespace}, clock=clock", [])


def _imports(more: str = "") -> str:
    names = f"{more}MemoryCoordinator, SimulatedClock"
    return f"from datetime import datetime\n\nfrom zenbrain_core import {names}\n"


def _program(head: str, at: datetime, arguments: str, body: list[str]) -> str:
    lines = [*body, "", *_REPORT] if body else _REPORT
    return (
        f"{head}\nclock = SimulatedClock(datetime.fromisoformat({at.isoformat()!r}))\n"
        f"with MemoryCoordinator({arguments}) as brain:\n"
        + "".join(f"    {line}\n" if line else "\n" for line in lines)
    )


def _lines(step: Step) -> list[str]:
    if step.verb == "advance":
        return _advance(step)
    arguments = [f"{name}={value!r}" for name, value in step.arguments.items()]
    if arguments:
        arguments[0] = repr(step.values[0])
    if step.verb == "recall":
        arguments.append('scope=brain.scopes() or "default"')
    given = ", ".join(arguments)
    if step.verb == "say":
        context = f"brain.context({given}, budget={talk.BUDGET})"
        return [context, f"brain.add_turn({talk.SPEAKER!r}, {given})"]
    return [f"brain.{step.verb}({given})"]


def _advance(step: Step) -> list[str]:
    days, seconds = divmod(step.seconds, DAY)
    lines = []
    if step.nights:
        lines += [f"for _ in range({days}):", "    clock.advance(days=1)", "    brain.sleep()"]
    elif days:
        lines.append(f"clock.advance(days={days})")
    return [*lines, f"clock.advance(seconds={seconds})"] if seconds else lines
