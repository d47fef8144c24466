"""Each hook's time on 10,000 memories, as a ratio to a bare Python's start in the same rounds."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from zenbrain_core import MemoryCoordinator

_MEMORIES, _ROUNDS = 10_000, 15
_EXAMPLES = Path(__file__).parents[1] / "build" / "classifiers" / "lessons.tsv"
_PROMPT = "The build fails because the lockfile is stale. Can you look at the staging database?"


def main() -> None:
    sentences = [line.split("\t")[1] for line in _EXAMPLES.read_text("utf-8").splitlines()]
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
        hook = ["-c", "from zenbrain_core.cli.entry import main; main()", "hook", "--db", store]
        commands = {"bare": ["-c", "pass"]}
        commands |= {one: [*hook, one] for one in ("start", "prompt", "failure", "compact")}
        seconds: dict[str, list[float]] = {name: [] for name in commands}
        for number in range(_ROUNDS):
            turn = {"type": "user", "message": {"content": f"{_PROMPT} Try {number}."}}
            transcript.write_text(json.dumps(turn))
            for name, command in commands.items():
                began = time.perf_counter()
                done = subprocess.run(
                    [sys.executable, *command],
                    input=json.dumps(given | {"session_id": f"{name}{number}"}).encode(),
                    env=os.environ | {"ZENBRAIN_HOME": folder},
                    capture_output=True,
                    check=True,
                )
                seconds[name].append(time.perf_counter() - began)
                if done.stderr:
                    raise SystemExit(done.stderr.decode())
    for name, times in seconds.items():
        ratio = statistics.median(a / b for a, b in zip(times, seconds["bare"], strict=True))
        print(f"{name:8}{statistics.median(times) * 1000:5.0f} ms {ratio:5.1f}x")


if __name__ == "__main__":
    main()
