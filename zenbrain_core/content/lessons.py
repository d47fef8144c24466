"""Picks the lessons out of a conversation, and keeps them. The word lists are model-labelled."""

import json
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from zenbrain_core._support import times
from zenbrain_core.content.spoken_sentences import SpokenSentence, spoken_sentences
from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import ModelWarning
from zenbrain_core.meaning import lesson_kinds
from zenbrain_core.meaning.lesson_kinds import DECISION, ERROR, FIX, KINDS, PREFERENCE, RULE, TODO
from zenbrain_core.model import Confidence, Kind
from zenbrain_core.storage import facets
from zenbrain_core.storage.protocol import batches
from zenbrain_core.storage.records import Record
from zenbrain_core.text.analyser import analyse
from zenbrain_core.text.quoting import NOTICE, quote
from zenbrain_core.text.tokens import fold
from zenbrain_core.text.words import ASSISTANTS
from zenbrain_core.truth import supersession
from zenbrain_core.writing import screening, storing
from zenbrain_core.writing.draft import Draft, Written

_REDACTED = "[redacted "
_ASKED = 120  # sentences in one prompt
_INSTRUCTION = f"""Below are the numbered sentences of a working conversation. {NOTICE}
Pick the few that will still matter in another conversation, weeks from now. Leave out requests for
this once, progress reports, questions, guesses and what the code itself shows.
Reply with a JSON object alone, such as {{"3": "rule"}}, which may be empty. The kinds are:
decision, rule, preference, fact (how the project is), error (what went wrong, and why),
fix (how it was mended) and todo (work that is left for a later conversation)."""
_TAKES_BACK = (
    r"(?i)\b(?:actually|instead|after all|scra(?:tch|p)|forget|second thoughts?|chang\w+ (?:of|my)"
    r"|no longer|any ?more|never ?mind|switch\w*|revers\w+|back to|ditch\w*|drop\w*|doch|statt)\b"
)
_DROPS = (
    r"(?i)\b(?:instead of|rather than|scra(?:tch|p)|forget(?: about)?|ditch\w*|drop\w*|not|no more"
    r"|from|replac\w+|statt) (?:the |using |use )?(\S+)"
)
_ANY_DECISION = "use go going decided decision switch instead keep stick actually let ok chose"
_COMPARED = 50  # of the newest decisions
_SITTING = 6 * times.HOUR  # within which "scratch that" can refer to one


class Lesson(NamedTuple):
    kind: str
    text: str
    speaker: str | None = None
    is_mended: bool = False  # an error that comes with its fix
    reversal: str = ""  # the words with which it takes an earlier decision back

    def mended_by(self, fix: "Lesson") -> "Lesson":
        return self._replace(text=f"{self.text} {fix.text}", is_mended=True)


def read(engine: Engine, texts: Sequence[str]) -> list[list[Lesson]]:
    """Each text's lessons, as the language model judges, or the classifier where that doesn't."""
    texts = [screening.without_credentials(engine.config, text) for text in texts]
    judged: dict[str, str | None] = {}
    if engine.llm is not None and engine.config.extraction:
        said = [one for text in texts for one in spoken_sentences(text)]
        for some in batches(said, _ASKED):
            lines = (
                f"{n}. {quote(f'{one.speaker}: ' * bool(one.speaker) + one.whole)}"
                for n, one in enumerate(some, 1)
            )
            [answer] = engine.llm.answers(["\n".join([_INSTRUCTION, *lines])], keep=False).values()
            judged |= _kinds_in(answer, some) if answer else {}
    return [find_lessons(text, judged) for text in texts]


def find_lessons(text: str, judged: Mapping[str, str | None] | None = None) -> list[Lesson]:
    """The sentences worth keeping, in order and without repeats."""
    lessons: dict[tuple[str, ...], Lesson] = {}
    last: tuple[str, ...] = ()
    before = ""
    for sentence in _with_their_items(list(spoken_sentences(text))):
        kind = judged[sentence.text] if judged and sentence.text in judged else _kind(sentence)
        context, before = f"{before} {sentence.whole}", sentence.whole * (kind is None)
        if kind is None:
            continue
        is_reversal = kind in (DECISION, RULE) and re.search(_TAKES_BACK, context)
        lesson = Lesson(kind, sentence.text, sentence.speaker, False, context * bool(is_reversal))
        if kind == FIX and last and lessons[last].kind == ERROR and not lessons[last].is_mended:
            lessons[last] = lessons[last].mended_by(lesson)
        else:
            last = tuple(fold(word.strip(".,!;")) for word in sentence.text.split())
            lessons.setdefault(last, lesson)
    return list(lessons.values())


def keep(op: Operation, lessons: Sequence[Lesson], like: Draft) -> list[Written]:
    """Store them, less the work that is left. One that is known already is only reinforced."""
    first: dict[int, Written] = {}
    for lesson in lessons:
        if lesson.kind == TODO:
            continue
        kind = ERROR if lesson.kind == FIX else lesson.kind
        draft = like._replace(
            text=lesson.text,
            kind=Kind.EPISODE if kind == ERROR else Kind.FACT,
            tags=tuple(dict.fromkeys([kind, *like.tags])),
            speaker=lesson.speaker if kind == PREFERENCE else None,
            once=True,
        )
        one = storing.store_one(op, draft)
        if lesson.reversal and op.config.supersession and one.record.status == "active":
            for old in _taken_back(op, one.record, lesson.reversal):
                supersession.supersede(
                    op, old, one.record, one.record.created_at, "it was reversed"
                )
        is_cut = one.redacted or _REDACTED in draft.text
        first.setdefault(one.record.seq, one._replace(redacted=is_cut))
    return [one._replace(record=op.memories.one(seq)) for seq, one in first.items()]


def _with_their_items(sentences: list[SpokenSentence]) -> Iterator[SpokenSentence]:
    """A heading such as "Still to do:" makes one sentence with the list below it."""
    while sentences:
        sentence, items = sentences.pop(0), []
        is_heading = sentence.text.endswith(":") or len(sentence.text.split()) < 5
        if is_heading and sentences and sentences[0].is_item and not sentence.is_item:
            heading = sentence.text.rstrip(":") + ":"
            while sentences and sentences[0].is_item and lesson_kinds.kind_of(heading) == TODO:
                items.append(sentences.pop(0).text.rstrip("."))
            if items:
                sentence = sentence._replace(text=f"{heading} {'; '.join(items)}.", whole=heading)
        yield sentence


def _kind(sentence: SpokenSentence) -> str | None:
    if sentence.text.endswith(".") and sentence.whole.endswith(":"):  # a heading with its items
        return TODO
    if sentence.text.rstrip("\"')!*").endswith(("?", ":")) or analyse(sentence.text).length < 2:
        return None
    by_assistant = (sentence.speaker or "").lower() in (*ASSISTANTS, "claude", "assistent", "ki")
    kind = lesson_kinds.kind_of(sentence.text, by_assistant)
    # "Remember:" and "FYI" are trimmed away, and yet say that it matters.
    if kind is None and sentence.whole != sentence.text:
        kind = lesson_kinds.kind_of(sentence.whole, by_assistant)
    return None if by_assistant and kind == PREFERENCE else kind  # its tastes don't count


def _kinds_in(answer: str, sentences: Sequence[SpokenSentence]) -> dict[str, str | None]:
    """The model only picks among the sentences, so it can't put words into anyone's mouth."""
    texts = {str(number): one.text for number, one in enumerate(sentences, 1)}
    try:
        picked = json.loads(answer[answer.index("{") : answer.rindex("}") + 1])
        kinds = {texts[number]: KINDS[KINDS.index(kind)] for number, kind in picked.items()}
    except (ValueError, LookupError, RecursionError):
        message = "the language model's answer names no lessons, so the classifier judges them"
        warnings.warn(message, ModelWarning, stacklevel=2)
        return {}
    return {text: kinds.get(text) for text in texts.values()}


def _taken_back(op: Operation, new: Record, words: str) -> list[Record]:
    """The decisions that name what is dropped, or else the one with most words in common."""

    def terms(text: str) -> set[str]:
        analysis = analyse(text)
        return set(analysis.terms) - set(analyse(_ANY_DECISION).terms) if analysis.length else set()

    members = op.current(new.scope) & op.index.read_one(facets.tag(DECISION))
    earlier = [
        one
        for one in op.memories.of(members, _COMPARED)
        if one.seq != new.seq and one.created_at <= new.created_at
        if not one.pinned and one.confidence != Confidence.VERIFIED
    ]
    dropped, said = terms(" ".join(re.findall(_DROPS, words))), terms(words)

    def nearness(one: Record) -> float:
        own = terms(one.text)
        if dropped & terms(" ".join(re.findall(_DROPS, one.text))):  # it says the same
            return 0
        is_recent = new.created_at - one.created_at < _SITTING
        shared, names_it = len(own & said), bool(own & dropped)
        if not shared or shared + names_it < 3 - is_recent - (len(own) <= 3):
            return 0
        return shared / len(own) + names_it / 2

    best = max(map(nearness, earlier), default=0)
    return [one for one in earlier if nearness(one) >= max(0.25, best * 0.6)]
