"""Imports generated ChatGPT exports of two sizes, each in a process of its own.

The larger must take under 500 MB of memory, and at most 1.2 times as long for each megabyte.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
import zipfile
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import tables

MEGABYTE = 2**20
_COMMON = (
    "the to of and a in is you that it for I with can on this be are as your or we if not have use "
    "how what will from at by my when should would need more which but about make time work data "
    "code first then because example file project team week today meeting error test better"
)
_OPENINGS = ("I think", "We decided that", "My plan is", "How do I", "Yesterday I tried", "Why is")


class Run(NamedTuple):
    turns: int
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


class Writer:
    """Conversations with an export's fields, in words whose frequencies follow Zipf's law."""

    def __init__(self) -> None:
        self._random = chance = random.Random(0)
        syllables = [first + second for first in "bcdfghklmnprstvw" for second in "aeiou"]
        rare = ("".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(60_000))
        self._words = [*_COMMON.split(), *rare]
        # As in real text, frequencies fall faster beyond the everyday words.
        ranks = range(2, len(self._words) + 2)
        self._weights = list(accumulate(1 / rank / (1 + rank / 5_000) for rank in ranks))
        self._time = 1.67e9

    def _phrase(self, words: int) -> str:
        return " ".join(self._random.choices(self._words, cum_weights=self._weights, k=words))

    def _sentences(self, most: int) -> str:
        lengths = (self._random.randint(6, 24) for _ in range(self._random.randint(1, most)))
        return " ".join(f"{self._phrase(length).capitalize()}." for length in lengths)

    def _said(self) -> Iterator[tuple[str, str]]:
        yield "system", ""
        for _ in range(1 + int(self._random.expovariate(1 / 5))):
            yield (
                "user",
                f"{self._random.choice(_OPENINGS)} {self._phrase(8)}. {self._sentences(3)}",
            )
            if self._random.random() < 0.2:
                yield "tool", self._sentences(40)
            paragraphs = [self._sentences(5) for _ in range(self._random.randint(1, 8))]
            yield "assistant", "\n\n".join(paragraphs)

    def _id(self) -> str:
        return str(uuid.UUID(int=self._random.getrandbits(128)))

    def conversation(self) -> dict[str, Any]:
        self._time = start = self._time + self._random.uniform(600, 20_000)
        last = self._id()
        mapping: dict[str, Any] = {last: {"id": last, "message": None, "parent": None}}
        for role, text in self._said():
            parent, last = last, self._id()
            self._time += self._random.uniform(2, 90)
            message = {
                "id": last,
                "author": {"role": role, "name": None, "metadata": {}},
                "create_time": self._time,
                "update_time": None,
                "content": {"content_type": "text", "parts": [text]},
                "status": "finished_successfully",
                "end_turn": role == "assistant",
                "weight": 1.0,
                "metadata": {"request_id": self._id(), "parent_id": parent, "citations": []},
                "recipient": "all",
            }
            mapping[parent]["children"] = [last]
            mapping[last] = {"id": last, "message": message, "parent": parent, "children": []}
        about = {"id": self._id(), "title": self._phrase(4).title(), "create_time": start}
        return {**about, "mapping": mapping, "current_node": last}


def write_export(path: Path, megabytes: float) -> None:
    """A ZIP whose `conversations.json` has this size."""
    writer, size = Writer(), 0
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("conversations.json", "w") as file,
    ):
        while size < megabytes * MEGABYTE:
            size += file.write(
                (b", " if size else b"[") + json.dumps(writer.conversation()).encode()
            )
        file.write(b"]")


def measure(megabytes: float) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        export, store = Path(folder, "export.zip"), Path(folder, "brain.db")
        write_export(export, megabytes)
        command = [sys.executable, "-m", "zenbrain_core", "import", str(export), "--json"]
        start = time.perf_counter()
        with subprocess.Popen([*command, "--db", store], stdout=subprocess.PIPE) as process:
            assert process.stdout is not None
            report = json.load(process.stdout)
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"the import failed: {report}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MEGABYTE
    return Run(report["added"], seconds, usage.ru_utime + usage.ru_stime, peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=200, help="of the larger export")
    large, runs = parser.parse_args().megabytes, []
    tables.heading("Export, MB", "Turns", "Seconds", "CPU seconds", "Peak memory, MB")
    for size in (large / 10, large):
        runs.append(run := measure(size))
        tables.row(f"{size:g}", f"{run.turns:,}", *(f"{figure:.1f}" for figure in run[1:]))
    wall, cpu = runs[1].seconds / runs[0].seconds, runs[1].cpu_seconds / runs[0].cpu_seconds
    tables.row("Ratio", f"{runs[1].turns / runs[0].turns:.1f}", f"{wall:.1f}", f"{cpu:.1f}", "")
    tables.row("Target", "", "<= 12", "<= 12", "< 500")


if __name__ == "__main__":
    main()
