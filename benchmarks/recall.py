"""Evidence recall on three sets of conversations, beside bm25s and all-MiniLM-L6-v2 alone.

A figure is the mean share of a question's evidence turns that come back.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import permutations
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks import assistant_chats, conversations, peers, tables
from benchmarks.conversations import Conversation, Turn
from zenbrain_core import Config, MemoryCoordinator, Ranking, SimulatedClock

BLOCK = 1500  # tokens
# The signals, each with the weights that switch it off.
SIGNALS = {
    "assistant's replies count less": ("assistant",),
    "neighbouring turns": ("previous_turn", "next_turn", "two_turns_back", "two_turns_on"),
    "answers": ("answers",),
    "conversation": ("conversation",),
    "speaker": ("speaker",),
    "dates and time routes": ("date", "time_routes"),
    "related words": ("related_words",),
    "typos": ("typos",),
    "opening turn": ("opening_turn",),
    "specifics": ("specifics",),
}

Search = Callable[[str], Sequence[int]]
"""From a question to the places of the turns that come back."""


class StoredHistory(NamedTuple):
    """A conversation in a database file, which can be opened under any config."""

    conversation: Conversation
    path: Path

    @contextmanager
    def searching(self, cut: int | None, **options: Any) -> Iterator[Search]:
        """The top `cut`, or with None the block. What was drawn from turns takes up places too."""
        clock = SimulatedClock(self.conversation.turns[-1].at)
        with MemoryCoordinator(self.path, clock=clock, **options) as brain:
            turns = (one for one in brain.memories(kind="episode") if one.source == "turn")
            places = {memory.id: place for place, memory in enumerate(turns)}
            if len(places) != len(self.conversation.turns):
                raise SystemExit(f"{self.path} doesn't hold this conversation: delete it")

            def search(query: str) -> list[int]:
                if cut is None:
                    found = brain.context(query, budget=BLOCK, reinforce=False).memories
                else:
                    hits = brain.recall(query, limit=cut, reinforce=False)
                    found = tuple(hit.memory for hit in hits)
                return [places.get(memory.id, -1) for memory in found]

            yield search


class Column(NamedTuple):
    name: str
    cut: int | None
    histories: list[StoredHistory]

    def shares(self, **options: Any) -> list[float]:
        found = []
        for history in self.histories:
            with history.searching(self.cut, **options) as search:
                found += graded(history.conversation, search)
        return found

    def peer(self, make: Callable[[list[str]], peers.Peer]) -> float | str:
        if (cut := self.cut) is None:
            return ""
        found = []
        for conversation, _ in self.histories:
            peer = make(list(map(_indexed, conversation.turns)))
            found += graded(conversation, partial(peer.search, limit=cut))
        return fmean(found)


def _indexed(turn: Turn) -> str:
    """What a peer gets of a turn. A name tells who is meant, and a role doesn't."""
    return turn.text if turn.speaker in ("user", "assistant") else f"{turn.speaker}: {turn.text}"


def store(conversation: Conversation, folder: Path, *, nightly: bool = False) -> StoredHistory:
    """With `nightly`, the clock follows the conversation, and there is a sleep every day."""
    path = folder / f"{conversation.name}{'-nightly' * nightly}.db"
    if not path.exists():
        clock = SimulatedClock(conversation.turns[0 if nightly else -1].at)
        with MemoryCoordinator(path, clock=clock, seed=0) as brain:
            for turn in conversation.turns:
                while nightly and clock.now().date() < turn.at.date():
                    clock.set(clock.now().replace(hour=0, minute=0) + timedelta(days=1))
                    brain.sleep()
                clock.set(max(clock.now(), turn.at))
                brain.add_turn(turn.speaker, turn.text, session=turn.session, at=turn.at)
    return StoredHistory(conversation, path)


def graded(conversation: Conversation, search: Search) -> list[float]:
    ids = dict(enumerate(turn.id for turn in conversation.turns))
    return [
        len(evidence.intersection(map(ids.get, search(text)))) / len(evidence)
        for text, _, evidence in conversation.questions
    ]


def columns(sets: dict[str, list[Conversation]], folder: Path, nightly: bool) -> list[Column]:
    cuts: dict[str, list[int | None]] = {"LoCoMo": [10], "BEAM": [10, None], "PrefEval": [5]}
    stored = {name: [store(one, folder, nightly=nightly) for one in sets[name]] for name in sets}
    return [
        Column(f"{name}, {'block' if cut is None else f'top {cut}'}", cut, stored[name])
        for name in sets
        for cut in cuts[name]
    ]


def report(name: str, measured: Sequence[Column], **options: Any) -> None:
    tables.row(name, *(fmean(column.shares(**options)) for column in measured))


def unanswered(asked: Column, of: Column, config: Config) -> float:
    """The share of one set's questions that get no hit from another set's first history."""
    questions = [one.text for history in asked.histories for one in history.conversation.questions]
    with of.histories[0].searching(1, config=config) as search:
        return fmean(not search(question) for question in questions)


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--locomo", type=Path, help="LoCoMo's folder or packed file")
    parser.add_argument("--beam", type=Path, help="a folder of BEAM's chats and questions")
    parser.add_argument("--prefeval", type=Path, nargs=2, metavar=("TOPICS", "FILLER"))
    parser.add_argument("--stores", type=Path, help="a folder that keeps the stores for a rerun")


@contextmanager
def data(options: argparse.Namespace) -> Iterator[tuple[dict[str, list[Conversation]], Path]]:
    sets = {}
    if options.locomo:
        sets["LoCoMo"] = conversations.read(options.locomo)
    if options.beam:
        sets["BEAM"] = assistant_chats.read_beam(options.beam)
    if options.prefeval:
        sets["PrefEval"] = assistant_chats.read_prefeval(*options.prefeval)
    if not sets:
        raise SystemExit("give --locomo, --beam or --prefeval")
    with tempfile.TemporaryDirectory() as scratch:
        (folder := options.stores or Path(scratch)).mkdir(parents=True, exist_ok=True)
        yield sets, folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_options(parser)
    parser.add_argument("--embeddings", action="store_true", help="also with all-MiniLM-L6-v2")
    parser.add_argument("--nightly", action="store_true", help="also with a sleep every night")
    parser.add_argument("--ablate", action="store_true", help="switch each signal off in turn")
    options = parser.parse_args()
    words_alone = Config(builtin_meaning=False)
    with data(options) as (sets, folder):
        measured = columns(sets, folder, nightly=False)
        tables.heading("System", *(column.name for column in measured))
        tables.row("SQLite FTS5", *(column.peer(peers.Fts5) for column in measured))
        tables.row("bm25s", *(column.peer(peers.Bm25s) for column in measured))
        report("ZenBrain", measured)
        report("ZenBrain, meaning off", measured, config=words_alone)
        if options.nightly:
            report("ZenBrain, a sleep every night", columns(sets, folder, nightly=True))
        if options.embeddings:
            model = peers.CachedMiniLm(folder / "minilm.db")
            tables.row("MiniLM alone", *(one.peer(partial(peers.Dense, model)) for one in measured))
            report("ZenBrain with MiniLM", measured, embedder=model)

        ranked = [column for column in measured if column.cut]
        tables.heading("Questions", "History", "No hit", "No hit, meaning off")
        for asked, of in permutations(ranked, 2):
            shares = (unanswered(asked, of, config) for config in (Config(), words_alone))
            tables.row(asked.name.partition(",")[0], of.name.partition(",")[0], *shares)
        if options.ablate:
            tables.heading("Signal off", *(column.name for column in ranked))
            for name, weights in SIGNALS.items():
                ranking = replace(Ranking(), **dict.fromkeys(weights, 0.0))
                report(name, ranked, config=Config(ranking=ranking))


if __name__ == "__main__":
    main()
