"""Exact selection, for calls that destroy: every word must be there, and nothing is guessed."""

import os
import re
from collections.abc import Iterator

from zenbrain_core._support import json_values
from zenbrain_core.algorithms.similarity import is_negated
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Kind, Remnant
from zenbrain_core.recall import clues
from zenbrain_core.recall.request import Request, filtered
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.entry_rows import EntryRecord
from zenbrain_core.storage.records import Record
from zenbrain_core.text import analyser
from zenbrain_core.text.tokens import fold_text

# What ZenBrain itself writes into a field is not the user's word: "line" must not match an import.
_OWN_WORDS = re.compile(
    r"^(?:user|assistant|turn|sleep|summary|watch|language model|default|Meeting|meeting:\w+)"
    r"(?=$|, line)|, (?:line|row|page|paragraph|record)s? [\d-]+$"
)
_SESSION = "openai-agents:"
_FRAME = ("type", "role", "status")  # of an item in such a session


class _Words:
    """A query, for fields that have no index. Each of its words must be there as it is written."""

    def __init__(self, query: str) -> None:
        self.terms = [term for term in analyser.query_terms(query) if term.word]
        if not self.terms:
            raise InvalidInputError(f"the query {query!r:.60} has no word to look for")
        self._written = [_letters(term.word) for term in self.terms]
        self._is_negated = is_negated(query)

    def may_be_in(self, text: str) -> bool:
        letters = _letters(text)
        return all(word in letters for word in self._written)

    def are_in(self, text: str) -> bool:
        if not self.may_be_in(text) or (self._is_negated and not is_negated(text)):
            return False
        held = set(analyser.analyse(text).terms)
        return all(any(map(held.issuperset, term.forms)) for term in self.terms)


def exactly(op: Operation, request: Request) -> list[int]:
    """The memories of any status that pass the filters and have all of the query's words."""
    members = _passing(op, request)
    if request.query:
        terms = _Words(request.query).terms
        sets = op.index.read(part for term in terms for form in term.forms for part in form)
        for term in terms:
            members &= clues.having(term, sets) | op.index.read_one(
                facets.speaker(term.forms[0][0])
            )
    if is_negated(request.query):  # "not" is a stop word, but here it decides
        return [record.seq for record in op.memories.of(members) if is_negated(record.text)]
    return bitmaps.members(members)


def everywhere(op: Operation, request: Request) -> tuple[set[int], list[Remnant]]:
    """Those, and whatever has all of the words in one other field. It reads the whole namespace."""
    seqs, found = set(exactly(op, request)), []
    if not request.query:
        return seqs, []
    words, passing = _Words(request.query), set(bitmaps.members(_passing(op, request)))
    rows = op.memories.side_fields()
    likely = [seq for seq, fields in rows if seq in passing and words.may_be_in(fields)]
    for record in op.memories.each(sorted(set(likely) - seqs)):
        if any(map(words.are_in, _fields(record))):
            seqs.add(record.seq)
        else:
            found += [one for one in _remarks(record) if words.are_in(one.text)]
    # What isn't a memory has no kind, tag or metadata, so it passes no filter.
    is_unfiltered = request == Request(request.query, request.limit, request.scopes)
    for item in op.focus.of(request.scopes if is_unfiltered else ()):
        if words.are_in(item.text):
            found.append(Remnant("focus", item.scope, "", item.text))
    entries = [
        entry
        for entry in _entries(op, request.scopes)
        if (is_unfiltered if entry.seq is None else entry.seq in passing)
    ]
    for entry in _having(words, entries):
        found.append(Remnant("entry", entry.collection, entry.key, entry.value))
        seqs |= set() if entry.seq is None else {entry.seq}
    return seqs, found


def _passing(op: Operation, request: Request) -> int:
    return op.index.read_any(map(facets.scope, request.scopes)) & filtered(op, request)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold_text(text))


def _fields(record: Record) -> Iterator[str]:
    """Those that say what the memory is or where it is from, so that it goes with them."""
    notes = record.notes
    label = record.label if record.kind in (Kind.CORE, Kind.PROCEDURE) else None
    named = [record.source, record.task, record.session, label]
    named += [notes.get("session"), notes.get("owner"), notes.get("meeting")]
    if about := notes.get("document"):
        path = (about["path"] or "").removeprefix(os.path.expanduser("~"))
        named += [about["name"], about["title"], path]
    yield from (_OWN_WORDS.sub("", one) for one in named if one)
    yield " ".join(json_values.strings(record.metadata_fields))


def _remarks(record: Record) -> Iterator[Remnant]:
    """What the user said of a memory later. It can go while the memory stays."""
    notes = record.notes
    if context := notes.get("review_context"):
        yield Remnant("note", record.id, "review_context", context)
    if (reason := notes.get("reason")) and record.superseded_by is None:
        yield Remnant("note", record.id, "reason", reason)


def _entries(op: Operation, scopes: tuple[str, ...]) -> Iterator[EntryRecord]:
    """One that names no scope belongs to its memory's, or else to the default scope."""
    for scope in scopes:
        yield from op.entries.of_scope(scope)
    for entry in op.entries.unscoped():
        is_foreign = entry.collection.startswith((_SESSION, "langgraph", "zenbrain/"))
        if entry.seq is not None or ("default" in scopes and not is_foreign):
            yield entry


def _having(words: _Words, entries: list[EntryRecord]) -> list[EntryRecord]:
    """A tool's call and its result go together, as a model refuses a history with only one."""
    found = [
        entry
        for entry in entries
        if words.may_be_in(f"{entry.collection} {entry.key} {entry.value}")
        and any(map(words.are_in, _parts(entry)))
    ]
    calls = set(filter(None, map(_call, found)))
    return found + [one for one in entries if calls and _call(one) in calls]


def _parts(entry: EntryRecord) -> list[str]:
    if not entry.collection.startswith(_SESSION):
        name = "" if entry.collection == "langgraph" else entry.collection
        return [name, entry.key, " ".join(json_values.strings(entry.parsed))]
    length, _, rest = entry.collection.removeprefix(_SESSION).partition(":")
    session = rest[int(length) + 1 :] if length.isdecimal() else rest
    return [session, " ".join(_said(entry.parsed))]


def _said(item: object) -> Iterator[str]:
    if isinstance(item, dict):
        item = [one for name, one in item.items() if name not in _FRAME]
    if isinstance(item, list):
        for one in item:
            yield from _said(one)
    else:
        yield from json_values.strings(item)


def _call(entry: EntryRecord) -> tuple[str, str] | None:
    item = entry.parsed if entry.collection.startswith(_SESSION) else None
    is_call = isinstance(item, dict) and item.get("call_id")
    return (entry.collection, str(item["call_id"])) if item and is_call else None
