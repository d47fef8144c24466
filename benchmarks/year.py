"""A simulated year with changing facts, noise, nightly sleep and room for 20% of what is stored.

The score is the share of questions whose top hit is the current, right answer.
"""

import argparse
import re
import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Protocol

from bm25s.stopwords import STOPWORDS_EN_PLUS

from benchmarks import tables, year_workload
from benchmarks.year_workload import GROUPS, Day
from zenbrain_core import Config, MemoryCoordinator, SimulatedClock

START = datetime(2026, 1, 1, 8, tzinfo=UTC)
KEPT_SHARE = 0.2
HITS = 5
TARGET = 15
_STOP = frozenset(STOPWORDS_EN_PLUS)


class System(Protocol):
    def store(self, text: str) -> None: ...
    def top_hit(self, query: str) -> str: ...
    def sleep(self) -> None: ...
    def close(self) -> None: ...


class ZenBrain:
    def __init__(self, clock: SimulatedClock, config: Config) -> None:
        self.brain = MemoryCoordinator(clock=clock, config=config, seed=0)

    def store(self, text: str) -> None:
        self.brain.store(text)

    def top_hit(self, query: str) -> str:
        hits = self.brain.recall(query, limit=HITS)
        return hits[0].memory.text if hits else ""

    def sleep(self) -> None:
        self.brain.sleep()

    def close(self) -> None:
        self.brain.close()


class Bm25Lru:
    """FTS5's BM25, stemmed and without stop words. Ties go to the newest; a text is kept once.

    A search counts as a use of its first `hits` results. The least recently used go at night.
    """

    def __init__(self, capacity: int | None, hits: int = HITS) -> None:
        self._capacity, self._hits, self._count = capacity, hits, 0
        self._rows: dict[str, int] = {}  # least recently used first
        self._database = sqlite3.connect(":memory:")
        self._database.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize=porter)")

    def store(self, text: str) -> None:
        if text in self._rows:
            self._drop(text)
        self._rows[text] = self._count = self._count + 1
        self._database.execute("INSERT INTO texts (rowid, text) VALUES (?, ?)", (self._count, text))

    def top_hit(self, query: str) -> str:
        words = [word for word in re.findall(r"\w+", query.lower()) if word not in _STOP]
        rows = self._database.execute(
            "SELECT text FROM texts WHERE texts MATCH ? ORDER BY bm25(texts), rowid DESC LIMIT ?",
            (" OR ".join(f'"{word}"' for word in words) or '""', self._hits),
        )
        found: list[str] = [text for (text,) in rows]
        for text in reversed(found):
            self._rows[text] = self._rows.pop(text)
        return found[0] if found else ""

    def sleep(self) -> None:
        while self._capacity is not None and len(self._rows) > self._capacity:
            self._drop(next(iter(self._rows)))

    def close(self) -> None:
        self._database.close()

    def _drop(self, text: str) -> None:
        self._database.execute("DELETE FROM texts WHERE rowid = ?", (self._rows.pop(text),))


Maker = Callable[[SimulatedClock, int], System]


def _zenbrain(config: Config) -> Maker:
    return lambda clock, capacity: ZenBrain(clock, replace(config, capacity=capacity))


OURS = "ZenBrain"
PEERS: dict[str, Maker] = {
    "BM25 + LRU, five hits count as used": lambda _, capacity: Bm25Lru(capacity),
    "BM25 + LRU, the top hit counts as used": lambda _, capacity: Bm25Lru(capacity, hits=1),
}
SYSTEMS: dict[str, Maker] = {
    OURS: _zenbrain(Config()),
    "ZenBrain, supersession off": _zenbrain(Config(supersession=False)),
    "ZenBrain, ib_budget off": _zenbrain(Config(ib_budget=False)),
    **PEERS,
    "BM25, keeping everything": lambda *_: Bm25Lru(None),
}


def live(year: list[Day], make: Maker) -> Counter[str]:
    """Counts of the questions asked and answered, in all and by group."""
    clock, tally = SimulatedClock(START), Counter[str]()
    system = make(clock, round(KEPT_SHARE * year_workload.stored(year)))
    for number, day in enumerate(year, start=1):
        for event in day:
            clock.advance(minutes=12 * 60 / len(day))
            if isinstance(event, str):
                system.store(event)
                continue
            top = system.top_hit(event.text)
            tally.update(["asked", f"asked {event.group}"])
            if event.is_answered_by(top):
                tally.update(["right", f"right {event.group}"])
            elif event.is_misled_by(top):
                tally["outdated"] += 1
        clock.advance(hours=3)
        system.sleep()
        clock.advance(seconds=(START + timedelta(days=number) - clock.now()).total_seconds())
    system.close()
    return tally


def _percent(tally: Counter[str], part: str = "right", whole: str = "asked") -> float:
    return 100 * tally[part] / tally[whole] if tally[whole] else float("nan")


def report(seeds: list[int], days: int) -> None:
    years, scores = [year_workload.make(seed, days) for seed in seeds], {}
    tables.heading("System", "Right, %", "By seed", *map(str.capitalize, GROUPS), "Outdated hit")
    for name, make in SYSTEMS.items():
        tallies = [live(year, make) for year in years]
        total = sum(tallies, Counter[str]())
        scores[name] = _percent(total)
        tables.row(
            name,
            f"{scores[name]:.1f}",
            ", ".join(f"{_percent(tally):.1f}" for tally in tallies),
            *(f"{_percent(total, f'right {group}', f'asked {group}'):.1f}" for group in GROUPS),
            f"{_percent(total, 'outdated'):.1f}",
        )
    asked = ", ".join(f"{total[f'asked {group}']:,} {group}" for group in GROUPS)
    print(f"\nQuestions: {asked}. Texts: {sum(map(year_workload.stored, years)):,}.")
    lead = scores[OURS] - max(scores[name] for name in PEERS)
    print(f"Lead over the better BM25 + LRU: {lead:+.1f} points (target: +{TARGET}).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seeds",
        type=int,
        nargs="+",
        default=list(range(100, 105)),
        help="tune on 0 to 2 only; the default, 100 to 104, is for reporting",
    )
    report(parser.parse_args().seeds, days=365)


if __name__ == "__main__":
    main()
