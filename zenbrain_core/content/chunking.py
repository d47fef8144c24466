"""Taking a document in: it is screened whole, and only the chunks that changed are replaced."""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from zenbrain_core.content import documents
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Kind, Status
from zenbrain_core.model.document import LABEL
from zenbrain_core.storage.protocol import batches
from zenbrain_core.storage.records import ChunkNote, DocumentNote, Record, as_tags, part_digest
from zenbrain_core.text import chunks
from zenbrain_core.text.blocks import DocumentBlock, ParsedDocument
from zenbrain_core.text.chunks import Piece
from zenbrain_core.writing import analysing, creating, erasing, screening
from zenbrain_core.writing.draft import Draft

MOST_CHARACTERS = 20_000_000
MOST_CHUNKS = 200_000
_LONGEST_NAME = 500
_MOST_LABELS = 50  # tags and properties from front matter
_NEAR = 300  # characters on each side of a boundary that are read together
_BY_NAME = 10  # digits of an id that its name or path gives


class Origin(NamedTuple):
    """Where a document comes from, which says whether it is one that is known."""

    name: str
    scope: str
    tags: tuple[str, ...]
    path: str | None = None
    is_upload: bool = False  # then another file may have the same name


class ChunkCounts(NamedTuple):
    id: str
    added: int
    kept: int
    removed: int
    quarantined: int  # of those added
    forgotten: int  # left out


class _KeyedPiece(NamedTuple):
    piece: Piece
    suspicion: str | None
    key: str  # the same wherever it stands, and after the user has edited it


def id_of(scope: str, *, path: str | None = None, name: str | None = None) -> str:
    return _digest(scope, path, name)


def check_size(content: ParsedDocument) -> None:
    texts = [*(block.text for block in content.blocks), *content.tags, *content.properties]
    if (size := sum(map(len, texts))) > MOST_CHARACTERS:
        raise InvalidInputError(
            f"it has {size:,} characters; a document's limit is {MOST_CHARACTERS:,}: split it"
        )


def store(
    op: Operation, origin: Origin, content: ParsedDocument, *, include_forgotten: bool = True
) -> ChunkCounts:
    check_size(content)
    clean = partial(screening.without_credentials, op.config)
    name, tags = " ".join(clean(origin.name).split())[-_LONGEST_NAME:], [*map(clean, origin.tags)]
    content = _with_clean_labels(op, content, clean)
    pieces, title = _cut(content, clean), content.title
    named = [*([title] if title else []), *content.tags]
    found = list(_screened(op, pieces, [name, *named, *tags]))
    document_id = _identify(op, origin, name, found)
    old = documents.chunks(op, document_id)
    if old and origin.path:  # a file alone and in its folder has two names
        name = old[0].notes["document"]["name"]
    about: DocumentNote = {
        "name": name,
        "title": title or _only_heading(found),
        "path": origin.path and clean(origin.path.encode(errors="replace").decode()),
        "format": content.format,
        "unit": content.unit,
    }
    like = Draft("", Kind.FACT, origin.scope, tuple(tags), label=LABEL + document_id)
    drafts = [
        _draft(like, about, named if position else [*named, *content.properties], one, position)
        for position, one in enumerate(found)
    ]

    kept = _matched(found, old)
    gone = {record.seq for record in old} - {record.seq for record in kept.values()}
    if gone:
        erasing.forget(op, gone)
    for position, record in kept.items():
        _move(op, op.memories.one(record.seq) if gone else record, drafts[position])
    new = {
        position: part_digest(origin.scope, like.label, one.key)
        for position, one in enumerate(found)
        if position not in kept
    }
    barred = op.forgotten.barred(new.values(), include=include_forgotten)
    fresh, held = [position for position, key in new.items() if key not in barred], 0
    for batch in batches(fresh, 256):
        analysed_drafts = analysing.analyse(op, [drafts[position] for position in batch])
        for position, analysed in zip(batch, analysed_drafts, strict=True):
            suspicion = found[position].suspicion or analysed.suspicion
            record = creating.create(op, analysed._replace(suspicion=suspicion))
            held += record.status == Status.QUARANTINED
    return ChunkCounts(document_id, len(fresh), len(kept), len(gone), held, len(new) - len(fresh))


def _with_clean_labels(
    op: Operation, content: ParsedDocument, clean: Callable[[str], str]
) -> ParsedDocument:
    """Its title, tags and properties become tags. What can't be a tag is kept as text."""
    title = clean(content.title or "")
    tags, properties = [*map(clean, content.tags)], [*map(clean, content.properties)]
    labels = [*tags, *properties]
    fitting = [one for one in labels if len(one) <= chunks.LONGEST_HEADING]
    kept = {one for one in fitting[:_MOST_LABELS] if not screening.suspicion(op.config, one)}
    rest = [title] if len(title) > chunks.LONGEST_HEADING else []
    rest += [one for one in labels if one not in kept]
    return content._replace(
        blocks=[DocumentBlock("\n".join(rest), 1, 1), *content.blocks] if rest else content.blocks,
        title=chunks.shortened(title),
        tags=[one for one in tags if one in kept],
        properties=[one for one in properties if one in kept],
    )


def _cut(content: ParsedDocument, clean: Callable[[str], str]) -> list[Piece]:
    pieces = chunks.pieces(chunks.redacted(content.blocks, clean), content.unit)
    if len(pieces) > MOST_CHUNKS:
        raise InvalidInputError(
            f"it has {len(pieces):,} paragraphs; a document's limit is {MOST_CHUNKS:,}: split it"
        )
    return pieces


def _screened(op: Operation, pieces: list[Piece], names: list[str]) -> Iterator[_KeyedPiece]:
    """Hidden text is left out, unless it belongs in quarantine."""
    suspect = cache(partial(screening.suspicion, op.config))
    reasons = [
        suspect(piece.text) or next(filter(None, map(suspect, [*names, *piece.headings])), None)
        for piece in pieces
    ]
    shown = [at for at, piece in enumerate(pieces) if not piece.is_hidden]
    hidden = [at for at, piece in enumerate(pieces) if piece.is_hidden]
    for at in shown:  # from a heading into the next, or into its text
        if not reasons[at] and pieces[at].headings:
            reasons[at] = suspect(" ".join([*pieces[at].headings, pieces[at].text]))
    for before, after in [*pairwise(shown), *pairwise(hidden)]:
        if reason := _across(suspect, pieces[before], pieces[after]):
            reasons[before], reasons[after] = reasons[before] or reason, reasons[after] or reason
    for piece, reason in zip(pieces, reasons, strict=True):
        if reason:
            # Releasing a chunk vouches for these words too, and for no others.
            words = [one for one in [*names, *piece.headings] if suspect(one)]
            yield _KeyedPiece(piece, reason, _digest(piece.text, words, reason))
        elif not piece.is_hidden:
            yield _KeyedPiece(piece, None, _digest(piece.text))


def _across(suspect: Callable[[str], str | None], before: Piece, after: Piece) -> str | None:
    """Why two neighbours belong in quarantine: an instruction runs from one into the other."""
    end, start = before.text[-_NEAR:], after.text[:_NEAR]
    is_same_section = before.section == after.section
    if reason := suspect(end):
        runs_on = is_same_section and end[-1].isalnum() and start[0].islower()
        return reason if runs_on and suspect(before.text) else None
    between = [one for one in after.headings if one not in before.headings]
    if suspect(start := " ".join([*between, start])):
        return None
    return suspect(f"{end} {start}")


def _identify(op: Operation, origin: Origin, name: str, found: Sequence[_KeyedPiece]) -> str:
    """An upload has no path, so it replaces a namesake only if it has most of its chunks."""
    if origin.path is not None:
        return id_of(origin.scope, path=origin.path)
    own = id_of(origin.scope, name=origin.name)
    namesakes = documents.ids(op, own[:_BY_NAME]) if origin.is_upload else []
    if not namesakes:
        return own
    keys = Counter(one.key for one in found)

    def share(document_id: str) -> float:
        known = Counter(one.notes["chunk"]["key"] for one in documents.chunks(op, document_id))
        return (known & keys).total() / known.total()

    likeness, closest = max((share(one), one) for one in namesakes)
    return closest if likeness > 0.5 else own[:_BY_NAME] + _digest(name, *keys)[_BY_NAME:]


def _only_heading(found: Sequence[_KeyedPiece]) -> str | None:
    """The heading that every chunk is under, if there is one."""
    outermost = {one.piece.headings[:1] for one in found}
    return next(iter(outermost.pop()), None) if len(outermost) == 1 else None


def _draft(
    like: Draft, about: DocumentNote, named: list[str], chunk: _KeyedPiece, position: int
) -> Draft:
    """Its headings are tags, so their words find it."""
    piece = chunk.piece
    own = [one for one in dict.fromkeys([*named, *piece.headings]) if one not in like.tags]
    place = documents.place(about["unit"], piece.first, piece.last)
    at = ChunkNote(
        key=chunk.key,
        position=position,
        first=piece.first,
        last=piece.last,
        section=piece.section,
        headings=piece.headings,
        tags=own,
    )
    return like._replace(
        text=piece.text,
        tags=(*own, *like.tags),
        source=f"{' > '.join([about['name'], *piece.headings])}, {place}",
        notes={"document": about, "chunk": at},
    )


def _matched(found: Sequence[_KeyedPiece], old: Sequence[Record]) -> dict[int, Record]:
    """The stored chunk for each position. Of twins, that under the same headings comes first."""
    kept: dict[int, Record] = {}
    noted = [(record, record.notes["chunk"]) for record in old]
    for by_headings in (True, False):
        taken = {record.seq for record in kept.values()}
        free: dict[Hashable, deque[Record]] = defaultdict(deque)
        for record, at in noted:
            if record.seq not in taken:
                free[at["key"], by_headings and tuple(at["headings"])].append(record)
        for position, one in enumerate(found):
            if position not in kept and (same := free[one.key, by_headings and one.piece.headings]):
                kept[position] = same.popleft()
    return kept


def _move(op: Operation, record: Record, draft: Draft) -> None:
    """Give a chunk its new place. The tags that the user gave it stay."""
    assert draft.notes is not None
    former = record.notes["chunk"]["tags"]
    tags = dict.fromkeys([*draft.tags, *(tag for tag in record.tag_list if tag not in former)])
    listed = record.tags if tags.keys() == set(record.tag_list) else as_tags(tags)
    op.memories.update(
        record, record._replace(tags=listed, source=draft.source).noting(**draft.notes)
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[: documents.ID_LENGTH]
