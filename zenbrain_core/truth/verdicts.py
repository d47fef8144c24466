"""What one statement means for another. These functions are pure: they read and write no store."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from zenbrain_core.model import Confidence
from zenbrain_core.storage.records import Record
from zenbrain_core.text import claims
from zenbrain_core.text.claims import Relation
from zenbrain_core.text.words import FIRST_PERSON, plain_words


class Judgement(NamedTuple):
    older: Record
    newer: Record
    replaces: bool  # if not, the two are in conflict
    reason: str


def judge(
    record: Record, peers: Iterable[Record], is_later: Callable[[Record], bool]
) -> Iterator[Judgement]:
    """Compare a memory once with each peer, and give the pairs that bear on each other."""
    for peer in peers:
        older, newer = (record, peer) if is_later(peer) else (peer, record)
        relation, reason = claims.compare(older.text, newer.text)
        if relation is not Relation.UNRELATED and _who_is_i(older) == _who_is_i(newer):
            yield Judgement(older, newer, relation is Relation.REPLACES, reason)


def may_retire(newer: Record, older: Record) -> bool:
    """A guess may question what was seen, and a passing fact a core block, but not replace it."""
    is_guess = newer.confidence == Confidence.INFERRED != older.confidence
    return newer.kind == older.kind and not is_guess and may_correct(newer, older)


def may_correct(newer: Record, older: Record) -> bool:
    """An assistant may correct itself, but nobody else."""
    by_assistant = [(one.speaker or "").lower() == "assistant" for one in (newer, older)]
    return by_assistant != [True, False]


def are_related(one: str, other: str) -> bool:
    pairs = ((one, other), (other, one))
    return any(claims.compare(*pair).relation is not Relation.UNRELATED for pair in pairs)


def _who_is_i(record: Record) -> str | None:
    """The speaker, if the text has an "I" that isn't the user's."""
    if record.speaker is None or record.speaker.lower() in ("user", "human"):
        return None
    return None if FIRST_PERSON.isdisjoint(plain_words(record.text.lower())) else record.speaker
