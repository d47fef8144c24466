"""Tunes the ranking on LoCoMo with each conversation left out in turn, to show overfitting.

Each fold starts from round guesses, not from the shipped weights, and tries each weight at half
and at double. A change is kept only if it gains enough on the conversations tuned on.
"""

import argparse
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

from benchmarks import conversations, locomo, tables
from zenbrain_core import Config, Ranking

GUESSES = {
    "b": 0.4,
    "light_words": 0.5,
    "related_words": 0.5,
    "previous_turn": 0.3,
    "next_turn": 0.3,
    "two_turns_back": 0.3,
    "two_turns_on": 0.3,
    "answers": 0.5,
    "conversation": 0.3,
    "time_routes": 0.3,
    "speaker": 1.0,
    "date": 1.0,
    "opening_turn": 0.3,
    "specifics": 0.3,
}
SMALLEST_GAIN = 0.001


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="LoCoMo's folder or packed file")
    data = conversations.read(parser.parse_args().data)
    with tempfile.TemporaryDirectory() as folder:
        stores = [locomo.store(one, folder) for one in data]

        @cache
        def scores(ranking: Ranking, number: int) -> list[float]:
            return [answer.at_10 for answer in stores[number].answers(Config(ranking=ranking))]

        def tune(numbers: list[int]) -> tuple[Ranking, float]:
            def mean(ranking: Ranking) -> float:
                return fmean(score for number in numbers for score in scores(ranking, number))

            best = replace(Ranking(), **GUESSES)
            for name, guess in GUESSES.items():
                trial = max((replace(best, **{name: guess * by}) for by in (0.5, 2)), key=mean)
                if mean(trial) >= mean(best) + SMALLEST_GAIN:
                    best = trial
            return best, mean(best)

        tables.heading("Left out", "@10 on those tuned on", "@10 on the one left out")
        everything, unseen = list(range(len(data))), []
        for number, conversation in enumerate(data):
            ranking, seen = tune([other for other in everything if other != number])
            unseen += scores(ranking, number)
            tables.row(conversation.name, seen, fmean(scores(ranking, number)))
        ranking, seen = tune(everything)
        tables.row("all", seen, fmean(unseen))
        print(f"\nTuned on all: { {name: getattr(ranking, name) for name in GUESSES} }")


if __name__ == "__main__":
    main()
