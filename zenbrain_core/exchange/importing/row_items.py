"""Rows of a table and objects of a JSON file, as items: which field is what."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from zenbrain_core._support import inputs, json_values
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import fields, row_metadata
from zenbrain_core.exchange.importing.date_values import FileDates, is_date
from zenbrain_core.exchange.importing.items import (
    Found,
    ImportItem,
    ImportOptions,
    Note,
    Problem,
    Skipped,
)
from zenbrain_core.exchange.importing.outline import row_text
from zenbrain_core.model import Status

_MOST_NAMED = 12
_SCALES = (1, 5, 10, 100)  # of importance
_NOT_KEPT = ("", "id", "session", "status")  # or only with some values
_NOT_SPEAKERS = ("system", "tool", "function")

_SENTENCE = 3  # a cell of more words is no mere name or value
_BESIDE_A_ROW = ("date", "time", "tags", "scope", "importance", "pinned")
_REMARK_RANK = 2  # from here on, a text field only remarks on what its row names


class FieldRow(NamedTuple):
    place: str
    values: Mapping[str, object]


def read(
    records: Callable[[], Iterable[FieldRow | Found]],
    options: ImportOptions,
    *,
    has_header: bool = False,
) -> Iterator[Found]:
    """Calls `records` twice: to learn the file, then to read it. What is no record passes through.

    A table that `has_header`, and no column that is the text, gives whole rows.
    Raises `InvalidInputError`, before any item, if the text's field or the dates' order is unclear.
    """
    layout = _FieldLayout(options, has_header=has_header)
    for record in records():
        if isinstance(record, FieldRow):
            layout.survey(record)
    yield from layout.settle()
    for record in records():
        if not isinstance(record, FieldRow):
            yield record
            continue
        try:
            yield from layout.with_metadata(record, layout.item(record))
        except InvalidInputError as error:
            yield Problem(record.place, str(error))


class _FieldLayout:
    """What the records of one file have in common."""

    def __init__(self, options: ImportOptions, *, has_header: bool) -> None:
        self._has_header, self._keeps_rows = has_header, False
        self._with_sentences: set[str] = set()
        self._asked = options.text_field
        self._chosen = None if self._asked is None else fields.plain(self._asked)
        self._dates = FileDates(options.zone, options.date_order)
        self._names: dict[str, None] = {}
        self._filled: dict[str, None] = {}
        self._wordy: dict[str, None] = {}  # those with a value of several words
        self._used: set[str] = set()
        self._text_rank: int | None = None
        self._rivals: dict[int, list[str]] = {}  # by rank: text fields that one record has together
        self._other_kinds: dict[str, None] = {}
        self._most_important, self._is_graded, self._scale = 0.0, True, 1
        self._has_owners = False
        self._first_metadata: dict[bytes, int] = {}
        self._said: Counter[bytes] = Counter()

    def survey(self, record: FieldRow) -> None:
        for name, value in record.values.items():
            self._names[name] = None
            if not fields.is_blank(value):
                self._filled[name] = None
                if isinstance(value, str) and len(value.split(maxsplit=1)) > 1:
                    self._note_words(name, value)
        roles = self._by_role(record)
        if texts := roles.get("text"):
            rank = self._rank(texts[0])
            self._text_rank = rank if self._text_rank is None else min(rank, self._text_rank)
            equals = [name for name in texts if self._rank(name) == rank]
            if any(record.values[name] != record.values[equals[0]] for name in equals):
                self._rivals.setdefault(rank, equals)
        owners = row_metadata.owners(record.values)
        self._has_owners |= bool(owners)
        self._used.update(roles.get("tags", ()), owners, row_metadata.of(record.values)[1])
        self._used.update(names[0] for role, names in roles.items() if role not in _NOT_KEPT)
        if "speaker" in roles:
            self._used.update(roles.get("session", ())[:1])
        if _status(record, roles) in list(Status):
            self._used.add(roles["status"][0])
        if (when := _when(record, roles)) is not None:
            self._dates.survey(record.place, when)
        if (kind := _first(record, roles, "kind")) is not None and fields.kind(kind) is None:
            self._other_kinds[kind if isinstance(kind, str) else type(kind).__name__] = None
        if (importance := _first(record, roles, "importance")) is not None:
            with suppress(InvalidInputError):
                number = fields.importance(importance)
                self._most_important = max(self._most_important, number)
                self._is_graded &= number.is_integer()

    def _note_words(self, name: str, value: str) -> None:
        if name not in self._wordy and not is_date(value):
            self._wordy[name] = None
        if len(value.split(maxsplit=_SENTENCE)) > _SENTENCE and not value.istitle():
            self._with_sentences.add(name)

    def settle(self) -> list[Note]:
        notes = self._settle_text() + self._dates.settle()
        if self._is_graded and 1 < self._most_important <= _SCALES[-1]:
            self._scale = next(scale for scale in _SCALES if self._most_important <= scale)
            notes.append(Note(f"importance was read on a scale up to {self._scale}"))
        if self._has_owners:
            notes.append(
                Note("each of mem0's users gets a scope, unless --scope names one for all")
            )
        if self._keeps_rows:
            return notes
        if self._other_kinds:
            kinds = _listed(self._other_kinds)
            notes.append(Note(f"these are no kinds of memory, so the text decided: {kinds}"))
        if ignored := [name for name in self._filled if name not in self._used]:
            notes.append(Note(f"these fields were ignored: {_listed(ignored)}"))
        return notes

    def _settle_text(self) -> list[Note]:
        if not self._filled:
            return []
        if self._asked is not None:
            if not any(fields.plain(name) == self._chosen for name in self._names):
                raise InvalidInputError(
                    f"it has no field {self._asked!r}: give --text-field one of "
                    + _listed(self._names)
                )
            return []
        is_named = any(fields.role(name)[0] == "text" for name in self._names)
        if self._text_rank is not None:
            candidates = self._rivals.get(self._text_rank, [])
        else:
            unknown = [name for name in self._filled if fields.role(name)[0] in ("", "title")]
            candidates = [name for name in unknown if name in self._wordy]
            if len(self._names) == 1:
                candidates = unknown
        if self._has_header and self._is_of_things(candidates):
            self._keeps_rows = True
            self._chosen = fields.plain(candidates[0]) if len(candidates) == 1 else None
            return [Note("each row is a memory; for one column alone, give --text-field")]
        if is_named and self._text_rank not in self._rivals:
            return []
        if len(candidates) != 1:
            raise InvalidInputError(
                "it is not clear which field has the text: give --text-field one of "
                + _listed(candidates or self._names)
            )
        self._chosen = fields.plain(candidates[0])
        self._used.add(candidates[0])
        return [Note(f"the text is from {_listed(candidates)}; for another, give --text-field")]

    def _is_of_things(self, candidates: list[str]) -> bool:
        """Whether its rows describe things, such as contacts, rather than each hold a text."""
        others = [name for name in self._filled if not fields.role(name)[0]]
        if self._text_rank is not None:
            return self._text_rank >= _REMARK_RANK and any(map(fields.is_naming, others))
        if any(fields.role(name)[:2] == ("text", 0) for name in self._names):
            return False
        cells = [one for one in self._filled if fields.role(one)[0] not in (*_BESIDE_A_ROW, "id")]
        texts = self._with_sentences.intersection(candidates)
        has_texts = len(texts) > 1 or len(texts) == len(candidates) == 1
        return len(cells) > 1 and (
            any(map(fields.is_naming, others)) or (bool(others) and not has_texts)
        )

    def item(self, record: FieldRow) -> ImportItem | Skipped:
        roles = self._by_role(record)

        def first(role: str) -> object:
            return _first(record, roles, role)

        def label(role: str) -> str | None:
            return None if first(role) is None else fields.label(first(role), role)

        status, speaker = _status(record, roles), label("speaker")
        if status in (Status.SUPERSEDED, Status.QUARANTINED):
            return Skipped(f"{status} memories")
        if speaker and not self._keeps_rows and speaker.lower() in _NOT_SPEAKERS:
            return Skipped("system and tool messages")
        if "text" not in roles and not self._keeps_rows:
            raise InvalidInputError("it has no text")
        tags = [tag for name in roles.get("tags", ()) for tag in fields.tags(record.values[name])]
        if isinstance(title := first("title"), str):
            tags.append(" ".join(title.split())[: inputs.MAX_LABEL])
        when, weight, pinned = _when(record, roles), first("importance"), first("pinned")
        owner = next(iter(row_metadata.owners(record.values)), None)
        item = ImportItem(
            fields.text(first("text")) if "text" in roles else "",
            record.place,
            at=None if when is None else self._dates.read(when),
            kind=fields.kind(first("kind")),
            tags=tuple(tags),
            speaker=speaker,
            session=speaker and label("session"),
            importance=None if weight is None else fields.importance(weight) / self._scale,
            pinned=pinned is not None and fields.flag(pinned, "pinned"),
            scope=label("scope") if owner is None else fields.label(record.values[owner], owner),
            subject=(title,) if isinstance(title, str) else (),
        )
        if self._keeps_rows:
            return _whole_row(record, item)
        return item if item.session is None else self._numbered(item)

    def with_metadata(self, record: FieldRow, item: ImportItem | Skipped) -> Iterator[Found]:
        if isinstance(item, ImportItem) and (metadata := row_metadata.of(record.values)[0]):
            try:
                item = self._told_apart(item._replace(metadata=json_values.as_metadata(metadata)))
            except InvalidInputError as error:
                yield Note(f"{record.place} came in without its metadata: {error}")
        yield item

    def _told_apart(self, item: ImportItem) -> ImportItem:
        """A record that differs from an earlier one only in its metadata is another."""
        digest = hashlib.sha256(ascii(item._replace(place="", metadata=None)).encode()).digest()
        if self._first_metadata.setdefault(digest[:16], hash(item.metadata)) == hash(item.metadata):
            return item
        return item._replace(key=f"{digest.hex()}:{item.metadata}")

    def _numbered(self, turn: ImportItem) -> ImportItem:
        """Saying "ok" twice makes two turns."""
        said = ascii((turn.session, turn.speaker, turn.text, turn.at and turn.at.timestamp()))
        digest = hashlib.sha256(said.encode()).digest()[:16]
        self._said[digest] += 1
        return turn._replace(key=f"{digest.hex()}:{self._said[digest]}")

    def _by_role(self, record: FieldRow) -> dict[str, list[str]]:
        """The names of the fields that have a value, the preferred one first."""
        roles: dict[str, list[str]] = {}
        for name in sorted(record.values, key=fields.role):
            role = fields.role(name)[0]
            if self._chosen is not None and fields.plain(name) == self._chosen:
                role = "text"
            elif role == "text" and (self._chosen is not None or self._is_outranked(name, record)):
                role = ""
            value = record.values[name]
            if not (fields.is_blank(value) if role == "text" else fields.is_missing(value)):
                roles.setdefault(role, []).append(name)
        return roles

    def _rank(self, name: str) -> int:
        return 0 if self._chosen is not None else fields.role(name)[1]

    def _is_outranked(self, name: str, record: FieldRow) -> bool:
        """A row whose text is empty doesn't get its comment for a text."""
        rank = self._rank(name)
        return rank > 0 and any(
            fields.role(other)[0] == "text" and self._rank(other) < rank for other in record.values
        )


def _whole_row(record: FieldRow, item: ImportItem) -> ImportItem:
    """Its "role" is no speaker. What it names comes first, and is its subject."""
    cells = [
        (name, fields.text(value))
        for name, value in record.values.items()
        if fields.role(name)[0] not in _BESIDE_A_ROW and not fields.is_missing(value)
    ]
    if not cells:
        raise InvalidInputError("it has no text")
    cells.sort(key=lambda cell: not fields.is_naming(cell[0]))
    # It was once stored as one of its cells, or as a line of prose.
    line = ImportItem(", ".join(map(str, record.values.values())), record.place)
    earlier = (item, line) if item.text else (line,)
    return item._replace(
        text=row_text(cells), speaker=None, session=None, subject=cells[0][1:], earlier=earlier
    )


def _first(record: FieldRow, roles: dict[str, list[str]], role: str) -> object:
    return record.values[roles[role][0]] if role in roles else None


def _status(record: FieldRow, roles: dict[str, list[str]]) -> str:
    status = _first(record, roles, "status")
    return status.strip().lower() if isinstance(status, str) else ""


def _when(record: FieldRow, roles: dict[str, list[str]]) -> object:
    """The day and the time of day may have a field each."""
    day, clock = _first(record, roles, "date"), _first(record, roles, "time")
    if isinstance(day, str) and isinstance(clock, str) and ":" not in day and ":" in clock[:4]:
        return f"{day} {clock}"
    return clock if day is None else day


def _listed(names: Iterable[str]) -> str:
    shown = [f"{name[:40]!r}" for name in islice(names, _MOST_NAMED + 1)]
    return ", ".join(shown[:_MOST_NAMED]) + (" and more" if len(shown) > _MOST_NAMED else "")
