"""A language model reads the user's new turns in batches, and adds or supersedes facts.

It never deletes. What it supersedes stays in history, and what it can't put in the agreed form is
not stored.
"""

import json
import warnings
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from zenbrain_core._support import inputs
from zenbrain_core.engine import Engine
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import ModelWarning
from zenbrain_core.layers import episodic, semantic
from zenbrain_core.meaning import builtin, utterances
from zenbrain_core.model import Action, Change, Confidence, Kind
from zenbrain_core.model.document import is_chunk
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.protocol import Mode, batches
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing
from zenbrain_core.text.quoting import NOTICE, quote
from zenbrain_core.truth import profile, supersession
from zenbrain_core.writing import authoring

BATCH = 10  # turns
_MOST_TURNS = 10 * BATCH  # in one call; the rest wait for the next
_TRIES = 3  # of a model that gives no answer, before its turns are passed over
_NEIGHBOURS, _COMPARED = 3, 1_000  # of each turn, among so many of the newest facts
_LONGEST_TURN, _LONGEST_FACT = 2_000, 500  # characters
_PROGRESS = "extracted"  # the first memory that the model hasn't read, and its failures on that
_INSTRUCTION = f"""Below are a user's new messages to an assistant, and known facts near them.
{NOTICE}
Find what is worth remembering for months: facts about the user, their standing instructions, and
other lasting facts. Leave out questions, jokes, what-ifs, pasted text and what holds only today.
Reply with a JSON list alone, which may be empty. Each item is an object with:
"action": "add"; "supersede" if it makes known facts untrue; or "skip" if it is known already
"text": the fact as one sentence that stands alone, in the first person and the user's language
"kind": "health" (also diet), "instruction", "user" or "other"
"messages": the numbers of the messages that say it
"replaces": for "supersede", the numbers of the known facts"""


class _Batch(NamedTuple):
    turns: Sequence[Record]
    neighbours: Sequence[Record]


class _Finding(NamedTuple):
    text: str
    label: str | None
    turns: list[Record]
    replaced: list[Record]


def catch_up_if_due(engine: Engine, speaker: str | None) -> None:
    """After a turn: each time that a whole batch is waiting, so that it needs no sleep."""
    if engine.llm is not None and episodic.is_user(speaker):
        with engine.reading() as op:
            waiting = _waiting(op).bit_count()
        if waiting and not waiting % BATCH:
            with engine.embedding_after(Mode.WRITE):
                engine.consulting(extract, Mode.WRITE)


def extract(op: Operation, ask: Ask) -> list[Change]:
    seqs = bitmaps.members(_waiting(op))[::-1][:_MOST_TURNS]
    if not seqs:
        return []
    turns = sorted(op.memories.each(seqs), key=lambda one: one.scope)
    # All is asked before anything is written, as a rehearsal must come to the same prompts.
    asked = [
        (batch := _Batch(some, _neighbours(op, some)), ask(_prompt(batch)))
        for _, of_scope in groupby(turns, key=lambda one: one.scope)
        for some in batches(list(of_scope), BATCH)
    ]
    if asked and all(answer is None for _, answer in asked):
        failures = op.state.get(_PROGRESS, [0, 0])[1] + 1
        op.state.set(_PROGRESS, [seqs[0], failures] if failures < _TRIES else [seqs[-1] + 1, 0])
        return []
    op.state.set(_PROGRESS, [seqs[-1] + 1, 0])
    return [_keep(op, one) for batch, answer in asked if answer for one in _findings(answer, batch)]


def _waiting(op: Operation) -> int:
    if not (op.has_language_model and op.config.extraction):
        return 0
    first = op.state.get(_PROGRESS, [0, 0])[0]
    return profile.users_turns(op) >> first << first


def _neighbours(op: Operation, turns: Sequence[Record]) -> list[Record]:
    """The facts nearest each turn: in meaning, or for other languages in words."""
    members = op.current(turns[0].scope) & op.index.read_one(facets.kind(Kind.FACT))
    facts = [one for one in op.memories.of(members, _COMPARED) if not is_chunk(one.kind, one.label)]
    vectors, found = {one.seq: builtin.vector(one.text) for one in facts}, set()
    for turn in turns:
        vector, terms = builtin.vector(turn.text), set(turn.terms.split())
        nearness = {
            fact: builtin.cosine(vector, other)
            if vector and (other := vectors[fact.seq])
            else len(terms.intersection(fact.terms.split())) / (len(terms) + 1)
            for fact in facts
        }
        found.update(sorted(facts, key=nearness.__getitem__)[-_NEIGHBOURS - 1 :])  # one is its own
    return sorted(found)


def _prompt(batch: _Batch) -> str:
    def numbered(records: Sequence[Record]) -> Iterator[str]:
        return (f"{n}. {quote(one.text[:_LONGEST_TURN])}" for n, one in enumerate(records, 1))

    known, said = numbered(batch.neighbours), numbered(batch.turns)
    return "\n".join([_INSTRUCTION, "", "Known facts:", *known, "", "Messages:", *said])


def _findings(answer: str, batch: _Batch) -> list[_Finding]:
    try:
        items = json.loads(answer[answer.index("[") : answer.rindex("]") + 1])
        return [_finding(item, batch) for item in items if item["action"] != "skip"]
    except (ValueError, LookupError, TypeError, RecursionError):
        message = (
            "the language model's answer is no list of facts in the agreed form, so none is kept"
        )
        warnings.warn(message, ModelWarning, stacklevel=2)
        return []


def _finding(item: dict[str, object], batch: _Batch) -> _Finding:
    def named(numbers: object, records: Sequence[Record]) -> list[Record]:
        if not isinstance(numbers, list) or not numbers:
            raise ValueError("it names nothing")
        return list(map(dict(enumerate(records, 1)).__getitem__, sorted(set(numbers))))

    text = inputs.text(item["text"], "a fact", _LONGEST_FACT).strip()
    labels = {kind: semantic.PROFILE + kind for kind in (utterances.HEALTH, utterances.INSTRUCTION)}
    label = (labels | {"user": semantic.PROFILE + utterances.judge(text).topic, "other": None})[
        str(item["kind"])
    ]
    replaces = {"add": False, "supersede": True}[str(item["action"])]
    replaced = named(item["replaces"], batch.neighbours) if replaces else []
    return _Finding(text, label, named(item["messages"], batch.turns), replaced)


def _keep(op: Operation, finding: _Finding) -> Change:
    last = finding.turns[-1]
    draft = authoring.draft(finding.text, Kind.FACT, last, "language model")
    fact = profile.keep(
        op, draft._replace(speaker=last.speaker, label=finding.label), finding.turns
    )
    for old in op.memories.each([one.seq for one in finding.replaced]):
        is_protected = old.pinned or old.confidence == Confidence.VERIFIED
        is_older = old.seq != fact.seq and old.statement.stated_at <= last.created_at
        if ageing.is_current(old) and ageing.is_current(fact) and is_older and not is_protected:
            supersession.supersede(op, old, fact, last.created_at, "the language model replaced it")
    ids = fact.id, *(turn.id for turn in finding.turns)
    reason = "the language model found it"
    return Change(Action.CONSOLIDATED, ids, "sources", 0, len(finding.turns), reason)
