"""Does an assistant's block have what a request needs, after three months of ordinary chat?

    python -m benchmarks.users [FILE ...] [--beam FOLDER]

Each made-up user talks through `with_memory`, and the store sleeps nightly. A request is right when
a block of 700 tokens has all the words that it needs, and anything outdated comes after them.
"""

import argparse
import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks import tables
from zenbrain_core import MemoryCoordinator, SimulatedClock
from zenbrain_core.integrations.chat import with_memory

USERS = sorted(Path(__file__).with_name("made_up_users").glob("*.json"))
BUDGET, BEAM_BUDGET, DAYS = 700, 1500, 90
_START = datetime(2026, 1, 5, 9, tzinfo=UTC)


class Score(NamedTuple):
    right: float
    noticed: float  # of the messages that say something lasting, the share that gave a fact
    precision: float  # of the messages that gave a fact, the share that say something lasting


def live(user: dict[str, Any]) -> MemoryCoordinator:
    clock = SimulatedClock(_START)
    brain = MemoryCoordinator(clock=clock, seed=0)
    replies = (message["reply"] for message in user["messages"])
    for day in range(max(DAYS, user["messages"][-1]["day"]) + 1):
        clock.set(_START + timedelta(days=day))
        chat, history = with_memory(brain, session=f"day {day}")(lambda messages: next(replies)), []
        for message in (one for one in user["messages"] if one["day"] == day):
            history.append({"role": "user", "content": message["text"]})
            history.append({"role": "assistant", "content": chat(history)})
            clock.advance(minutes=2)
        clock.set(_START + timedelta(days=day, hours=14))
        brain.sleep()
    return brain


def is_right(block: str, request: dict[str, Any]) -> bool:
    needed = [block.find(one["words"]) for one in request["needs"]]
    if -1 in needed:
        return False
    # An outdated statement must follow every needed one that was said after it.
    places = dict(zip((one["message"] for one in request["needs"]), needed, strict=True))
    return all(
        at
        > max((place for message, place in places.items() if message > one["message"]), default=-1)
        for one in request["outdated"]
        if (at := block.find(one["words"])) >= 0
    )


def score(user: dict[str, Any]) -> Score:
    with live(user) as brain:
        right = [
            is_right(brain.context(one["text"], budget=BUDGET, reinforce=False).text, one)
            for one in user["requests"]
        ]
        facts = brain.memories(kind="fact")
        cited = {brain.get(turn).text for fact in facts for turn in brain.inspect(fact.id).sources}
    lasting = {one["text"] for one in user["messages"] if one["lasting"]}
    found = len(cited & lasting)
    return Score(fmean(right), found / len(lasting), found / max(1, len(cited)))


def following(folder: Path) -> Iterator[bool]:
    """For BEAM's questions on instructions and preferences: is evidence in the block, or cited?"""
    from benchmarks.assistant_chats import read_beam

    for chat in read_beam(folder):
        clock, names = SimulatedClock(_START), {}
        with MemoryCoordinator(clock=clock, seed=0) as brain:
            for name, speaker, text, session, at in chat.turns:
                clock.set(at)
                names[brain.add_turn(speaker, text, session=session).id] = name
            for question, ability, evidence in chat.questions:
                if ability in ("instruction_following", "preference_following"):
                    shown = brain.context(question, budget=BEAM_BUDGET, reinforce=False).memories
                    ids = [
                        one
                        for memory in shown
                        for one in (memory.id, *brain.inspect(memory.id).sources)
                    ]
                    yield not evidence.isdisjoint(map(names.get, ids))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=USERS)
    parser.add_argument("--beam", type=Path, metavar="FOLDER", help="measure on BEAM instead")
    options = parser.parse_args()
    if options.beam:
        found = list(following(options.beam))
        print(f"{fmean(found):.0%} of {len(found)} questions")
        return
    scores = {path.stem: score(json.loads(path.read_bytes())) for path in options.files}
    scores["all"] = Score(*map(fmean, zip(*scores.values(), strict=True)))
    tables.heading("User", "Right", "Lasting messages noticed", "Facts that are lasting")
    for name, shares in scores.items():
        tables.row(name, *(f"{share:.0%}" for share in shares))


if __name__ == "__main__":
    main()
