"""What the page knows of a history and the store doesn't: numbers, nights and messages."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple, Self

from zenbrain_core import Action, Change, Hit


class Night(NamedTuple):
    at: datetime
    changes: tuple[Change, ...]


class Question(NamedTuple):
    """A query, each hit's id and the parts of its score, and the block for an agent's prompt."""

    text: str
    hits: list[tuple[str, dict[str, float]]]
    block: str | None

    @classmethod
    def of(cls, text: str, hits: list[Hit], block: str | None = None) -> Self:
        return cls(text, [(hit.memory.id, dict(hit.why)) for hit in hits], block)


class Message(NamedTuple):
    """What was said, and the ids of the memories that it made, repeated, replaced or disputes."""

    id: str
    question: Question
    learned: list[str]
    repeated: list[str]
    replaced: list[str]
    disputed: list[str]
    redacted: bool


@dataclass
class Journal:
    numbers: dict[str, int] = field(default_factory=dict)
    nights: list[Night] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    """The place of each step that could not be replayed, and why."""
    question: Question | None = None
    touched: str | None = None
    """The id of the memory that was last stored or used."""

    def copy(self) -> Self:
        return replace(
            self,
            numbers=dict(self.numbers),
            nights=list(self.nights),
            messages=list(self.messages),
            skipped=list(self.skipped),
        )

    def drop_quotations(self) -> None:
        """Blocks and questions may hold words that were just forgotten or edited away."""
        self.question = None
        self.messages = [
            one._replace(question=Question("", one.question.hits, None)) for one in self.messages
        ]

    def as_json(self) -> dict[str, Any]:
        nights = [[at.isoformat(), list(map(_change_as_json, made))] for at, made in self.nights]
        return vars(self) | {"nights": nights}

    @classmethod
    def from_json(cls, saved: Any) -> Self:
        return cls(
            dict(saved["numbers"]),
            [
                Night(datetime.fromisoformat(at), tuple(map(_change_from_json, made)))
                for at, made in saved["nights"]
            ],
            [Message(id, Question(*asked), *rest) for id, asked, *rest in saved["messages"]],
            [(place, reason) for place, reason in saved["skipped"]],
            saved["question"] and Question(*saved["question"]),
            saved["touched"],
        )


def _change_as_json(one: Change) -> list[object]:
    return [one.action, one.memory_ids, one.field, one.before, one.after, one.reason]


def _change_from_json(saved: Any) -> Change:
    action, ids, *rest = saved
    return Change(Action(action), tuple(ids), *rest)
