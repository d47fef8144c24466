"""Another version of a stored meeting, repaired, longer or corrected: finding and applying it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Kind
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text.analyser import analyse
from zenbrain_core.text.sentences import split_sentences
from zenbrain_core.truth import beliefs, settling
from zenbrain_core.writing import authoring, erasing, storing
from zenbrain_core.writing.draft import Draft

Said = tuple[str | None, str]  # a speaker and a text

_PROBES, _FOUND_BY_EACH = 8, 10
_MOSTLY = 0.7  # of the pairs of words


class Overlap(NamedTuple):
    """Of a transcript to a stored meeting."""

    adds_nothing: bool
    loses_nothing: bool
    is_close: bool


def candidates(op: Operation, scope: str, said: Sequence[Said]) -> list[str]:
    """The sessions that have one of its longest sentences, those with the most first."""
    sentences = dict.fromkeys(one for _, text in said for one in split_sentences(text))
    turns = op.index.read_all([facets.TURN, facets.scope(scope)])
    found: Counter[str] = Counter()
    for sentence in sorted(sentences, key=len, reverse=True)[:_PROBES]:
        # Marked terms depend on the rest of the turn.
        terms = [term for term in analyse(sentence).terms if term[0].isalnum()]
        members = turns & op.index.read_all(terms) if terms else 0
        found.update(one.session for one in op.memories.of(members, _FOUND_BY_EACH) if one.session)
    return [session for session, _ in found.most_common()]


def compare(stored: Sequence[Record], said: Sequence[Said]) -> Overlap:
    """By words, as a cue that was missing joins its neighbours into one turn."""
    old, new = list(_words((one.speaker, one.text) for one in stored)), list(_words(said))
    shared = (Counter(pairwise(old)) & Counter(pairwise(new))).total()
    return Overlap(
        adds_nothing=_is_much_of(new, old),
        loses_nothing=_is_much_of(old, new) or _names_more_speakers(stored, said),
        is_close=shared >= _MOSTLY * (max(len(old), len(new)) - 1) > 0,
    )


def store_turns(
    op: Operation, old: Sequence[Record], said: Sequence[Said], drafts: Sequence[Draft]
) -> list[Record]:
    """A record for each draft. A turn that is unchanged stays, and gets its new place."""
    unused: dict[Said, list[Record]] = {}
    for record in reversed(old):
        unused.setdefault((record.speaker, record.text), []).append(record)
    kept = {}
    for at, one in enumerate(said):
        if unused.get(one):
            record = unused[one].pop()
            kept[at] = op.memories.update(record, record._replace(source=drafts[at].source))
    fresh = [draft for at, draft in enumerate(drafts) if at not in kept]
    new = (one.record for one in storing.store(op, fresh))
    return [kept.get(at) or next(new) for at in range(len(drafts))]


def store_findings(
    op: Operation,
    old: Sequence[Record],
    findings: Iterable[tuple[Draft, list[Record]]],
) -> list[Record]:
    """What is found again stays as it is, so a finished task isn't reopened. The rest goes."""
    unused, stored, fresh = list(old), [], []
    for draft, cited in findings:
        if same := next((one for one in unused if _is_same(op, one, draft, cited)), None):
            unused.remove(same)
            op.relations.delete(
                one for one in op.relations.out_of([same.seq]) if one.kind == beliefs.CITES
            )
            stored.append(authoring.cite(op, same, cited))
        else:
            fresh.append((draft, cited))
    erasing.forget(op, [one.seq for one in unused])
    for draft, cited in fresh:
        record = authoring.create(op, draft, cited)
        stored.append(settling.settle(op, record) if draft.kind is Kind.FACT else record)
    return stored


def _is_same(op: Operation, record: Record, draft: Draft, cited: Sequence[Record]) -> bool:
    """One that the user reworded is known by the turns that it cites."""
    noted = (draft.notes or {}).items()
    if record.label != draft.label or any(record.notes.get(name) != one for name, one in noted):
        return False
    if record.text == draft.text:
        return True
    sources = {one.target for one in op.relations.out_of([record.seq]) if one.kind == beliefs.CITES}
    return bool(record.notes.get("stated_at")) and sources == {one.seq for one in cited}


def _names_more_speakers(stored: Sequence[Record], said: Sequence[Said]) -> bool:
    """Whether it has the stored words, among which some speakers' names were taken for speech."""
    missed = {speaker for speaker, _ in said if speaker} - {one.speaker for one in stored}
    text = plain = " ".join(one.text for one in stored)
    for speaker in missed:
        plain = plain.replace(f"{speaker}:", "")
    spoken = _words((None, words) for _, words in said)
    return plain != text and _is_much_of(list(_words([(None, plain)])), list(spoken))


def _words(said: Iterable[Said]) -> Iterator[Said]:
    return ((speaker, word) for speaker, text in said for word in text.split())


def _is_much_of(part: Sequence[Said], whole: Sequence[Said]) -> bool:
    rest = iter(whole)
    return 3 * len(part) >= len(whole) and all(word in rest for word in part)
