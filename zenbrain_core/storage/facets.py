"""Index terms for a memory's fields, so that a filter is one more set to intersect.

No word's term starts with @.
"""

from zenbrain_core.storage.records import Record
from zenbrain_core.text.analyser import speaker_terms
from zenbrain_core.times import DAY, EARLIEST

PINNED = "@pinned"
EMBEDDED = "@embedded"
TURN = "@turn"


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


def speaker(term: str) -> str:
    return f"@speaker:{term}"


def about(days: str) -> str:
    """Days that a text speaks of, as in `Record.dates`."""
    return f"@about:{days}"


def of(record: Record) -> list[str]:
    terms = [scope(record.scope), kind(record.kind), status(record.status), day(record.created_at)]
    terms += map(tag, record.tag_list)
    if record.session is not None:
        terms += [TURN, session(record.scope, record.session)]
    if record.speaker is not None:
        terms += map(speaker, speaker_terms(record.speaker))
    if record.pinned:
        terms.append(PINNED)
    terms += map(about, record.dates.split())
    return terms
