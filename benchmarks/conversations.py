"""Reads LoCoMo (Maharana et al., ACL 2024): a folder of conversations, or one packed file."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}
_ADVERSARIAL = 5  # these have no answer to find


class Turn(NamedTuple):
    id: str
    speaker: str
    text: str
    session: str
    at: datetime


class Question(NamedTuple):
    text: str
    category: str
    evidence: frozenset[str]


class Conversation(NamedTuple):
    name: str
    turns: list[Turn]
    questions: list[Question]


def read(path: Path) -> list[Conversation]:
    conversations = []
    for file in sorted(path.glob("*.json")) if path.is_dir() else [path]:
        try:
            content = json.loads(file.read_bytes())
            for sample in content if isinstance(content, list) else [content]:
                conversations.append(_conversation(sample.get("sample_id", file.stem), sample))
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise SystemExit(f"{file} can't be read as LoCoMo: {error!r}") from error
    if not conversations:
        raise SystemExit(f"{path} holds no conversation")
    return conversations


def _conversation(name: str, sample: dict[str, Any]) -> Conversation:
    parts, turns = sample.get("conversation", sample), []
    sessions = [key for key in parts if re.fullmatch(r"session_\d+", key)]
    for session in sorted(sessions, key=lambda key: int(key.removeprefix("session_"))):
        written = parts[f"{session}_date_time"]
        at = datetime.strptime(written, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for turn in parts[session]:
            caption = f" [image: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            turns.append(Turn(turn["dia_id"], turn["speaker"], turn["text"] + caption, session, at))
    known, questions = {turn.id for turn in turns}, []
    for asked in sample["qa"]:
        if asked["category"] not in (*CATEGORIES, _ADVERSARIAL):
            raise ValueError(f"unknown category {asked['category']!r}")
        evidence = known.intersection(re.split(r"[;,\s]+", " ".join(asked.get("evidence", []))))
        if evidence and asked["category"] in CATEGORIES:
            questions.append(
                Question(asked["question"], CATEGORIES[asked["category"]], frozenset(evidence))
            )
    return Conversation(name, turns, questions)
