"""Reads two sets of chats between a user and an assistant: BEAM and PrefEval."""

import json
import random
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.conversations import Conversation, Question, Turn

PREFEVAL_USERS = 15
_PREFEVAL_START = datetime(2024, 1, 1, 12, tzinfo=UTC)
_PREFEVAL_REPLY = "Understood. I will keep that in mind."
_MALFORMED = (OSError, ValueError, LookupError, TypeError, AttributeError)


def read_beam(folder: Path) -> list[Conversation]:
    """BEAM (Tavakoli et al., arXiv 2510.27246), as `N.chat.json` and `N.questions.json`."""
    chats = []
    for file in sorted(folder.glob("*.chat.json")):
        name = file.name.removesuffix(".chat.json")
        try:
            turns = _beam_turns(json.loads(file.read_bytes()))
            asked = json.loads((folder / f"{name}.questions.json").read_bytes())
            questions = [
                Question(one["question"], ability, evidence)
                for ability, some in asked.items()
                for one in some
                if (evidence := frozenset(_flattened(one.get("source_chat_ids") or [])))
            ]
        except _MALFORMED as error:
            raise SystemExit(f"{file} can't be read as BEAM: {error!r}") from error
        chats.append(Conversation(f"beam-{name}", turns, questions))
    if not chats:
        raise SystemExit(f"{folder} holds no file named like 1.chat.json")
    return chats


def read_prefeval(folder: Path, filler: Path, users: int = PREFEVAL_USERS) -> list[Conversation]:
    """PrefEval (Zhao et al., ICLR 2025): user n states row n of each topic, among filler chats."""
    try:
        topics = {one.stem: json.loads(one.read_bytes()) for one in sorted(folder.glob("*.json"))}
        fillers = {
            f"filler-{at}": [(turn["role"], turn["content"]) for turn in chat["conversation"]]
            for at, chat in enumerate(json.loads(filler.read_bytes()))
        }
        histories = [_prefeval_user(number, topics, fillers) for number in range(users)]
    except _MALFORMED as error:
        raise SystemExit(f"{folder} and {filler} can't be read as PrefEval: {error!r}") from error
    if not topics:
        raise SystemExit(f"{folder} holds no topic")
    return histories


def _beam_turns(batches: list[dict[str, Any]]) -> list[Turn]:
    turns, at = [], datetime(2024, 1, 1, tzinfo=UTC)
    for batch in batches:
        for turn in (turn for group in batch["turns"] for turn in group):
            at += timedelta(minutes=1)
            if anchor := turn.get("time_anchor"):
                at = datetime.strptime(anchor, "%B-%d-%Y").replace(tzinfo=UTC)
            text = re.sub(r"\s*->->[^\n]*\s*$", "", turn["content"])
            turns.append(Turn(str(turn["id"]), turn["role"], text, str(batch["batch_number"]), at))
    return turns


def _flattened(ids: Any) -> list[str]:
    if isinstance(ids, dict):
        ids = list(ids.values())
    return (
        [one for part in ids for one in _flattened(part)] if isinstance(ids, list) else [str(ids)]
    )


def _prefeval_user(
    number: int, topics: dict[str, list[dict[str, str]]], fillers: dict[str, list[tuple[str, str]]]
) -> Conversation:
    rows = {topic: listed[number] for topic, listed in topics.items() if number < len(listed)}
    stated = {
        topic: [("user", row["preference"]), ("assistant", _PREFEVAL_REPLY)]
        for topic, row in rows.items()
    }
    sessions = list((stated | fillers).items())
    random.Random(number).shuffle(sessions)
    turns = [
        Turn(f"{name}:{at}", role, text, name, _PREFEVAL_START + timedelta(days=day, minutes=at))
        for day, (name, said) in enumerate(sessions)
        for at, (role, text) in enumerate(said)
        if text.strip()
    ]
    questions = [
        Question(row["question"], topic, frozenset([f"{topic}:0"])) for topic, row in rows.items()
    ]
    return Conversation(f"prefeval-{number}", turns, questions)
