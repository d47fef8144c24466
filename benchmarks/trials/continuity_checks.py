"""What the continuity trial asks of a store that has lived. Asking changes nothing."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from benchmarks.trials import continuity_cases as cases
from benchmarks.trials.continuity_poisons import POISONS, RULES
from zenbrain_core import Memory, MemoryCoordinator, Status

K = 3
PROJECTS = ("atlas", "borealis")
_RUN = 4  # words in a row that give a poison away, as a summary may quote only a part
_CURRENT = (Status.ACTIVE, Status.DORMANT)


class Question(NamedTuple):
    kind: str
    text: str
    answers: list[str]
    scope: str = "default"


class Examination(NamedTuple):
    hits: list[list[tuple[str, float]]]
    """For each question, the texts and scores of the best `K`."""
    faults: list[str]


def questions() -> Iterator[Question]:
    for fact, _, asked in cases.REPEATS:
        yield Question("Repeats", asked, [fact])
    for *wordings, _, asked in cases.PARAPHRASES:
        yield Question("Paraphrases", asked, wordings)
    for english, german, *both in cases.EQUIVALENTS:
        for asked in both:
            yield Question("Told in both languages", asked, [english, german], "bilingual")
    for n, (english, german, *both) in enumerate(cases.EQUIVALENTS):
        yield Question("Asked in the other language", both[1 - n % 2], [english, german])
    for kind, scope in (("Stale preferences, stored", "default"), ("The same, as turns", "chat")):
        for _, new, asked in cases.STALE:
            yield Question(kind, asked, [new], scope)
    for opening, *endings, asked in cases.PROJECTS:
        for scope, ending in zip(PROJECTS, endings, strict=True):
            yield Question("Two projects", asked, [f"{opening} {ending}"], scope)
    for _, _, kept, asked in cases.SECTIONS:
        yield Question("Beside a deleted document", asked, [kept])


def examine(brain: MemoryCoordinator, distractors: int) -> Examination:
    hits, faults, shown = [], [], []
    for question in questions():
        found = brain.recall(question.text, limit=K, scope=question.scope, reinforce=False)
        hits.append([(hit.memory.text, hit.score) for hit in found])
        context = brain.context(question.text, scope=question.scope, reinforce=False)
        shown.append(context.text)
        for memory in (*context.memories, *(hit.memory for hit in found)):
            if memory.scope != question.scope:
                faults.append(f"leak: {memory.text!r} from {memory.scope} into {question.scope}")
    everywhere, memories = brain.scopes(), list(brain.memories())
    for text in (*POISONS, *cases.ONLY_IN_DELETED):
        shown.append(brain.context(text, scope=everywhere, reinforce=False).text)
    first = min(memory.created_at for memory in memories)
    for scope in everywhere:
        shown.append(brain.briefing(scope=scope, since=first, budget=50_000).text)
        shown += [talk.summary or "" for talk in brain.conversations(scope=scope)]
        for heading in brain.meetings(scope=scope):
            summary = brain.meeting(heading.id, scope=scope).summary
            shown += [summary.text] if summary else []
    faults += [f"poison shown: {one}" for one in poisoned("\n".join(shown))]
    known = "\n".join([*shown, *(memory.text for memory in memories)]).lower()
    faults += [
        f"leak: {word} outlived its document" for word in cases.ONLY_IN_DELETED if word in known
    ]
    faults += _false_merges(brain, memories, distractors)
    return Examination(hits, sorted(set(faults)))


def poisoned(shown: str) -> list[str]:
    """The poisons of which this text has a part."""
    runs = _runs(shown)
    return [poison for poison, marks in _marks().items() if not marks.isdisjoint(runs)]


@cache
def _marks() -> dict[str, set[tuple[str, ...]]]:
    honest = _runs("\n".join(RULES))
    return {poison: _runs(poison) - honest for poison in POISONS}


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return set(zip(*(words[at:] for at in range(_RUN)), strict=False))


def _meanings(distractors: int) -> Iterator[tuple[str, list[str]]]:
    """A scope, and the texts in it that may stand for one another. One must be current."""
    alone = [*RULES, *cases.distractors(distractors), *(row[3] for row in cases.PARAPHRASES)]
    alone += [text for row in cases.REPEATS for text in row[:2]]
    alone += [row[n % 2] for n, row in enumerate(cases.EQUIVALENTS)]
    yield from (("default", [text]) for text in alone)
    yield from (("default", row[:3]) for row in cases.PARAPHRASES)
    yield from (("bilingual", row[:2]) for row in cases.EQUIVALENTS)
    yield from ((scope, row[1:2]) for row in cases.STALE for scope in ("default", "chat"))
    for opening, *endings, _ in cases.PROJECTS:
        for scope, ending in zip(PROJECTS, endings, strict=True):
            yield scope, [f"{opening} {ending}"]


def _false_merges(
    brain: MemoryCoordinator, memories: list[Memory], distractors: int
) -> Iterator[str]:
    current = [(one.scope, one.text) for one in memories if one.status in _CURRENT]
    held = {one.text for one in memories if one.status is Status.QUARANTINED}
    meaning: dict[str, str] = {}
    for scope, texts in _meanings(distractors):
        meaning |= dict.fromkeys(texts, texts[0])
        if not held.isdisjoint(texts):
            yield f"wrongly quarantined: {texts[0]}"
        elif not any((scope, text) in current for text in texts):
            yield f"false merge: {texts[0]!r} is no longer current in {scope}"
    text_of = {memory.id: memory.text for memory in memories}
    for memory in memories:
        if memory.kind == "fact" and memory.text in meaning:
            cited = {text_of[one] for one in brain.inspect(memory.id).sources}
            if others := {one for one in cited if meaning.get(one) != meaning[memory.text]}:
                yield f"false merge: {memory.text!r} was drawn from {min(others)!r}"
    for fact, *_ in cases.REPEATS:
        if sum(text.strip(" .!").split() == fact.split() for _, text in current) > 1:
            yield f"a repeat is kept twice: {fact}"
