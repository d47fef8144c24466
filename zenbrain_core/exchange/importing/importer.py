"""Takes in what the readers find: a batch to a transaction, and each item only once."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice
from typing import NamedTuple

from zenbrain_core._support import inputs, times
from zenbrain_core._support.ranges import within
from zenbrain_core.engine import Engine
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing.items import (
    Found,
    ImportItem,
    ImportOptions,
    Note,
    Problem,
    Skipped,
    StoredCounts,
    WholeFile,
)
from zenbrain_core.exchange.importing.readers.document_files import remove_missing
from zenbrain_core.model import Action, ImportProblem, ImportReport, Kind, Status
from zenbrain_core.storage.bitmaps import BLOCK
from zenbrain_core.storage.protocol import Mode
from zenbrain_core.text.credentials import redact
from zenbrain_core.writing import screening, storing
from zenbrain_core.writing.draft import Draft

MOST_PROBLEMS = 1_000  # that are listed; all are counted
_SAMPLED = 20
_BATCH_ITEMS, _BATCH_CHARACTERS = 2_000, 12_000_000


class _PendingItem(NamedTuple):
    key: int
    draft: Draft
    file: str
    place: str
    earlier_keys: list[int]


class _StoredOutcome(NamedTuple):
    counts: StoredCounts
    retirements: list[str]  # in words


class _RefusedError(Exception):
    def __init__(self, key: int, reason: str) -> None:
        self.key, self.reason = key, reason


class Importer:
    """One import. What it has committed stays if it is interrupted, and is known the next time."""

    def __init__(
        self,
        engine: Engine,
        options: ImportOptions,
        *,
        own_scope: bool,
        dry_run: bool,
        progress: Callable[[ImportReport], object] | None,
    ) -> None:
        self._engine, self.options = engine, options
        self._own_scope, self._progress = own_scope, progress
        self._access = Mode.REHEARSE if dry_run else Mode.WRITE
        self._total = StoredCounts(0, 0)
        self._failed = 0
        self._skipped: Counter[str] = Counter()
        self._formats: Counter[str] = Counter()
        self._problems: list[ImportProblem] = []
        self._notes: dict[str, None] = {}
        self._batch: list[_PendingItem] = []
        self._characters, self._batch_items = 0, _BATCH_ITEMS
        self._rehearsed: set[int] = set()  # keys and fingerprints, which a dry run can't look up
        self._rehearsed_core: list[Draft] = []  # which would have taken up room
        self._stated: set[int] = set()  # the memories that its items became, now or earlier

    def take(self, file: str, file_format: str, found: Iterator[Found]) -> None:
        """Raises `InvalidInputError` if the reader does."""
        try:
            for one in found:
                self._take(file, one)
        except InvalidInputError:
            self._flush()
            raise
        self._formats[file_format] += 1
        self._flush()

    def knows_from_earlier(self, found: Iterator[Found]) -> bool:
        """Whether a version that knew no subjects has imported the first of these items."""
        items = islice((one for one in found if isinstance(one, ImportItem)), _SAMPLED)
        keys = {
            at: [_key(one, self.options.scope) for one in item.earlier]
            for at, item in enumerate(items)
        }
        with self._engine.reading() as op:
            return 2 * len(_known_in_earlier_words(op, keys)) > len(keys)

    def remove_documents_missing_from(self, folder: str) -> None:
        with self._engine.operation(self._access) as op:
            removed = remove_missing(op, folder, self.options.scope)
        if removed and self._access is Mode.WRITE:
            self._engine.store.scrub()
        self._count(StoredCounts(0, 0, removed=removed))

    def skip(self, reason: str, number: int = 1) -> None:
        self._skipped[reason] += number

    def fail(self, file: str, place: str, reason: str) -> None:
        self._failed += 1
        if len(self._problems) < MOST_PROBLEMS:
            self._problems.append(
                ImportProblem(redact(file), redact(place), redact_message(reason))
            )

    def note(self, file: str, text: str) -> None:
        if len(self._notes) < MOST_PROBLEMS:
            self._notes[f"{redact(file)}: {redact_message(text)}"] = None

    def report(self) -> ImportReport:
        return ImportReport(
            added=self._total.added,
            known=self._total.known,
            skipped=self._failed + self._skipped.total(),
            quarantined=self._total.quarantined,
            removed=self._total.removed,
            failed=self._failed,
            problems=tuple(self._problems),
            left_out=dict(self._skipped),
            notes=tuple(self._notes),
            formats=dict(self._formats),
            dry_run=self._access is Mode.REHEARSE,
            superseded=self._total.superseded,
            conflicts=self._total.conflicts,
        )

    def _take(self, file: str, found: Found) -> None:
        match found:
            case ImportItem():
                for part in self._parts(file, found):
                    self._gather(file, part)
            case WholeFile():
                self._flush()
                store = partial(_store_whole, found)
                self._count_outcome(file, self._engine.consulting(store, self._access))
            case Skipped():
                self.skip(*found)
            case Problem():
                self.fail(file, *found)
            case Note():
                self.note(file, found.text)

    def _parts(self, file: str, item: ImportItem) -> Iterator[ImportItem]:
        """A message that is too long for one memory becomes several."""
        if item.session is None or len(item.text) <= inputs.MAX_TEXT:
            yield item
            return
        self.note(file, f"{item.place} was split, as a memory holds {inputs.MAX_TEXT:,} characters")
        # Half a credential would no longer be recognised.
        text = screening.without_credentials(self._engine.config, item.text)
        key, start = _key(item._replace(at=None), None), 0
        while start < len(text):
            end = start + inputs.MAX_TEXT
            if end < len(text):
                breaks = (text.rfind(mark, end - 10_000, end) + 1 for mark in ("\n\n", "\n", " "))
                end = next(filter(None, breaks), end)
            if part := text[start:end].strip():
                yield item._replace(text=part, key=f"{key} {start}")
            start = end

    def _gather(self, file: str, item: ImportItem) -> None:
        try:
            draft = self._draft(file, item)
        except InvalidInputError as error:
            self.fail(file, item.place, str(error))
            return
        earlier = [_key(one, draft.scope) for one in item.earlier]
        key = _key(item, draft.scope)
        self._batch.append(_PendingItem(key, draft, file, item.place, earlier))
        self._characters += len(draft.text)
        is_full = len(self._batch) >= self._batch_items or self._characters >= _BATCH_CHARACTERS
        if is_full or draft.kind is Kind.CORE:  # it may be refused, and its batch stored again
            self._flush()

    def _draft(self, file: str, item: ImportItem) -> Draft:
        is_turn = item.session is not None
        kind = None if item.kind is None else inputs.choice(item.kind, Kind, "kind")
        own_scope = inputs.optional_label(item.scope, "scope") if self._own_scope else None
        session, config = inputs.optional_label(item.session, "session"), self._engine.config
        source = file if is_turn else f"{file}, {item.place}"
        return Draft(
            text=inputs.text(item.text),
            kind=Kind.EPISODE if is_turn else kind,
            scope=own_scope or self.options.scope,
            tags=inputs.tags([*item.tags, *self.options.tags]),
            at=None if item.at is None else times.instant(item.at, "its time"),
            importance=item.importance and float(within("importance", item.importance, 0, 1)),
            pinned=item.pinned,
            speaker=inputs.optional_label(item.speaker, "speaker"),
            session=None if session is None else screening.without_credentials(config, session),
            source=inputs.text(source[-inputs.MAX_SOURCE :], "its place"),
            # A turn is history, not short-term memory.
            notes={"ended": True} if is_turn else {"about": _about(item.subject)},
            metadata=item.metadata,
            beside=self._stated,
        )

    def _flush(self) -> None:
        batch, self._batch, self._characters = self._batch, [], 0
        while batch:
            try:
                with self._engine.operation(self._access) as op:
                    first_new = op.state.get("memories", 0)
                    outcome = _with_verdicts(op, self._store(op, batch))
                    self._batch_items = _next_batch(op.state.get("memories", 0))
            except _RefusedError as refusal:
                self._stated -= {seq for seq in self._stated if seq >= first_new}
                for one in batch:
                    if one.key == refusal.key:
                        self.fail(one.file, one.place, refusal.reason)
                batch = [one for one in batch if one.key != refusal.key]
            else:
                self._count_outcome(batch[0].file, outcome)
                return

    def _store(self, op: Operation, batch: list[_PendingItem]) -> StoredCounts:
        """A known item is left alone, so that it can't undo a correction made since."""
        known = op.imports.known(one.key for one in batch)
        earlier = {one.key: one.earlier_keys for one in batch if one.key not in known}
        known |= _known_in_earlier_words(op, earlier)
        self._stated.update(known[one.key] for one in batch if one.key in known)
        unknown = {own: (own, *keys) for own, keys in earlier.items() if own not in known}
        barred = op.forgotten.barred(
            set(chain(*unknown.values())), include=self.options.include_forgotten
        )
        given = len(batch)
        batch = [one for one in batch if barred.isdisjoint(unknown.get(one.key, ()))]
        fresh: dict[int, Draft] = {}
        for one in batch:
            if one.key not in known and one.key not in self._rehearsed:
                fresh.setdefault(one.key, one.draft)
        if core := [draft for draft in fresh.values() if draft.kind is Kind.CORE]:
            list(storing.store(op, self._rehearsed_core, check_bounds=False))
        next_seq, added, quarantined = op.state.get("memories", 0), 0, 0
        written, seen = storing.store(op, list(fresh.values())), set(fresh)
        for key in fresh:
            try:
                record = next(written).record
            except InvalidInputError as error:
                raise _RefusedError(key, str(error)) from error
            op.imports.add(key, record.seq)
            if record.topic is not None and record.session is None:
                self._stated.add(record.seq)
            if record.seq >= next_seq and record.fingerprint not in self._rehearsed:
                next_seq, added = record.seq + 1, added + 1
                quarantined += record.status == Status.QUARANTINED
            seen.add(record.fingerprint or key)
        if self._access is Mode.REHEARSE:
            self._rehearsed |= seen
            self._rehearsed_core += core
        return StoredCounts(added, len(batch) - added, quarantined, forgotten=given - len(batch))

    def _count_outcome(self, file: str, outcome: _StoredOutcome) -> None:
        for retirement in outcome.retirements:
            self.note(file, retirement)
        self._count(outcome.counts)

    def _count(self, stored: StoredCounts) -> None:
        if stored.forgotten:
            self.skip("memories that were forgotten", stored.forgotten)
        self._total = StoredCounts(*map(sum, zip(self._total, stored, strict=True)))
        if self._progress is not None:
            self._progress(self.report())


def _store_whole(file: WholeFile, op: Operation, ask: Ask) -> _StoredOutcome:
    return _with_verdicts(op, file.store(op, ask))


def _with_verdicts(op: Operation, counts: StoredCounts) -> _StoredOutcome:
    retired = [one.memory_ids for one in op.journal if one.action is Action.SUPERSEDED]
    conflicts = sum(one.action is Action.CONFLICT_OPENED for one in op.journal)
    return _StoredOutcome(
        counts._replace(superseded=len(retired), conflicts=conflicts),
        [
            " was superseded by ".join(_quoted(op, one) for one in ids)
            for ids in retired[:MOST_PROBLEMS]
        ],
    )


def _quoted(op: Operation, memory_id: str) -> str:
    record = op.memories.by_ids([memory_id]).get(memory_id)
    return f'{memory_id} "{record.text[:80]}"' if record else memory_id


def _known_in_earlier_words(op: Operation, earlier: dict[int, list[int]]) -> dict[int, int]:
    """Only a memory without a subject counts: Bo's "Likes tea" isn't known from another note."""
    seqs = op.imports.known({key for keys in earlier.values() for key in keys})
    records = op.memories.by_seq(set(seqs.values()))
    bare = {
        key
        for key, seq in seqs.items()
        if seq not in records or not records[seq].notes.get("about")
    }
    return {own: seqs[key] for own, keys in earlier.items() for key in keys if key in bare}


def _about(subject: tuple[str, ...]) -> str:
    return hashlib.sha256(ascii(subject).lower().encode()).hexdigest()[:12]


def _next_batch(memories: int) -> int:
    """A commit rewrites index pages for all of its words, and a larger store has more such pages.

    So a large one is filled a block of the index at a time, which writes each block only once.
    """
    return _BATCH_ITEMS if memories < BLOCK else max(_BATCH_ITEMS, BLOCK - memories % BLOCK)


def redact_message(message: str) -> str:
    """Without credentials, even one that the message has cut too short to be recognised."""
    return re.sub(r"'(?=[^'\s]*\d)([^'\s]{4})[^'\s]{36,}", r"'\1…", redact(message))


def _key(item: ImportItem, scope: str | None) -> int:
    """The same for an item wherever its file lies, and wherever it stands in it."""
    at = item.at and times.instant(item.at, "its time")
    if item.key:
        return _digest((scope, item.key))
    return _content_key(scope, item.identity or item.text, at, item.speaker, item.session)


@lru_cache(maxsize=32)  # every item of a list asks for that of the whole list
def _content_key(scope: str | None, text: str, *circumstances: object) -> int:
    return _digest((scope, (" ".join(text.split()), *circumstances)))


def _digest(value: object) -> int:
    return int.from_bytes(hashlib.sha256(ascii(value).encode()).digest()[:8], "big", signed=True)
