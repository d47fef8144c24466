"""Each hook's time on 10,000 memories, against Python's start in the same rounds.

As in `startup`, the project is installed into an environment that holds nothing else.
"""

import json
import random
import statistics
import subprocess
import tempfile
import time
from operator import truediv
from pathlib import Path

from benchmarks import startup, tables
from zenbrain_core import MemoryCoordinator

_MEMORIES, _ROUNDS = 10_000, 30
_PEERS = (startup.BARE, "pass")
_EXAMPLES = Path(__file__).parents[1] / "build" / "classifiers" / "lessons.tsv"
_PROMPT = "The build fails because the lockfile is stale. Can you look at the staging database?"


def main() -> None:
    sentences = [line.split("\t")[-1] for line in _EXAMPLES.read_text("utf-8").splitlines()]
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        store, transcript = f"{folder}/brain.db", Path(folder, "t.jsonl")
        with MemoryCoordinator(store) as brain:
            texts = [" ".join(chance.sample(sentences, 2)) for _ in range(_MEMORIES)]
            brain.store_many(texts, kind="episode")
        given = {
            "prompt": _PROMPT,
            "error": "ImportError: libpq",
            "transcript_path": str(transcript),
        }
        installed = startup.install(Path(folder, "environment"))
        python, hook = (
            str(installed / "python"),
            [str(installed / "zenbrain"), "hook", "--db", store],
        )
        commands = {name: [python, "-c", name] for name in _PEERS}
        commands |= {one: [*hook, one] for one in ("start", "prompt", "failure", "compact")}
        seconds: dict[str, list[float]] = {name: [] for name in commands}
        for number in range(_ROUNDS):
            turn = {"type": "user", "message": {"content": f"{_PROMPT} Try {number}."}}
            transcript.write_text(json.dumps(turn))
            for name, command in commands.items():
                began = time.perf_counter()
                done = subprocess.run(
                    command,
                    input=json.dumps(given | {"session_id": f"{name}{number}"}).encode(),
                    env=startup.settings() | {"ZENBRAIN_HOME": folder},
                    capture_output=True,
                    check=True,
                )
                seconds[name].append(time.perf_counter() - began)
                if done.stderr:
                    raise SystemExit(done.stderr.decode())
    tables.heading("Run", "ms", *(f"Against `{peer}`" for peer in _PEERS))
    for name, times in seconds.items():
        ratios = (statistics.median(map(truediv, times, seconds[peer])) for peer in _PEERS)
        tables.row(
            name, f"{statistics.median(times) * 1000:.0f}", *(f"{one:.1f}" for one in ratios)
        )


if __name__ == "__main__":
    main()
