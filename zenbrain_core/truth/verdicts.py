"""What one statement means for another. These functions are pure: they read and write no store."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zenbrain_core.layers import episodic
from zenbrain_core.model import Confidence
from zenbrain_core.storage.records import Record, Statement
from zenbrain_core.text import claims
from zenbrain_core.text.claims import Relation
from zenbrain_core.text.words import FIRST_PERSON, plain_words


class Judgement(NamedTuple):
    older: int
    newer: int
    replaces: bool  # if not, the two are in conflict
    reason: str


def judge(pairs: Iterable[tuple[Statement, Statement]]) -> Iterator[Judgement]:
    """Compare each older statement once with its newer, and give those that bear on each other."""
    for older, newer in pairs:
        if older.about and newer.about and older.about != newer.about:
            continue  # Ann's note and Bo's may each give a birthday
        relation, reason = claims.compare(older.text, newer.text)
        if relation is not Relation.UNRELATED and _who_is_i(older) == _who_is_i(newer):
            yield Judgement(older.seq, newer.seq, relation is Relation.REPLACES, reason)


def are_dated_apart(one: Statement, other: Statement) -> bool:
    return one.is_dated and other.is_dated and one.stated_at != other.stated_at


def may_retire(newer: Record, older: Record) -> bool:
    """A guess may question what was seen, and a passing fact a core block, but not replace it."""
    is_guess = newer.confidence == Confidence.INFERRED != older.confidence
    return newer.kind == older.kind and not is_guess and may_correct(newer, older)


def may_correct(newer: Record | Statement, older: Record | Statement) -> bool:
    """An assistant may correct itself, but nobody else."""
    return episodic.is_assistant(older.speaker) or not episodic.is_assistant(newer.speaker)


def are_related(one: str, other: str) -> bool:
    pairs = ((one, other), (other, one))
    return any(claims.compare(*pair).relation is not Relation.UNRELATED for pair in pairs)


def _who_is_i(statement: Statement) -> str | None:
    """The speaker, if the text has an "I" that isn't the user's."""
    if statement.speaker is None or episodic.is_user(statement.speaker):
        return None
    return (
        None if FIRST_PERSON.isdisjoint(plain_words(statement.text.lower())) else statement.speaker
    )
