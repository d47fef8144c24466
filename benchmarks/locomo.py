"""Evidence recall on LoCoMo: the share of a question's evidence turns among the top hits."""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks import conversations, peers, tables
from benchmarks.conversations import CATEGORIES, Conversation
from zenbrain_core import Config, MemoryCoordinator, Ranking, SimulatedClock

# The signals, each with the weights that switch it off.
SIGNALS = {
    "neighbouring turns": ("previous_turn", "next_turn", "two_turns_back", "two_turns_on"),
    "answers": ("answers",),
    "conversation": ("conversation",),
    "speaker": ("speaker",),
    "names": ("names",),
    "later corrections": ("outdated",),
    "dates and time routes": ("date", "time_routes"),
    "related words": ("related_words",),
    "typos": ("typos",),
    "opening turn": ("opening_turn",),
    "specifics": ("specifics",),
    "graph": ("graph",),
    "association": ("association",),
    "retention": ("retention",),
    "importance and pinning": ("importance", "pinned"),
}


class Answer(NamedTuple):
    category: str
    at_5: float
    at_10: float


class Stored(NamedTuple):
    """A conversation in a database file, which can be opened under any config."""

    conversation: Conversation
    path: Path
    turn_ids: dict[str, str]

    def answers(
        self, config: Config | None = None, embedder: Any = None, **filters: Any
    ) -> list[Answer]:
        clock = SimulatedClock(self.conversation.turns[-1].at)
        with MemoryCoordinator(self.path, clock=clock, config=config, embedder=embedder) as brain:

            def search(query: str) -> list[str]:
                hits = brain.recall(query, limit=10, reinforce=False, **filters)
                return [self.turn_ids.get(hit.memory.id, "") for hit in hits]

            return graded(self.conversation, search)


def store(conversation: Conversation, folder: str, *, nightly: bool = False) -> Stored:
    """With `nightly`, the clock follows the conversation, and there is a sleep every day."""
    path = Path(folder, f"{conversation.name}{'-nightly' * nightly}.db")
    clock, turn_ids = SimulatedClock(conversation.turns[0 if nightly else -1].at), {}
    with MemoryCoordinator(path, clock=clock, seed=0) as brain:
        for turn in conversation.turns:
            while nightly and clock.now().date() < turn.at.date():
                clock.set(clock.now().replace(hour=0, minute=0) + timedelta(days=1))
                brain.sleep()
            if nightly:
                clock.set(turn.at)
            memory = brain.add_turn(turn.speaker, turn.text, session=turn.session, at=turn.at)
            turn_ids[memory.id] = turn.id
    return Stored(conversation, path, turn_ids)


def graded(conversation: Conversation, search: Callable[[str], list[str]]) -> list[Answer]:
    answers = []
    for text, category, evidence in conversation.questions:
        found = search(text)
        shares = (len(evidence.intersection(found[:k])) / len(evidence) for k in (5, 10))
        answers.append(Answer(category, *shares))
    return answers


def peer_answers(conversation: Conversation, make: type[peers.Fts5 | peers.Bm25s]) -> list[Answer]:
    turns = conversation.turns
    peer = make([f"{turn.speaker}: {turn.text}" for turn in turns])
    return graded(conversation, lambda query: [turns[at].id for at in peer.search(query, 10)])


def report(name: str, per_conversation: Iterable[Sequence[Answer]]) -> None:
    answers = [answer for some in per_conversation for answer in some]
    by_category = [
        fmean([answer.at_10 for answer in answers if answer.category == category] or [0.0])
        for category in CATEGORIES.values()
    ]
    means = fmean(one.at_5 for one in answers), fmean(one.at_10 for one in answers)
    tables.row(name, *means, *by_category)


def ablate(stores: Sequence[Stored]) -> None:
    tables.heading("Signal off", "@5", "@10", *CATEGORIES.values())
    configs = {
        name: Config(ranking=replace(Ranking(), **dict.fromkeys(weights, 0.0)))
        for name, weights in SIGNALS.items()
    }
    configs["light words count in full"] = Config(ranking=Ranking(light_words=1.0))
    configs["effort routing"] = Config(dopamine_routing=False)
    configs["(emotion on)"] = Config(ranking=Ranking(emotion=0.1))
    for name, config in configs.items():
        report(name, (one.answers(config) for one in stores))
    report("(encoding context on)", (one.answers(task="chat") for one in stores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="LoCoMo's folder or packed file")
    parser.add_argument("--embeddings", action="store_true", help="also with all-MiniLM-L6-v2")
    parser.add_argument("--ablate", action="store_true", help="switch each signal off in turn")
    options = parser.parse_args()
    data = conversations.read(options.data)
    print(f"{sum(len(one.questions) for one in data)} questions on {len(data)} conversations")
    with tempfile.TemporaryDirectory() as folder:
        stores = [store(one, folder) for one in data]
        tables.heading("System", "@5", "@10", *CATEGORIES.values())
        report("SQLite FTS5", (peer_answers(one, peers.Fts5) for one in data))
        report("bm25s", (peer_answers(one, peers.Bm25s) for one in data))
        report("ZenBrain", (one.answers() for one in stores))
        slept = (store(one, folder, nightly=True) for one in data)
        report("ZenBrain, a sleep every night", (one.answers(kind="episode") for one in slept))
        if options.embeddings:
            from zenbrain_core.embeddings import OnnxEmbedder

            embedder = OnnxEmbedder()
            report("ZenBrain with embeddings", (one.answers(None, embedder) for one in stores))
        if options.ablate:
            ablate(stores)


if __name__ == "__main__":
    main()
