"""Conversation recall on data in LongMemEval's format (Wu et al., ICLR 2025).

Conversations are ranked by their best turn. The official metric needs all of a question's gold
conversations in the top k; most published headlines need any one. Both are reported.
"""

import argparse
import json
import re
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks import tables
from zenbrain_core import MemoryCoordinator, SimulatedClock, ZenBrainError

CUTS = (5, 10)
_TURNS_READ = 200


def moment(written: str) -> datetime:
    """From "2023/05/20 (Sat) 02:21", or ISO 8601."""
    plain = re.sub(r"\s*\(\w+\)", "", written).replace("/", "-")
    read = datetime.fromisoformat(plain)
    return read if read.tzinfo else read.replace(tzinfo=UTC)


def ranked_sessions(sample: dict[str, Any]) -> list[str]:
    columns = (sample[f"haystack_{name}"] for name in ("session_ids", "dates", "sessions"))
    with MemoryCoordinator(clock=SimulatedClock(moment(sample["question_date"]))) as brain:
        for session, date, turns in zip(*columns, strict=True):
            for turn in turns:
                if text := turn["content"].replace("\x00", "").strip():
                    brain.add_turn(turn["role"], text, session=session, at=moment(date))
        hits = brain.recall(sample["question"], limit=_TURNS_READ, reinforce=False)
    return list(dict.fromkeys(hit.memory.session or "" for hit in hits))


def evaluate(samples: list[dict[str, Any]]) -> dict[str, list[list[bool]]]:
    """By question type, and for "all": each question's (all, any) at each cut."""
    results = defaultdict(list)
    for sample in samples:
        if not sample["question_id"].endswith("_abs"):  # these have no answer
            ranked, gold = ranked_sessions(sample), sample["answer_session_ids"]
            marks = [rule(one in ranked[:k] for one in gold) for k in CUTS for rule in (all, any)]
            results["all"].append(marks)
            results[sample["question_type"]].append(marks)
    return dict(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a file such as longmemeval_s.json")
    path = parser.parse_args().data
    try:
        results = evaluate(json.loads(path.read_bytes()))
    except (OSError, ValueError, KeyError, TypeError, ZenBrainError) as error:
        raise SystemExit(f"{path} can't be read as LongMemEval: {error!r}") from error
    tables.heading("Type", "Questions", *(f"{rule}@{k}" for k in CUTS for rule in ("all", "any")))
    for name, marks in results.items():
        tables.row(name, len(marks), *map(fmean, zip(*marks, strict=True)))


if __name__ == "__main__":
    main()
