"""A cold `zenbrain recall` on 10,000 memories, against Python importing three standard modules.

The project is installed into a new environment that holds nothing else, so that neither side pays
for other packages' start-up hooks.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from statistics import median

from benchmarks import conversations, tables
from benchmarks.speed import make_texts, timed
from zenbrain_core import MemoryCoordinator

MEMORIES = 10_000
RUNS = 60
BARE = "import sqlite3, json, argparse"


def install(folder: Path) -> Path:
    """The folder of the new environment's commands."""
    venv.create(folder, symlinks=os.name != "nt")
    commands = folder / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", str(folder), "install", "--quiet"]
    subprocess.run([*pip, str(Path(__file__).parents[1])], check=True, env=settings())
    return commands


def settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


def _milliseconds(*command: str | Path) -> float:
    [duration] = timed(lambda one: subprocess.check_output(one, env=settings()), [command])
    return duration


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="LoCoMo's folder or packed file")
    data = conversations.read(parser.parse_args().data)
    questions = [question.text for one in data for question in one.questions]
    with tempfile.TemporaryDirectory() as folder:
        commands, store = install(Path(folder, "environment")), Path(folder, "brain.db")
        with MemoryCoordinator(store) as brain:
            brain.store_many(make_texts(data, MEMORIES))
        pairs = [
            (
                _milliseconds(commands / "python", "-c", BARE),
                _milliseconds(commands / "zenbrain", "recall", query, "--db", store),
            )
            for query in random.Random(0).choices(questions, k=RUNS)
        ]
    python, ours = map(median, zip(*pairs, strict=True))
    tables.heading("Python, ms", "zenbrain recall, ms", "Ratio", "Target")
    tables.row(f"{python:.0f}", f"{ours:.0f}", f"{ours / python:.2f}", "<= 5")


if __name__ == "__main__":
    main()
