"""260 kills (SIGKILL) on each store, at random points of store, import, sleep and migration.

An unkilled twin gives every row of the store after each step. A killed store must equal the twin
at the last acknowledged step or the next, pass `check()`, and equal the twin's end once the work is
run again. Half of the kills come at a random time, and half before a random SQL statement.
"""

import argparse
import multiprocessing
import random
import signal
import sqlite3
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path

from benchmarks import tables
from benchmarks.trials import kills_victim, kills_work, scratch
from benchmarks.trials.kills_victim import Aim, Phase
from benchmarks.trials.kills_work import Signal, Work, nothing
from benchmarks.trials.scratch import Contents, Scratch
from zenbrain_core import ZenBrainError

LOST, HALF_DONE, INDEX, RERUN, ERROR = FAULTS = (
    "Lost",
    "Half done",
    "Index wrong",
    "Rerun differs",
    "Errors",
)


@dataclass
class Result:
    landed: Counter[Phase] = field(default_factory=Counter)
    late: int = 0
    """Kills that came after the work's end. Each is checked too, and made again."""
    failures: list[tuple[str, str]] = field(default_factory=list)


def plan(folder: Path) -> dict[Work, int]:
    """Each work, with its number of kills."""
    return {
        kills_work.Storing(): 50,
        kills_work.Importing(folder): 46,
        kills_work.Sleeping(): 44,
        kills_work.OverdueSleep(): 30,
        kills_work.Encoding(): 10,
        kills_work.Migrating(0): 20,
        kills_work.Migrating(1): 20,
        kills_work.Migrating(2): 20,
        kills_work.Reindexing(): 20,
    }


def trial(
    store: Scratch, work: Work, kills: int, seed: int = 0, sabotage: Signal = nothing
) -> Result:
    """`sabotage` runs in each victim. This forks, so call it where there is no other thread."""
    result, chance, twin = Result(), random.Random(seed), _twin(store, work)
    steps = len(twin) - 1

    def attempt(aim: Aim) -> tuple[kills_victim.Trail, bool]:
        store.clear()
        work.prepare(store.place)
        trail, code = kills_victim.run(work, store.place, aim, sabotage)
        store.settle()
        if work.acknowledges_each_step:
            least, most = trail.acknowledged, trail.acknowledged + 1
        else:
            least, most = steps * trail.acknowledged, steps
        found = _faults(store, work, twin, least, most)
        if code not in (0, -signal.SIGKILL):
            found.append((ERROR, f"the victim ended with the code {code}"))
        result.failures += [(kind, f"{aim}: {detail}") for kind, detail in found]
        return trail, code == -signal.SIGKILL and least < steps

    whole, _ = attempt(Aim())
    for number in range(kills):
        share = (number + chance.random()) / kills  # spread over the whole of the work
        sure = Aim(statement=int(share * whole.acknowledged_statements))
        for aim in [Aim(seconds=share * whole.seconds), sure] if number % 2 else [sure]:
            trail, is_inside = attempt(aim)
            if is_inside:
                result.landed[Phase(trail.phase)] += 1
                break
            result.late += 1
        else:
            result.failures.append((ERROR, f"{sure}: the kill didn't land inside the work"))
    return result


def _twin(store: Scratch, work: Work) -> list[Contents]:
    """The store before the work, and after each step."""
    store.clear()
    work.prepare(store.place)
    states = [store.contents()]
    work.run_stepwise(store.place, lambda: states.append(store.contents()))
    if not work.acknowledges_each_step:  # some of its transactions find nothing to do
        states = [state for state, _ in groupby(states)]
    if len(states) < 2 or any(state in states[:step] for step, state in enumerate(states)):
        raise RuntimeError(f"a step of the {work.name} changes nothing, so its loss wouldn't show")
    return states


def _faults(
    store: Scratch, work: Work, twin: list[Contents], least: int, most: int
) -> list[tuple[str, str]]:
    """Of a store that should have from `least` to `most` steps done."""
    faults = []
    try:
        left = store.contents()
        if left not in twin[: most + 1]:
            return [(HALF_DONE, _difference(left, twin[least]))]
        if (done := twin.index(left)) < least:
            faults.append((LOST, f"{least} steps were acknowledged, and {done} are there"))
        with kills_work.small_steps(), kills_work.opened(store.place) as brain:
            if problems := brain.check().problems:
                faults.append((INDEX, str(problems[0])))
        work.run(store.place, nothing, nothing, done)
        if (end := store.contents()) != twin[-1]:
            faults.append((RERUN, _difference(end, twin[-1])))
    except (ZenBrainError, sqlite3.Error) as error:
        faults.append((ERROR, str(error)))
    return faults


def _difference(found: Contents, expected: Contents) -> str:
    names = sorted(name for name in found | expected if found.get(name) != expected.get(name))
    return f"it differs from the twin in {', '.join(names)}"


def report(results: dict[tuple[str, str], Result]) -> int:
    """Print the results by store and work, and give the exit code."""
    landings = ("Kills inside", "With writes uncommitted", "In a commit", "Late, made again")
    tables.heading("Store", "Work", *landings, *FAULTS)
    for names, result in results.items():
        landed, faults = result.landed, Counter(kind for kind, _ in result.failures)
        where = landed.total(), landed[Phase.UNCOMMITTED], landed[Phase.COMMITTING], result.late
        tables.row(*names, *where, *(faults[kind] for kind in FAULTS))
    for names, result in results.items():
        for failure in result.failures:
            print(*names, *failure, sep=": ")
    return int(any(result.failures for result in results.values()))


def _all_trials(store: Scratch, works: dict[Work, int], seed: int) -> dict[tuple[str, str], Result]:
    return {(store.name, work.name): trial(store, work, works[work], seed) for work in works}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the points to kill at")
    seed = parser.parse_args().seed
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch.both() as stores,
        ProcessPoolExecutor(len(stores), multiprocessing.get_context("spawn")) as pool,
    ):
        each = pool.map(partial(_all_trials, works=plan(Path(folder)), seed=seed), stores)
        return report({names: result for results in each for names, result in results.items()})


if __name__ == "__main__":
    raise SystemExit(main())
