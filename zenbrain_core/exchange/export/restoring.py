"""Fills a namespace from an export, in one transaction."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any, cast

from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import TEXT_VERSION, Operation
from zenbrain_core.errors import InvalidInputError, StorageError
from zenbrain_core.exchange.export import export_format
from zenbrain_core.exchange.export.export_format import LINE_TYPES, LineType
from zenbrain_core.exchange.export.line_checks import ExportChecker
from zenbrain_core.exchange.export.line_reader import ExportLine
from zenbrain_core.model import Kind, Status
from zenbrain_core.model.export_reports import RestoreReport
from zenbrain_core.storage import facets
from zenbrain_core.storage.protocol import Mode, Sql
from zenbrain_core.storage.records import Notes, Record, as_tags
from zenbrain_core.storage.whole import WINDOW, Whole
from zenbrain_core.truth import beliefs, supersession
from zenbrain_core.writing import analysing, creating, screening
from zenbrain_core.writing.draft import Draft, redraft

_CONTENTS = [kind.table for kind in LINE_TYPES if kind is not export_format.STATE]


def restore(
    engine: Engine,
    lines: Iterator[ExportLine],
    name: str,
    *,
    replace: bool,
    commit: str | None = None,
) -> RestoreReport:
    checker = ExportChecker(lines, name)
    with engine.store.transaction(Mode.WRITE) as sql:
        was_used = _make_empty(Whole(sql, engine.namespace), engine.namespace, replace)
        loader = _RowLoader(sql, engine)
        for _, run in groupby(checker.rows(), key=lambda pair: pair[0].name):
            while batch := list(islice(run, WINDOW)):
                loader.load(batch[0][0], [row for _, row in batch])
        quarantined = loader.finish(checker.successors)
    if was_used:
        try:
            engine.store.scrub()
        except StorageError as error:
            raise StorageError(f"restored, but traces of the old texts remain: {error}") from error
    counts, redacted = dict(checker.counts), tuple(loader.redacted)
    memories = checker.counts[export_format.MEMORIES.name]
    return RestoreReport(checker.namespace, memories, counts, quarantined, redacted, commit)


def _make_empty(whole: Whole, namespace: str, replace: bool) -> bool:
    """Returns whether anything was there."""
    wordless = export_format.RECALLS.table, export_format.FORGOTTEN.table
    was_used = any(whole.has_rows(one) for one in _CONTENTS if one not in wordless)
    if was_used and not replace:
        raise InvalidInputError(
            f"the namespace {namespace!r} is not empty: restore into another store or namespace, "
            "or give --replace (replace=True) to destroy what it holds"
        )
    for table in (*_CONTENTS, *export_format.DERIVED_TABLES):
        whole.clear(table)
    whole.clear_state(but=export_format.LOCAL_STATE)
    return was_used


class _RowLoader:
    def __init__(self, sql: Sql, engine: Engine) -> None:
        self._sql, self._engine = sql, engine
        self._whole = Whole(sql, engine.namespace)
        self._op = Operation(sql, engine, Mode.WRITE)
        self._op.index.drop(facets.EMBEDDED)  # takes a revision, even if no memory follows
        self._op.state.set("analyser", TEXT_VERSION)
        self._suspects: dict[int, str] = {}
        self._unfocused: list[Draft] = []
        self.redacted: list[str] = []

    def load(self, kind: LineType, rows: list[dict[str, Any]]) -> None:
        if kind is export_format.MEMORIES:
            self._load_memories(rows)
        elif kind is export_format.VECTORS:
            for row in rows:
                self._op.vectors.put(row["seq"], row["vector"])
        else:
            if kind is export_format.FOCUS:
                rows = list(self._in_focus(rows))
            self._whole.insert(kind.table, list(kind.fields), (tuple(row.values()) for row in rows))

    def finish(self, successors: dict[int, int]) -> tuple[str, ...]:
        """Returns the ids of the memories that it put in quarantine."""
        self._op.flush()
        op = Operation(self._sql, self._engine, Mode.WRITE)  # which sees the restored counters
        for record in op.memories.each(list(successors)):
            op.memories.update(record, record._replace(superseded_by=successors[record.seq]))
        held = []
        for seq, suspicion in self._suspects.items():
            if _copies_released(op, op.memories.one(seq), suspicion):
                continue
            record = creating.quarantine(op, op.memories.one(seq), suspicion)
            op.links.delete(op.links.touching([seq]))
            supersession.close_conflicts(op, record)
            beliefs.refresh(op, [seq])
            held.append(record.id)
        held += [creating.create(op, one).id for one in analysing.analyse(op, self._unfocused)]
        op.flush()
        return tuple(held)

    def _load_memories(self, rows: list[dict[str, Any]]) -> None:
        records = [Record(**row, terms="", length=0, topic=None, subject=None) for row in rows]
        analysed_drafts = analysing.analyse(self._op, list(map(_draft, records)))
        for record, analysed in zip(records, analysed_drafts, strict=True):
            draft, analysis = analysed.draft, analysed.analysis
            clean = record._replace(
                text=analysed.text,
                tags=as_tags(draft.tags),
                source=draft.source,
                speaker=draft.speaker,
                label=draft.label,
                task=draft.task,
                metadata=draft.metadata,
            ).noting(**(draft.notes or {}))
            if clean != record:
                self.redacted.append(record.id)
            if suspicion := self._new_suspicion(clean, analysed.suspicion):
                self._suspects[record.seq] = suspicion
            derived = clean._replace(
                fingerprint=analysed.fingerprint if record.fingerprint else None,
                topic=analysed.keys[0],
                subject=analysed.keys[1],
                terms=" ".join(analysis.terms),
                length=analysis.length,
            )
            self._op.memories.add(derived, analysis)
        self._op.memories.flush()

    def _new_suspicion(self, record: Record, found: str | None) -> str | None:
        """A memory that the user released still has a note of what it was held for."""
        if record.status == Status.QUARANTINED:
            return None
        about, chunk = record.notes.get("document"), record.notes.get("chunk")
        texts = [about["name"], about["title"]] if about else []
        texts += chunk["headings"] if chunk else []
        texts += [record.text] if found else []  # a chunk's text was judged alone
        apart = (screening.suspicion(self._op.config, text) for text in texts if text)
        findings = [one for one in (found, *apart) if one]
        return findings[0] if findings and record.notes.get("suspicion") not in findings else None

    def _in_focus(self, rows: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        """Working memory has no quarantine, so a suspect line becomes an episode, which has."""
        for row in rows:
            text = screening.without_credentials(self._op.config, row["text"])
            if screening.suspicion(self._op.config, text):
                draft = Draft(text, Kind.EPISODE, row["scope"], at=row["focused_at"])
                self._unfocused.append(draft)
            else:
                yield row | {"text": text}


def _copies_released(op: Operation, record: Record, suspicion: str) -> bool:
    """A shared copy has no note of its own: the release of its origin vouches for it."""
    while record.notes.get("suspicion") != suspicion:
        relations = op.relations.out_of([record.seq])
        origins = [one.target for one in relations if one.kind == beliefs.COPIES]
        if not origins or (origin := op.memories.one(origins[0])).text != record.text:
            return False
        record = origin
    return record.status != Status.QUARANTINED


def _draft(record: Record) -> Draft:
    """The request as it was first read, with all the words that were screened then."""
    noted = {name: text for name in ("owner", "meeting") if (text := record.notes.get(name))}
    return redraft(record)._replace(task=record.task, notes=cast("Notes", noted))
