"""Speed and memory on disk as a store grows, against FTS5 and bm25s in the same run.

Texts are made by joining halves of LoCoMo turns, and the queries are its questions.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from typing import TypeVar

from benchmarks import conversations, peers, tables
from zenbrain_core import Config, MemoryCoordinator

Item = TypeVar("Item")

QUERIES = 200
TURN = 50
LOADS = 3
# Linux keeps ru_maxrss across exec, so the child would report this process's size.
_OPEN_AND_RECALL = """
import sys
from zenbrain_core import MemoryCoordinator
MemoryCoordinator(sys.argv[1]).recall(sys.argv[2], limit=10, reinforce=False)
if sys.platform == "linux":
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def make_texts(data: Sequence[conversations.Conversation], count: int, seed: int = 0) -> list[str]:
    turns = [turn.text.split() for conversation in data for turn in conversation.turns]
    chance, texts = random.Random(seed), dict[str, None]()
    while len(texts) < count:
        first, second = chance.sample(turns, 2)
        texts[" ".join(first[: len(first) // 2] + second[len(second) // 2 :])] = None
    return list(texts)


def timed(call: Callable[[Item], object], items: Iterable[Item]) -> list[float]:
    """Milliseconds for each."""
    durations = []
    for item in items:
        start = time.perf_counter()
        call(item)
        durations.append(1000 * (time.perf_counter() - start))
    return durations


def cold_start(path: Path, queries: Sequence[str]) -> tuple[float, float]:
    """A new process's median milliseconds, and its peak megabytes."""
    peaks = []
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # or each start would compile it all

    def run(query: str) -> None:
        command = [sys.executable, "-c", _OPEN_AND_RECALL, str(path), query]
        peaks.append(float(subprocess.check_output(command, env=settings) or "nan") / 1024)

    return median(timed(run, queries[:15])), max(peaks)


def measure(texts: list[str], queries: list[str], path: Path) -> dict[str, float]:
    rates: dict[str, list[float]] = {"FTS5 bulk insert, per s": [], "store_many, per s": []}
    for attempt in range(LOADS if len(texts) <= 100_000 else 1):
        start = time.perf_counter()
        fts5 = peers.Fts5(texts, f"{path}.fts5-{attempt}")
        rates["FTS5 bulk insert, per s"].append(len(texts) / (time.perf_counter() - start))
        path.unlink(missing_ok=True)
        with MemoryCoordinator(path) as brain:
            rates["store_many, per s"].append(
                1000 * len(texts) / timed(brain.store_many, [texts])[0]
            )
    figures = {name: median(measured) for name, measured in rates.items()}
    figures["file, MB"] = path.stat().st_size / 2**20
    figures["new process, ms"], figures["new process, MB"] = cold_start(path, queries)
    bm25s = peers.Bm25s(texts)
    # A coordinator each, so that none finds the sets that another has read.
    with (
        MemoryCoordinator(path) as brain,
        MemoryCoordinator(path) as learner,
        MemoryCoordinator(path, config=Config(builtin_meaning=False)) as plain,
    ):
        searches: dict[str, Callable[[str], object]] = {
            "FTS5": lambda query: fts5.search(query, 10),
            "bm25s": lambda query: bm25s.search(query, 10),
            "recall": lambda query: brain.recall(query, limit=10, reinforce=False),
            "meaning off": lambda query: plain.recall(query, limit=10, reinforce=False),
            "reinforcing recall": lambda query: learner.recall(query, limit=10),
        }
        durations: dict[str, list[float]] = {name: [] for name in searches}
        # The systems take turns, so that a slow spell of the machine hits them alike.
        for first in range(0, len(queries), TURN):
            for name, search in searches.items():
                durations[name] += timed(search, queries[first : first + TURN])
        for name, measured in durations.items():
            figures[f"{name}, median ms"] = median(measured)
            figures[f"{name}, p95 ms"] = quantiles(measured, n=20)[-1]
    return figures


def single_stores(paths: dict[int, Path], texts: Sequence[str]) -> dict[int, float]:
    """Median milliseconds by size. The stores take turns, as the disk's speed wanders."""
    with ExitStack() as stack:
        brains = {
            size: stack.enter_context(MemoryCoordinator(path)) for size, path in paths.items()
        }
        turns = [
            {size: timed(brain.store, [text])[0] for size, brain in brains.items()}
            for text in texts
        ]
    return {size: median(turn[size] for turn in turns) for size in paths}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="LoCoMo's folder or packed file")
    parser.add_argument("--million", action="store_true", help="also 1,000,000 memories")
    options = parser.parse_args()
    data = conversations.read(options.data)
    questions = [question.text for one in data for question in one.questions]
    queries = random.Random(0).sample(questions, min(QUERIES, len(questions)))
    sizes = [100, 10_000, 100_000] + [1_000_000] * options.million
    texts = make_texts(data, sizes[-1] + QUERIES)
    with tempfile.TemporaryDirectory() as folder:
        paths = {size: Path(folder, f"{size}.db") for size in sizes}
        results = {size: measure(texts[:size], queries, path) for size, path in paths.items()}
        for size, duration in single_stores(paths, texts[-QUERIES:]).items():
            results[size]["store, median ms"] = duration
    tables.heading("Memories", *(f"{size:,}" for size in results))
    for name in results[100]:
        digits = 0 if name.endswith(("per s", "MB")) else 1
        tables.row(name, *(f"{figures[name]:,.{digits}f}" for figures in results.values()))

    tiny, small, large = results[100], results[10_000], results[100_000]
    recall, store, start = "recall, median ms", "store, median ms", "new process, ms"
    tables.heading("Ratio", "Measured", "Target")
    for name, ratio, target in [
        (
            "FTS5's query time to ours, at 100,000",
            large["FTS5, median ms"] / large[recall],
            ">= 10",
        ),
        ("Recall, 100,000 to 10,000", large[recall] / small[recall], "<= 3"),
        ("One store, 100,000 to 10,000", large[store] / small[store], "<= 2"),
        (
            "FTS5's bulk rate to store_many's",
            large["FTS5 bulk insert, per s"] / large["store_many, per s"],
            "<= 25",
        ),
        ("New process, 100,000 to 100", large[start] / tiny[start], "<= 2"),
    ]:
        tables.row(name, f"{ratio:.2f}", target)


if __name__ == "__main__":
    main()
