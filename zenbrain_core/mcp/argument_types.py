"""The arguments that several tools share."""

from contextlib import suppress
from datetime import date, datetime, time
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from zenbrain_core.mcp.access import Access
from zenbrain_core.workspace import moments

Kind = Literal["fact", "episode", "procedure", "core"]
Confidence = Literal["verified", "observed", "inferred"]
Ids = Annotated[list[str], Field(min_length=1, max_length=100)]
Importance = Annotated[float, Field(ge=0, le=1)]
Limit = Annotated[int, Field(ge=1, le=100)]
Budget = Annotated[int, Field(ge=0, le=10_000, description="in tokens")]
# Without `additionalProperties`, which some clients can't read.
JsonObject = Annotated[dict[str, Any], WithJsonSchema({"type": "object"})]
Where = Annotated[JsonObject | None, Field(description='on metadata: {"a":1,"b":{"$gt":2}}')]
Time = Annotated[str | None, Field(description="ISO 8601, or 3 days ago")]
Cursor = Annotated[str | None, Field(description="a reply's next_cursor")]


def earliest(access: Access, text: str | None, name: str) -> datetime | None:
    """A time, where a bare date means its first moment."""
    return None if text is None else _moment(access, text, name, time.min)


def latest(access: Access, text: str | None, name: str) -> datetime | None:
    """A time, where a bare date means its last moment."""
    return None if text is None else _moment(access, text, name, time.max)


def happened(access: Access, text: str | None, name: str) -> datetime | None:
    """Its first moment. Today's date is left to the clock, or it would predate today's news."""
    start, end = earliest(access, text, name), latest(access, text, name)
    return None if start and end and start <= access.brain.engine.clock.now() <= end else start


def _moment(access: Access, text: str, name: str, time_of_day: time) -> datetime:
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text), time_of_day, access.zone)
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return moment if moment.tzinfo else moment.replace(tzinfo=access.zone)
    first, last = moments.period(text, access.zone, name, access.brain.engine.clock.now())
    return first if time_of_day == time.min else last
