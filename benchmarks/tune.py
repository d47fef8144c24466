"""Tunes the ranking with each set of conversations left out in turn, to show overfitting.

Each fold tries the main weights, one after another, at half and at double their shipped value. A
change is kept only if it gains enough on the sets that are tuned on.
"""

import argparse
from dataclasses import replace
from functools import cache
from statistics import fmean

from benchmarks import recall, tables
from zenbrain_core import Config, Ranking

WEIGHTS = ("meaning", "assistant", "b", "opening_turn", "specifics")
SMALLEST_GAIN = 0.003


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    recall.add_data_options(parser)
    with recall.data(parser.parse_args()) as (sets, folder):
        measured = [one for one in recall.columns(sets, folder, nightly=False) if one.cut]
        if len(measured) < 2:
            raise SystemExit("give at least two sets")

        @cache
        def score(ranking: Ranking, number: int) -> float:
            return fmean(measured[number].shares(config=Config(ranking=ranking)))

        def tune(numbers: list[int]) -> Ranking:
            def mean(ranking: Ranking) -> float:
                return fmean(score(ranking, number) for number in numbers)

            best = Ranking()
            for name in WEIGHTS:
                values = (getattr(best, name) * by for by in (0.5, 2))
                trial = max((replace(best, **{name: value}) for value in values), key=mean)
                if mean(trial) >= mean(best) + SMALLEST_GAIN:
                    best = trial
            return best

        tables.heading("Left out", "Shipped weights", "Tuned on the others", "Changed")
        for number, column in enumerate(measured):
            tuned = tune([other for other in range(len(measured)) if other != number])
            changed = [name for name in WEIGHTS if getattr(tuned, name) != getattr(Ranking(), name)]
            listed = ", ".join(f"{name} {getattr(tuned, name):g}" for name in changed)
            tables.row(column.name, score(Ranking(), number), score(tuned, number), listed)


if __name__ == "__main__":
    main()
