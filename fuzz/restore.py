"""Fuzzes `restore`: the only outcomes are a store that works, or a ZenBrainError and no change.

pip install atheris
PYTHONPATH=. python fuzz/restore.py -max_total_time=300
"""

import io
import json
import sys
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["zenbrain_core.exchange"]):
    import zenbrain_core.exchange.export.restoring  # noqa: F401
    from zenbrain_core import MemoryCoordinator, SimulatedClock, ZenBrainError

SAMPLE = (Path(__file__).parents[1] / "tests/exchange/export/exports/version_1.jsonl").read_bytes()
RECORDS = [json.loads(line) for line in SAMPLE.splitlines()]
NUMBERS = [0, 1, -1, 2, 10, 0.5, 1e-12, 1e-6, 1e6, -1e6, 1e100, 2**53, 2**63, float("nan")]
TIMES = ["0001-01-03T00:00:00Z", "9999-12-29T00:00:00Z", "1970-01-01T00:00:00Z"]
ODD: list[object] = [
    None,
    True,
    "",
    " ",
    "\ud800",
    [],
    {},
    [0],
    ["0001-01-01/9999-12-31"],
    *NUMBERS,
    *TIMES,
]
WORDS = ["core", "procedure", "dormant", "copies", "cites", "repeats", "task", "summary", "entry"]
NAMES = sorted({name for record in RECORDS for name in record})


def mutated(data: atheris.FuzzedDataProvider) -> bytes:
    """Mostly valid JSON with a true count, as random bytes never get past the first checks."""
    records = json.loads(json.dumps(RECORDS[:-1]))
    for _ in range(data.ConsumeIntInRange(1, 4)):
        at, how = data.ConsumeIntInRange(0, len(records) - 1), data.ConsumeIntInRange(0, 9)
        record = records[at]
        if how == 0:
            del records[at]
            continue
        if how == 1 and isinstance(record.get("notes"), dict):
            notes = [one["notes"] for one in RECORDS if one.get("notes")]
            record["notes"] |= data.PickValueInList(notes)
            record = record["notes"]
        name = data.PickValueInList(NAMES if how == 2 else list(record))
        others = [one[name] for one in RECORDS if name in one]
        if how == 3:
            record[name] = data.ConsumeUnicode(40)
        else:
            record[name] = data.PickValueInList(others if how < 6 and others else ODD + WORDS)
    counts = Counter(str(record.get("type")) for record in records[1:])
    records.append({"type": "end", "counts": counts})
    export = "".join(json.dumps(record) + "\n" for record in records).encode()
    if data.ConsumeIntInRange(0, 7) == 7:
        at = data.ConsumeIntInRange(0, len(export))
        export = export[:at] + data.ConsumeBytes(8) + export[at + data.ConsumeIntInRange(0, 8) :]
    return export


def exported(brain: MemoryCoordinator, format: str = "jsonl") -> bytes:
    brain.export(stream := io.BytesIO(), format=format)
    return stream.getvalue()


def use(brain: MemoryCoordinator, clock: SimulatedClock) -> None:
    for format in ("csv", "markdown"):
        exported(brain, format)
    brain.conflicts(), brain.tasks(), brain.briefing(), brain.health(), brain.conversations()
    for document in brain.documents():
        brain.outline(document.id), brain.read_document(document.id)
    for meeting in brain.meetings():
        with suppress(ZenBrainError):
            brain.meeting(meeting.id)
    for memory in list(brain.memories()):
        brain.inspect(memory.id), brain.history(memory.id), brain.curve(memory.id, points=2)
        with suppress(ZenBrainError):
            brain.record_review(memory.id, "good")
    brain.store("I live in Oslo"), brain.context("Where did we live yesterday?")
    clock.advance(days=100)
    brain.sleep()
    for memory in list(brain.memories()):
        with suppress(ZenBrainError):
            brain.edit(memory.id, "The kettle is new")
            brain.forget(memory.id)


def one_input(data: bytes) -> None:
    export = mutated(atheris.FuzzedDataProvider(data))
    clock = SimulatedClock(datetime(2026, 1, 6, tzinfo=UTC))
    with MemoryCoordinator(clock=clock, seed=1) as brain:
        empty = exported(brain)
        try:
            brain.restore(io.BytesIO(export))
        except ZenBrainError:
            assert exported(brain) == empty
            return
        again = exported(brain)
        brain.restore(io.BytesIO(again), replace=True)
        assert exported(brain) == again
        use(brain, clock)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
