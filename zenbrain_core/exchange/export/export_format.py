"""The export's format: a type of line for each table. docs/export.md specifies it."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from zenbrain_core.exchange.export import field_types as fields
from zenbrain_core.exchange.export.field_types import (
    COUNT,
    FLAG,
    MEMORY,
    POSITIVE,
    STRING,
    TEXT,
    TIME,
    UNIT,
    FieldType,
    list_of,
    object_of,
    one_of,
    optional,
    real,
)
from zenbrain_core.model import EventKind, Grade, Kind, LinkKind, Status
from zenbrain_core.storage.state import NOTE_MARK
from zenbrain_core.truth import beliefs

FORMAT, VERSION, END = "zenbrain", 2, "end"

# What a restore builds afresh, so that an export outlives a change of analyser.
DERIVED_TABLES = ("postings", "words", "scopes", "meanings")
DERIVED_COLUMNS = {"memories": ("terms", "length", "topic", "subject"), "vectors": ("number",)}
# These describe one database. Other processes' caches rely on the counters never going back.
LOCAL_STATE = (
    "analyser",
    "index_revision",
    "unindexed",
    "vectors",
    "clock_day",
    "clock_day_before_leap",
)
LOCAL_TABLES = ("zenbrain_format", "tokens")  # no export has them, and no restore touches them

# Control and direction characters that JSON would leave as they are, and halves of pairs.
_UNSEEN = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def is_exported_state(name: object) -> bool:
    return name not in LOCAL_STATE and not str(name).startswith(NOTE_MARK)


class LineType(NamedTuple):
    name: str
    table: str
    fields: Mapping[str, FieldType]  # by column, in the order written
    key: tuple[str, ...]  # the columns that order the lines, and that no two share
    number: str | None  # the whole-number column by which the table is read and sharded
    group: str | None = None  # the column before that one in the table's index
    renamed: Mapping[str, str] = {}
    unique: tuple[tuple[str, ...], ...] = ()  # further keys
    counter: tuple[str, str] | None = None  # a column, and the counter that numbers it

    def name_of(self, column: str) -> str:
        return self.renamed.get(column, column)


_SEQ = fields.whole(10**8)  # a set takes a bit for every number below its highest
_TRACE = {
    "stability": POSITIVE,
    "difficulty": optional(real(1, 10)),
    "reviewed_at": TIME,
    "rehearsals": COUNT,
}
_NOTES = {
    **dict.fromkeys(("due_at", "done_at", "stated_at", "started_at"), TIME),
    **dict.fromkeys(("owner", "reason", "suspicion", "review_context", "session"), STRING),
    **dict.fromkeys(("meeting", "about"), STRING),
    "document": object_of(
        name=STRING, title=optional(STRING), path=optional(STRING), format=STRING, unit=STRING
    ),
    "chunk": object_of(
        **dict.fromkeys(("position", "first", "last"), COUNT),
        **dict.fromkeys(("headings", "tags"), list_of(STRING)),
        key=STRING,
        section=list_of(COUNT),
    ),
    **dict.fromkeys(("dated", "by_rule", "ended", "consolidated"), FLAG),
    "supersedes": list_of(_SEQ),
    "outcome": list_of(real(-1, 1), 2),
}
_RELATIONS = (
    beliefs.CITES,
    beliefs.COPIES,
    beliefs.REPEATS,
    beliefs.CONFLICT,
    beliefs.COMPATIBLE,
    beliefs.CORRECTS,
)


def _shown_beside(value: Any, name: str) -> None:
    own, shared = list_of(FieldType(lambda one, _: one), 2).read(value, name)
    list_of(_SEQ).read(own, name)
    list_of(fields.ID).read(shared, name)


# The named values that the engine reads. Others pass as they are.
STATE_VALUES = {
    **dict.fromkeys(("events", "entries", "focus", "night", "arrears"), COUNT),
    **dict.fromkeys(("salt", "fading"), STRING),
    "memories": _SEQ,
    "pace": real(1e-6, 1e6),
    "embedder": optional(object_of(name=STRING, probe=list_of(real(-2, 2)))),
    "last_recall": list_of(_SEQ),
    "last_recall_beside": optional(FieldType(_shown_beside)),
}

STATE = LineType("state", "state", {"name": TEXT, "value": fields.JSON}, ("name",), None)
MEMORIES = LineType(
    "memory",
    "memories",
    {
        "id": fields.ID,
        "text": TEXT,
        "kind": one_of(Kind),
        "status": one_of(Status),
        "scope": TEXT,
        "tags": fields.TAGS,
        "created_at": TIME,
        **dict.fromkeys(("speaker", "session", "label", "task"), optional(STRING)),
        "source": STRING,
        "confidence": one_of(beliefs.PRIORS),
        "importance": UNIT,
        "pinned": FieldType(lambda value, name: int(FLAG.read(value, name)), bool),
        "superseded_by": optional(MEMORY),
        "superseded_at": optional(TIME),
        "metadata": optional(fields.METADATA),
        "extra": fields.json_object(_NOTES),
        "dates": fields.DAYS,
        "valence": real(-1, 1),
        **dict.fromkeys(("arousal", "significance", "belief"), UNIT),
        **_TRACE,
        "pace": real(1e-6, 1e6),
        "stretch": real(1e-300, 1e100),
        "surprise": real(-1, 1),
        **dict.fromkeys(("uses", "good", "bad"), COUNT),
        **dict.fromkeys(("used_at", "fades_at"), optional(TIME)),
        "night": COUNT,
        # Only that it has one: the value is worked out from the text.
        "fingerprint": optional(
            FieldType(lambda value, name: FLAG.read(value, name) or None, lambda _: True)
        ),
        "seq": _SEQ,
    },
    key=("seq",),
    number="seq",
    renamed={"extra": "notes", "fingerprint": "once", "seq": "number"},
    unique=(("id",),),
    counter=("seq", "memories"),
)
VECTORS = LineType(
    "vector",
    "vectors",
    {"seq": MEMORY, "vector": fields.VECTOR},
    key=("seq",),
    number="seq",
    renamed={"seq": "memory"},
)
LINKS = LineType(
    "link",
    "links",
    {
        **dict.fromkeys(("low", "high"), MEMORY),
        "weight": real(0, 1e6),
        **dict.fromkeys(("changed_at", "used_at", "weak_at"), TIME),
        "variance": real(1e-300, 1e6),
        "activations": COUNT,
    },
    key=("low", "high"),
    number="low",
    renamed={"low": "earlier", "high": "later"},
)
RELATIONS = LineType(
    "relation",
    "relations",
    {
        "source": MEMORY,
        "kind": one_of([*LinkKind, *_RELATIONS]),
        "target": MEMORY,
        "weight": UNIT,
        "at": TIME,
        "reason": STRING,
    },
    key=("source", "target", "kind"),
    number="source",
)
FOCUS = LineType(
    "focus",
    "focus",
    {"scope": TEXT, "text": TEXT, "importance": UNIT, "focused_at": TIME, "number": COUNT},
    key=("scope", "number"),
    number=None,
    counter=("number", "focus"),
)
RECALLS = LineType(
    "recall",
    "recalls",
    {
        "scope": TEXT,
        "shown": FieldType(
            lambda value, name: fields.JSON.read(list_of(_SEQ).read(value, name), name), json.loads
        ),
        "open_since": optional(TIME),
    },
    key=("scope",),
    number=None,
)
FORGOTTEN = LineType("forgotten", "forgotten", {"digest": fields.DIGEST}, ("digest",), None)

# In the order written: a memory comes before all that refers to it.
LINE_TYPES = (
    STATE,
    MEMORIES,
    LineType(
        "event",
        "events",
        {
            "seq": MEMORY,
            "kind": one_of(EventKind),
            "at": TIME,
            "grade": optional(one_of(Grade)),
            "exposure": optional(real(0, 1e100)),
            **_TRACE,
            "number": COUNT,
        },
        key=("seq", "number"),
        number="seq",
        renamed={"seq": "memory"},
        counter=("number", "events"),
    ),
    LINKS,
    RELATIONS,
    FOCUS,
    LineType(
        "entry",
        "entries",
        {
            "collection": TEXT,
            "key": STRING,
            "value": fields.JSON,
            **dict.fromkeys(("created_at", "updated_at"), TIME),
            "lifetime": optional(fields.whole(2**63 - 1)),
            "expires_at": optional(TIME),
            "seq": optional(MEMORY),
            "scope": optional(TEXT),
            "number": COUNT,
        },
        key=("collection", "number"),
        number="number",
        group="collection",
        renamed={"seq": "memory"},
        unique=(("collection", "key"),),
        counter=("number", "entries"),
    ),
    LineType(
        "import",
        "imports",
        {"seq": MEMORY, "digest": fields.DIGEST},
        key=("seq", "digest"),
        number="seq",
        renamed={"seq": "memory"},
        unique=(("digest",),),
    ),
    VECTORS,
    RECALLS,
    FORGOTTEN,
)


def as_line(record: Mapping[str, object]) -> str:
    return spelled_out(json.dumps(record, ensure_ascii=False, allow_nan=False)) + "\n"


def spelled_out(text: str) -> str:
    return _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
