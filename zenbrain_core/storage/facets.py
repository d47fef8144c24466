"""Index terms for a memory's fields, so that a filter is one more set to intersect.

No word's term starts with @.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import compress
from typing import Any

from zenbrain_core._support.times import DAY, EARLIEST
from zenbrain_core.storage.records import Record
from zenbrain_core.text.analyser import speaker_terms
from zenbrain_core.text.words import ASSISTANTS, USERS

VERSION = 1  # rises when stored memories gain a term
_LONGEST = 400  # characters of a term for metadata

PINNED = "@pinned"
IMPORTANT = "@important"
EMBEDDED = "@embedded"
TURN = "@turn"
ASSISTANT = "@assistant"
USER = "@user"
QUOTE = "@quote"  # a fact of the profile that repeats a turn's own words
QUOTED_TURN = "turn"  # the source of such a fact

# Of the built-in vectors. A sign's set has the memories that are above zero in its dimension.
ENCODED = "@encoded"
SEVERAL_PASSAGES = "@passages"
SIGNS = tuple(f"@sign:{dimension}" for dimension in range(128))
_IS_POSITIVE = b"\0" + b"\1" * 127 + bytes(128)


def scope(name: str) -> str:
    return f"@scope:{name}"


def kind(name: str) -> str:
    return f"@kind:{name}"


def status(name: str) -> str:
    return f"@status:{name}"


def tag(name: str) -> str:
    return f"@tag:{name}"


def session(scope: str, name: str) -> str:
    return f"@session:{len(scope)}:{scope}:{name}"


def day(at: int) -> str:
    """The day in UTC. Padded, so that a span of days is a range of terms."""
    return f"@day:{max(0, at - EARLIEST) // DAY:07}"


def label(name: str) -> str:
    return f"@label:{name}"


def speaker(term: str) -> str:
    return f"@speaker:{term}"


def said_by(name: str) -> str:
    return f"@by:{name.casefold()}"


def field(name: str) -> str:
    """A field of the metadata. Names that are very long may share a term."""
    return f"@field:{json.dumps(name):.{_LONGEST}}"


def value(path: tuple[str, ...], held: object) -> str | None:
    """A string, number or boolean at a place in the metadata, unless it is too long."""
    if not isinstance(held, str | int | float):
        return None
    is_whole = isinstance(held, float) and held.is_integer()
    term = f"@value:{json.dumps([*path, int(held) if is_whole else held])}"
    return term if len(term) <= _LONGEST else None


def _values(path: tuple[str, ...], fields: Mapping[str, Any]) -> Iterator[str]:
    for name, held in fields.items():
        if isinstance(held, dict):
            yield from _values((*path, name), held)
        elif term := value((*path, name), held):
            yield term


def about(days: str) -> str:
    """Days that a text speaks of, as in `Record.dates`."""
    return f"@about:{days}"


@lru_cache(maxsize=64)
def _shared(in_scope: str, of_kind: str, with_status: str, on_day: int) -> tuple[str, ...]:
    """Cached, as the memories of an import mostly agree in these."""
    return scope(in_scope), kind(of_kind), status(with_status), day(on_day * DAY)


def of(record: Record) -> list[str]:
    terms = [*_shared(record.scope, record.kind, record.status, record.created_at // DAY)]
    if record.tags != "[]":
        terms += map(tag, record.tag_list)
    if record.session is not None:
        terms += [TURN, session(record.scope, record.session)]
    if record.speaker is not None:
        terms += [said_by(record.speaker), *map(speaker, speaker_terms(record.speaker))]
        if record.speaker.lower() in ASSISTANTS:
            terms.append(ASSISTANT)
        if record.speaker.lower() in USERS:
            terms.append(USER)
    if record.label is not None:
        terms.append(label(record.label))
        if (record.kind, record.source) == ("fact", QUOTED_TURN):
            terms.append(QUOTE)
    if record.importance > 0.5:
        terms.append(IMPORTANT)
    if record.pinned:
        terms.append(PINNED)
    if record.dates:
        terms += map(about, record.dates.split())
    if record.metadata is not None:
        fields = record.metadata_fields
        terms += [*set(map(field, fields)), *_values((), fields)]
    return terms


def of_vectors(vectors: bytes) -> list[str]:
    return [*of_encoded(vectors), *compress(SIGNS, vectors[: len(SIGNS)].translate(_IS_POSITIVE))]


def of_encoded(vectors: bytes) -> list[str]:
    """The same without the signs."""
    return [ENCODED, SEVERAL_PASSAGES] if len(vectors) > len(SIGNS) else [ENCODED]


def sign_columns(several: Iterable[bytes]) -> dict[str, bytes]:
    """For each sign, a byte for each memory's vectors, which is 1 if they have it."""
    rows = b"".join(vectors[: len(SIGNS)] for vectors in several).translate(_IS_POSITIVE)
    return {term: rows[at :: len(SIGNS)] for at, term in enumerate(SIGNS)}
