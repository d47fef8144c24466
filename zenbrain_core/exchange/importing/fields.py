"""What a column or a key is for, by its name, and its values. The word lists are model-labelled."""

import functools
import json
import math
import re
import unicodedata
from contextlib import suppress

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing.decoding import check_whole

# Of two names for one role, the earlier is preferred. A comma starts a lower rank.
_NAMES = {
    "text": """text, content memory inhalt erinnerung memorytext notetext textcontent,
        note body message fact notiz nachricht fakt observation entry eintrag msg utterance,
        notes notizen memories contents memo statement aussage,
        description beschreibung comment kommentar summary zusammenfassung bemerkung details""",
    "title": "title titel subject betreff heading überschrift",
    "date": """at createdat created createdon createtime createdtime createddate datecreated
        creationdate creationtime createdtimestamp createdtimestampusec
        erstellt erstelltam erstellungsdatum timestamp zeitstempel
        datetime date datum zeitpunkt when wann ts sentat day,
        updatedat updated modified lastmodified lastedited lastedittime lasteditedtime
        geändert geändertam""",
    "time": "time zeit uhrzeit",
    "tags": """tags tag labels label keywords category categories topic topics schlagworte
        schlagwörter schlagwort stichworte stichwörter kategorie kategorien thema themen""",
    "kind": "kind art type typ memorytype",
    "scope": "scope geltungsbereich",
    "speaker": "speaker sprecher sender absender role rolle author autor from von",
    "session": """session sessionid conversation conversationid thread threadid chatid sitzung
        gespräch""",
    "importance": "importance wichtigkeit",
    "pinned": "pinned pin ispinned angeheftet",
    "status": "status",
    "id": "id uuid nr",
}
_KINDS = {
    **dict.fromkeys(["fact", "facts", "semantic", "fakt", "tatsache"], "fact"),
    **dict.fromkeys(["episode", "episodic", "event", "ereignis"], "episode"),
    **dict.fromkeys(["procedure", "procedural", "anleitung"], "procedure"),
    "core": "core",
}
_LEVELS = {"low": 0.25, "niedrig": 0.25, "medium": 0.5, "normal": 0.5, "mittel": 0.5}
_LEVELS |= {"high": 0.75, "hoch": 0.75}
_YES = ("true", "yes", "y", "1", "1.0", "x", "wahr", "ja", "j")
_NO = ("false", "no", "n", "0", "0.0", "falsch", "nein")
_NOTHING = ("", "-", "–", "—", "null", "none", "n/a", "na", "nan", "nat", "#n/a", "\\n")


def plain(name: str) -> str:
    """The same for "Created At", "created_at" and "createdAt"."""
    return re.sub(r"[\W_]+", "", name.lower()) or name.strip()


@functools.cache
def _roles() -> dict[str, tuple[str, int, int]]:
    return {
        name: (role, rank, order)
        for role, names in _NAMES.items()
        for rank, equals in enumerate(names.split(","))
        for order, name in enumerate(equals.split())
    }


@functools.lru_cache(maxsize=1024)
def role(name: str) -> tuple[str, int, int]:
    """A field's role, or "", with its rank and its order within that. "Date (UTC)" is a date."""
    return _roles().get(plain(name.partition("(")[0]), ("", 0, 0))


def is_naming(name: str) -> bool:
    """Whether the field says who or what its record is about: "Name", "First name", "Vorname"."""
    return plain(name).endswith("name") and not plain(name).endswith(("filename", "username"))


def is_blank(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)  # which pandas writes for an empty cell
    return not value.strip() if isinstance(value, str) else value in (None, [], {})


def is_missing(value: object) -> bool:
    """Blank, or what programs write for that. Not for a memory's text, which may be "None"."""
    return value.strip().lower() in _NOTHING if isinstance(value, str) else is_blank(value)


def label(value: object, name: str) -> str:
    is_number = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e99
    if isinstance(value, str):
        check_whole(value)
    return inputs.label(str(value) if is_number else value, name)


def text(value: object) -> str:
    """A string, or the blocks in which chat APIs give one."""
    if isinstance(value, list):
        parts = [part.get("text") if isinstance(part, dict) else part for part in value]
        value = "\n".join(part for part in parts if isinstance(part, str))
    if isinstance(value, str):
        check_whole(value)
    return inputs.text(value, "its text").strip()


def tags(value: object) -> list[str]:
    """From a list, "a, b", "a; b", "a|b", "#a #b", or a list as JSON or Python writes it."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, str):
        listed = value.strip()
        if listed[:1] + listed[-1:] in ("[]", "{}"):
            listed = listed[1:-1]
        parts = re.split(r"[,;|\n]|\s#" if listed.startswith("#") else r"[,;|\n]", listed)
        value = [part.strip().strip("\"'").removeprefix("#") for part in parts]
    found = value if isinstance(value, list) else [value]
    named = (tag.get("name", tag) if isinstance(tag, dict) else tag for tag in found)
    return [label(tag, "a tag") for tag in named if not is_blank(tag)]


def kind(value: object) -> str | None:
    return _KINDS.get(value.strip().lower()) if isinstance(value, str) else None


def importance(value: object) -> float:
    try:
        written = unicodedata.normalize("NFKC", str(value)).strip().lower().replace(",", ".")
        if written.endswith("%"):
            return float(written[:-1]) / 100
        if not math.isfinite(number := _LEVELS.get(written) or float(written)):
            raise ValueError(written)
        return number
    except ValueError as error:
        raise InvalidInputError(f"importance must be from 0 to 1, not {value!r:.60}") from error


def flag(value: object, name: str) -> bool:
    written = str(value).strip().lower()
    if written not in _YES + _NO:
        raise InvalidInputError(f"{name} must be true or false, not {value!r:.60}")
    return written in _YES
