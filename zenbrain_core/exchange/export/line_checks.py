"""Checks an export's lines, alone and against each other, and turns them into rows."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.export import export_format, field_types, line_reader
from zenbrain_core.exchange.export.export_format import LINE_TYPES, LineType
from zenbrain_core.exchange.export.line_reader import ExportLine
from zenbrain_core.model import Status
from zenbrain_core.model.document import is_chunk
from zenbrain_core.storage.records import holds_vectors
from zenbrain_core.truth import beliefs

_TYPES = {kind.name: kind for kind in LINE_TYPES}
_TYPE = field_types.one_of([*_TYPES, export_format.END])
_NAMES = {kind.name: {"type", *map(kind.name_of, kind.fields)} for kind in LINE_TYPES}


class ExportChecker:
    """Reads the first line at once. The rest is known to be sound only when `rows` has ended."""

    def __init__(self, lines: Iterator[ExportLine], name: str) -> None:
        if (header := next(lines, None)) is None:
            raise InvalidInputError(f"{name} is empty")
        self._lines, self._place = lines, header.place
        try:
            self.namespace = line_reader.namespace_of(header.record)
        except InvalidInputError as error:
            raise InvalidInputError(f"{header.place}: {error}") from error
        self.counts: Counter[str] = Counter()
        self.successors: dict[int, int] = {}  # left out of the rows, as they may point ahead
        self._seqs: dict[str, int] = {}
        self._state: dict[str, Any] = {}
        self._seen: defaultdict[object, set[object]] = defaultdict(set)
        self._highest: dict[str, tuple[int, str]] = {}  # by counter, with its place
        self._without_history: dict[int, str] = {}  # by seq, its place
        self._superseded: list[tuple[int, str, str]] = []

    def rows(self) -> Iterator[tuple[LineType, dict[str, Any]]]:
        is_closed = False
        for place, record in self._lines:
            self._place = place
            try:
                if is_closed:
                    raise InvalidInputError("it comes after the closing line")
                if _TYPE.read(record.get("type"), "type") == export_format.END:
                    self._close(record.get("counts"))
                    is_closed = True
                    continue
                kind = _TYPES[record["type"]]
                row = self._row(kind, record)
            except InvalidInputError as error:
                raise InvalidInputError(f"{self._place}: {error}") from error
            yield kind, row
        if not is_closed:
            raise InvalidInputError(
                f"{self._place}: no closing line follows, so the export is cut short"
            )
        for place in self._without_history.values():
            raise InvalidInputError(f"{place}: this memory has no event, not even of being stored")
        self._check_counters()
        self._find_successors()

    def _row(self, kind: LineType, record: dict[str, Any]) -> dict[str, Any]:
        if unknown := record.keys() - _NAMES[kind.name]:
            raise InvalidInputError(f"{min(unknown)!r:.60} is no field of the type {kind.name}")
        row: dict[str, Any] = {}
        for column, field in kind.fields.items():
            name = kind.name_of(column)
            if field.is_optional and record.get(name) is None:
                row[column] = None
            elif name not in record:
                raise InvalidInputError(f"{name} is missing")
            else:
                row[column] = field.read(record[name], name)
                if field.is_reference and kind is not export_format.MEMORIES:
                    row[column] = self._seq(row[column], name)
        for key in (kind.key, *kind.unique):
            seen, values = self._seen[kind.name, key], tuple(row[column] for column in key)
            if values in seen:
                names = " and ".join(map(kind.name_of, key))
                raise InvalidInputError(f"an earlier {kind.name} has the same {names}")
            seen.add(values)
        if kind.counter is not None:
            column, counter = kind.counter
            if row[column] > self._highest.get(counter, (-1,))[0]:
                self._highest[counter] = row[column], self._place
        self._check_meaning(kind, row)
        self.counts[kind.name] += 1
        return row

    def _seq(self, memory_id: str, name: str) -> int:
        if memory_id not in self._seqs:
            raise InvalidInputError(f"{name} is {memory_id}, and no memory above has that id")
        return self._seqs[memory_id]

    def _check_meaning(self, kind: LineType, row: dict[str, Any]) -> None:
        if kind is export_format.STATE:
            self._note_state(row["name"], json.loads(row["value"]))
            row["value"] = json.dumps(self._state[row["name"]])  # as `State` writes it
        elif kind is export_format.MEMORIES:
            self._note_memory(row)
        elif kind.name == "event":
            self._without_history.pop(row["seq"], None)
        elif kind is export_format.LINKS and row["low"] >= row["high"]:
            raise InvalidInputError("earlier must be a memory with a lower number than later")
        elif kind is export_format.RELATIONS and row["source"] == row["target"]:
            raise InvalidInputError("a memory can't be related to itself")
        elif kind is export_format.RELATIONS and row["kind"] == beliefs.COPIES:
            if row["source"] < row["target"]:  # an edit follows copies, and must come to an end
                raise InvalidInputError("a copy must have a higher number than its origin")
        elif kind is export_format.VECTORS:
            probe = (self._state.get("embedder") or {}).get("probe")
            if probe is None or not holds_vectors(row["vector"], len(probe)):
                raise InvalidInputError("no embedder above makes vectors of this size")

    def _note_state(self, name: str, value: Any) -> None:
        if name in export_format.LOCAL_STATE:
            raise InvalidInputError(f"the state {name!r} belongs to a database, not to an export")
        field = export_format.STATE_VALUES.get(name)
        if field is not None and not (field.is_optional and value is None):
            field.read(value, f"the value of {name}")
        self._state[name] = value

    def _note_memory(self, row: dict[str, Any]) -> None:
        self._seqs[row["id"]], self._without_history[row["seq"]] = row["seq"], self._place
        notes = json.loads(row["extra"] or "{}").keys()
        if is_chunk(row["kind"], row["label"]) and not {"document", "chunk"} <= notes:
            raise InvalidInputError("a part of a document needs the notes document and chunk")
        if "meeting" in notes and "started_at" not in notes:
            raise InvalidInputError("the note meeting needs started_at")
        is_superseded = row["superseded_at"] is not None
        if row["status"] != Status.QUARANTINED and is_superseded != (
            row["status"] == Status.SUPERSEDED
        ):
            raise InvalidInputError("the status superseded and superseded_at go together")
        if row["superseded_by"] is not None:
            if not is_superseded:
                raise InvalidInputError("superseded_by needs superseded_at")
            self._superseded.append((row["seq"], row["superseded_by"], self._place))
            row["superseded_by"] = None

    def _close(self, counts: Any) -> None:
        if not isinstance(counts, dict):
            raise field_types.wrong("counts", "an object", counts)
        for name in sorted(counts.keys() | self.counts.keys()):
            if (said := counts.get(name, 0)) != self.counts[name]:
                raise InvalidInputError(
                    f"the closing line counts {said!r:.60} of the type {name!r:.60}, but there "
                    f"are {self.counts[name]}: lines were lost or added"
                )

    def _check_counters(self) -> None:
        for counter, (highest, place) in self._highest.items():
            if highest >= self._state.get(counter, 0):
                raise InvalidInputError(
                    f"{place}: its number is {highest}, so the state {counter!r} must be higher"
                )

    def _find_successors(self) -> None:
        for seq, successor, place in self._superseded:
            if successor not in self._seqs:
                raise InvalidInputError(
                    f"{place}: superseded_by is {successor}, and no memory has that id"
                )
            self.successors[seq] = self._seqs[successor]
        ending: set[int] = set()
        for seq, _, place in self._superseded:
            chain = set()
            while seq in self.successors and seq not in ending:
                if seq in chain:
                    raise InvalidInputError(f"{place}: superseded_by leads round in a circle")
                chain.add(seq)
                seq = self.successors[seq]
            ending |= chain
