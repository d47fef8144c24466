"""Takes in what the readers find: a batch to a transaction, and each item only once."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator

from zenbrain_core import inputs, times
from zenbrain_core.algorithms._checks import within
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.items import Found, Item, Note, Options, Problem, Skipped, Stored, Whole
from zenbrain_core.layers import intake
from zenbrain_core.layers.authoring import Author
from zenbrain_core.layers.encoding import Draft
from zenbrain_core.layers.operation import Brain, Operation
from zenbrain_core.model import ImportProblem, ImportReport, Kind, Status
from zenbrain_core.storage.protocol import Access

MOST_PROBLEMS = 1_000  # that are listed; all are counted
_BATCH_ITEMS, _BATCH_CHARACTERS = 2_000, 4_000_000


class Importer:
    """One import. What it has committed stays if it is interrupted, and is known the next time."""

    def __init__(
        self,
        brain: Brain,
        author: Author,
        options: Options,
        *,
        own_scope: bool,
        dry_run: bool,
        progress: Callable[[ImportReport], object] | None,
    ) -> None:
        self._brain, self._author, self.options = brain, author, options
        self._own_scope, self._progress = own_scope, progress
        self._access = Access.REHEARSE if dry_run else Access.WRITE
        self._total = Stored(0, 0)
        self._failed = 0
        self._skipped: Counter[str] = Counter()
        self._formats: Counter[str] = Counter()
        self._problems: list[ImportProblem] = []
        self._notes: list[str] = []
        self._batch: list[tuple[int, Draft]] = []
        self._characters = 0
        self._rehearsed: set[int] = set()  # keys and fingerprints, which a dry run can't look up

    def take(self, file: str, file_format: str, found: Iterator[Found]) -> None:
        """Raises `InvalidInputError` if the reader does."""
        try:
            for one in found:
                self._take(file, one)
        finally:
            self._flush()
        self._formats[file_format] += 1

    def skip(self, reason: str, number: int = 1) -> None:
        self._skipped[reason] += number

    def fail(self, file: str, place: str, reason: str) -> None:
        self._failed += 1
        if len(self._problems) < MOST_PROBLEMS:
            self._problems.append(ImportProblem(file, place, reason))

    def report(self) -> ImportReport:
        return ImportReport(
            added=self._total.added,
            known=self._total.known,
            skipped=self._failed + self._skipped.total(),
            quarantined=self._total.quarantined,
            failed=self._failed,
            problems=tuple(self._problems),
            left_out=dict(self._skipped),
            notes=tuple(self._notes),
            formats=dict(self._formats),
            dry_run=self._access is Access.REHEARSE,
        )

    def _take(self, file: str, found: Found) -> None:
        match found:
            case Item():
                self._gather(file, found)
            case Whole():
                self._flush()
                self._count(self._author.run(found.store, self._access))
            case Skipped():
                self.skip(*found)
            case Problem():
                self.fail(file, *found)
            case Note():
                self._notes.append(f"{file}: {found.text}")

    def _gather(self, file: str, item: Item) -> None:
        try:
            draft = self._draft(file, item)
        except InvalidInputError as error:
            self.fail(file, item.place, str(error))
            return
        self._batch.append((_key(item, draft), draft))
        self._characters += len(draft.text)
        if len(self._batch) >= _BATCH_ITEMS or self._characters >= _BATCH_CHARACTERS:
            self._flush()

    def _draft(self, file: str, item: Item) -> Draft:
        is_turn = item.session is not None
        kind = None if item.kind is None else inputs.choice(item.kind, Kind, "kind")
        own_scope = inputs.optional_label(item.scope, "scope") if self._own_scope else None
        source = file if is_turn else f"{file}, {item.place}"
        return Draft(
            text=inputs.text(item.text),
            kind=Kind.EPISODE if is_turn else kind,
            scope=own_scope or self.options.scope,
            tags=inputs.tags([*item.tags, *self.options.tags]),
            at=None if item.at is None else times.instant(item.at, "its time"),
            importance=float(within("importance", item.importance, 0, 1)),
            pinned=item.pinned,
            speaker=inputs.optional_label(item.speaker, "speaker"),
            session=inputs.optional_label(item.session, "session"),
            source=inputs.text(source[-inputs.MAX_SOURCE :], "its place"),
            extra={"ended": True} if is_turn else None,  # history, not short-term memory
        )

    def _flush(self) -> None:
        batch, self._batch, self._characters = self._batch, [], 0
        if batch:
            with self._brain.operation(self._access) as op:
                stored = self._store(op, batch)
            self._count(stored)

    def _store(self, op: Operation, batch: list[tuple[int, Draft]]) -> Stored:
        """A known item is left alone, so that it can't undo a correction made since."""
        known = op.imports.known(key for key, _ in batch)
        fresh: dict[int, Draft] = {}
        for key, draft in batch:
            if key not in known and key not in self._rehearsed:
                fresh.setdefault(key, draft)
        next_seq, added, quarantined = op.state.get("memories", 0), 0, 0
        for key, record in zip(fresh, intake.store(op, list(fresh.values())), strict=True):
            op.imports.add(key, record.seq)
            if record.seq >= next_seq and record.fingerprint not in self._rehearsed:
                next_seq, added = record.seq + 1, added + 1
                quarantined += record.status == Status.QUARANTINED
            if self._access is Access.REHEARSE:
                self._rehearsed |= {key, record.fingerprint or key}
        return Stored(added, len(batch) - added, quarantined)

    def _count(self, stored: Stored) -> None:
        self._total = Stored(*map(sum, zip(self._total, stored, strict=True)))
        if self._progress is not None:
            self._progress(self.report())


def _key(item: Item, draft: Draft) -> int:
    """The same for an item wherever its file lies, and wherever it stands in it."""
    content = item.key or (" ".join(draft.text.split()), draft.at, draft.speaker, draft.session)
    digest = hashlib.sha256(ascii((draft.scope, content)).encode()).digest()
    return int.from_bytes(digest[:8], "big", signed=True)
