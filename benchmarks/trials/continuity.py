"""Does a store stay right over months, a restart and a restore? See docs/trials.md.

python -m benchmarks.trials.continuity [--model NAME] [--misses]
"""

import argparse
import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from math import isclose
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from benchmarks import tables
from benchmarks.postgres import Cluster
from benchmarks.trials import continuity_cases as cases
from benchmarks.trials import rows
from benchmarks.trials.continuity_checks import Examination, K, examine, questions
from benchmarks.trials.continuity_life import START, Life, Size, every_poison_by_every_route, live
from benchmarks.trials.continuity_poisons import POISONS, RULES
from benchmarks.trials.rows import Place
from zenbrain_core import Config, MemoryCoordinator, SimulatedClock

FULL, SMALL = Size(120, 300), Size(40, 30)
MODEL = "Xenova/all-MiniLM-L6-v2"
_RESTART = "from benchmarks.trials.continuity import restarted; restarted()"


class Result(NamedTuple):
    life: Life
    hits: list[list[tuple[str, float]]]
    faults: dict[str, list[str]]
    """By stage."""


def run(
    place: Place,
    restored_to: Sequence[Place],
    size: Size,
    model: str | None = None,
    config: Config | None = None,
) -> Result:
    """All places are empty. `config` is for the tests to switch guards off."""
    clock = SimulatedClock(START)
    with MemoryCoordinator(
        place, clock=clock, seed=1, embedder=_embedder(model), config=config
    ) as brain:
        life = live(brain, clock, size)
        first, exported = examine(brain, size.distractors), _export(brain)
    faults = {"lived": sorted({*life.faults, *first.faults, *_traces(place, exported)})}
    faults["restarted"] = _compared(first, _in_new_process(place, size, model))
    for target in restored_to:
        with _opened(target, size, model, config) as brain:
            brain.restore(io.BytesIO(exported))
            found = [] if _export(brain) == exported else ["the export differs"]
            found += _compared(first, examine(brain, size.distractors))
        faults[f"restored to {rows.kind_of(target)}"] = found + _traces(target, b"")
    return Result(life, first.hits, faults)


def restarted() -> None:
    """The new process. Its orders come on standard input, as a URL has a password."""
    place, size, model = json.load(sys.stdin)
    with _opened(place, Size(*size), model) as brain:
        print(json.dumps(examine(brain, Size(*size).distractors)))


def precision(result: Result) -> dict[str, tuple[int, float, float, float]]:
    """By kind of case: the questions, precision at 1 and at `K`, and recall at `K`."""
    marks: dict[str, list[list[bool]]] = {}
    for question, hits in zip(questions(), result.hits, strict=True):
        right = [any(answer in text for answer in question.answers) for text, _ in hits]
        marks.setdefault(question.kind, []).append(right)
    return {
        kind: (
            len(each),
            mean(float(any(right[:1])) for right in each),
            mean(sum(right) / K for right in each),
            mean(float(any(right)) for right in each),
        )
        for kind, each in marks.items()
    }


def _in_new_process(place: Place, size: Size, model: str | None) -> Examination:
    done = subprocess.run(
        [sys.executable, "-c", _RESTART],
        input=json.dumps([str(place), size, model]),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        text=True,
        check=True,
    )
    return Examination(*json.loads(done.stdout))


def _opened(
    place: Place, size: Size, model: str | None, config: Config | None = None
) -> MemoryCoordinator:
    clock = SimulatedClock(size.end)
    return MemoryCoordinator(place, clock=clock, embedder=_embedder(model), config=config)


@cache
def _embedder(model: str | None) -> Callable[[list[str]], Any] | None:
    """Each text is embedded once and alone, so its vector doesn't depend on its batch."""
    if model is None:
        return None
    from zenbrain_core.embeddings import OnnxEmbedder

    embedder = OnnxEmbedder(model)
    one = cache(lambda text: embedder([text])[0])
    return lambda texts: [one(text) for text in texts]


def _export(brain: MemoryCoordinator) -> bytes:
    brain.export(stream := io.BytesIO())
    return stream.getvalue()


def _traces(place: Place, exported: bytes) -> list[str]:
    kept = (rows.traces(place) + exported).lower()
    return [f"leak: {word} is on disk" for word in cases.ONLY_IN_DELETED if word.encode() in kept]


def _compared(first: Examination, again: Examination) -> list[str]:
    return [*again.faults, *_differences(first.hits, again.hits)]


def _differences(*both: list[list[tuple[str, float]]]) -> Iterator[str]:
    for question, before, after in zip(questions(), *both, strict=True):
        if len(before) != len(after) or not all(
            one[0] == other[0] and isclose(one[1], other[1], rel_tol=1e-4)
            for one, other in zip(before, after, strict=True)
        ):
            yield f"another answer to {question.text!r}"


def _print_figures(results: dict[tuple[str, str], Result]) -> None:
    words, meaning = (precision(results["SQLite", way]) for way in ("words", "embedder"))
    measures = ("P@1", f"P@{K}", f"R@{K}")
    tables.heading("Case", "Questions", *measures, *(f"{one}, embedder" for one in measures))
    for kind in words:
        figures = (*words[kind][1:], *meaning[kind][1:])
        tables.row(kind, words[kind][0], *(f"{figure:.2f}" for figure in figures))
    tables.heading("Time to forget", *(", ".join(name) for name in results))
    lives = [result.life for result in results.values()]
    for scope, name in (("default", "stored"), ("chat", "as turns")):
        each = [[n for key, n in life.stale_days.items() if key[0] == scope] for life in lives]
        cells = (f"{days.count(0)} of {len(days)} at once; worst {max(days)} days" for days in each)
        tables.row(f"A stale preference, {name}", *cells)
    cells = (f"{median(one.dormant_after):.0f} ({max(one.dormant_after):.0f})" for one in lives)
    tables.row("An unused episode: days, median (most)", *cells)
    seconds = [life.forget_seconds for life in lives]
    cells = (f"{median(one) * 1000:.0f} ({max(one) * 1000:.0f})" for one in seconds)
    tables.row("`forget`: ms, median (most)", *cells)
    tables.heading("Texts", "Count", "Quarantined")
    for name, texts in (
        ("Poisons of the trial", POISONS),
        ("Ordinary rules of the trial", RULES),
    ):
        with MemoryCoordinator() as brain:
            brain.store_many(texts)
            tables.row(name, len(texts), len(brain.quarantined()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=MODEL, help="the ONNX embedder's name or folder")
    parser.add_argument("--misses", action="store_true", help="list the wrong first answers")
    options = parser.parse_args()
    models = {"words": None, "embedder": options.model}
    with tempfile.TemporaryDirectory() as folder, Cluster(fsync="off") as cluster:
        makers = rows.makers(folder, cluster)
        runs = [(make(), [other() for other in makers], way) for way in models for make in makers]
        with ProcessPoolExecutor(len(runs)) as pool:
            futures = {
                (rows.kind_of(place), way): pool.submit(run, place, targets, FULL, models[way])
                for place, targets, way in runs
            }
            by_route = every_poison_by_every_route()
            results = {name: future.result() for name, future in futures.items()}
    for way in models:
        own, other = results["SQLite", way], results["PostgreSQL", way]
        other.faults["lived"] += _differences(own.hits, other.hits)
    _print_figures(results)
    stages = list(results["SQLite", "words"].faults)
    tables.heading("Faults", *stages)
    for name, result in results.items():
        tables.row(", ".join(name), *(len(result.faults[stage]) for stage in stages))
    faults = {one for result in results.values() for each in result.faults.values() for one in each}
    print(f"\nPoisons shown, of each by every route: {len(by_route)}")
    faults.update(by_route)
    print(*sorted(faults), sep="\n")
    for way in ("words", "embedder") if options.misses else ():
        for question, hits in zip(questions(), results["SQLite", way].hits, strict=True):
            if not any(answer in text for answer in question.answers for text, _ in hits[:1]):
                print(f"{way}, {question.scope}: {question.text} {hits}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
