"""The time that `dopamine_routing` saves. The recall that it loses is in `finding`."""

import time
from statistics import fmean

from benchmarks import tables
from benchmarks.mechanisms.lab import Lab
from zenbrain_core import Config

WORDINGS = {
    "+ two keywords": "{} {}",
    "- long questions": "How many of the {} differ from {}, and which came before all the others?",
}


def report(memories: int = 1000, queries: int = 200) -> None:
    on, off = (Lab(Config(dopamine_routing=state), seed=0) for state in (True, False))
    vocabulary = on.words(100)
    texts = [" ".join(on.chance.sample(vocabulary, 6)) for _ in range(memories)]
    tables.heading("`dopamine_routing`, CPU ms a query", "On", "Off", "Saved")
    with on.brain, off.brain:
        on.brain.store_many(texts)
        off.brain.store_many(texts)
        for name, wording in WORDINGS.items():
            durations: dict[Lab, list[float]] = {on: [], off: []}
            # They take turns at each query, as a machine's speed drifts by more than is saved.
            for number in range(queries):
                query = wording.format(*on.chance.sample(vocabulary, 2))
                for lab in (on, off) if number % 2 else (off, on):
                    start = time.process_time()
                    lab.found(query, 5)
                    durations[lab].append(1000 * (time.process_time() - start))
            routed, full = fmean(durations[on]), fmean(durations[off])
            tables.row(name, f"{routed:.2f}", f"{full:.2f}", f"{1 - routed / full:.0%}")
