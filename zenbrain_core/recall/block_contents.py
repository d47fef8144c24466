"""Chooses what a request's block may say, and in what order of priority."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic, semantic
from zenbrain_core.meaning import utterances
from zenbrain_core.model import Framing, Kind
from zenbrain_core.recall import excerpts, profile_ranking, prompt, succession
from zenbrain_core.recall.profile_ranking import RankedFact
from zenbrain_core.recall.prompt import BlockLine
from zenbrain_core.recall.request import Found, Request
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing
from zenbrain_core.text.sentences import split_sentences
from zenbrain_core.truth import beliefs

_SHORT_TURN = 300  # characters; a longer one is cut to its fact
_LONGEST_FILLER = 80  # characters; a longer question has particulars in it
_SURE = 0.6
_NEAREST = 3  # facts, beside the standing ones
_BY_WORDS = 0.15  # of the best score
_OUTDATED = {succession.EARLIER, "outdated"}
_ABOUT_ASKING = r"(?i)\b(?:ask(?:ed)?|questions?|gefragt|fragte|fragen)\b"
_OPENS_A_QUESTION = (
    r"(?i)\W*(?:wh(?:at|ich|ere|en|o|y)|how|is|are|can|could|do|does|did|should|would|any)'?s?\b"
)


class BlockContents:
    """One store's part. `known` are texts that the prompt has already."""

    def __init__(
        self,
        op: Operation,
        request: Request,
        found: Sequence[Found],
        framing: Framing,
        known: Collection[str],
    ) -> None:
        self._op, self._request, self._found = op, request, found
        self._heading = prompt.HEADINGS[framing]
        self._facts = [
            one
            for one in profile_ranking.rank(op, request, [one.record for one in found])
            if not any(one.record.text in text for text in known)
        ]
        self._standing = [one for one in self._facts if one.record.label in semantic.STANDING]
        self._earlier = {one.record.seq for one in found if not _OUTDATED.isdisjoint(one.why)} | {
            seq for one in self._facts if one.is_earlier for seq in (one.record.seq, *one.turns)
        }

    def offer(self, budget: int, profile_share: prompt.Share) -> list[BlockLine]:
        """Core and working memory, as much of the profile as its share holds, and then the hits."""
        lines = prompt.gather(self._op, {}, self._request.scopes)
        if self._facts and profile_ranking.asks_for_all(self._request.query):
            return lines + self._lines([one.record for one in (*self._standing, *self._facts)])
        profile = profile_share.take(self._profile_lines())
        told = [line.text for line in profile]
        return [*lines, *profile, *_without(told, self._hit_lines(told, budget))]

    def _profile_lines(self) -> list[BlockLine]:
        near = [one for one in self._facts if one.is_near and one not in self._standing]
        chosen, hits = [*self._standing, *near[:_NEAREST]], [one.record for one in self._found]
        return [
            line._replace(quoted_turns=tuple(filter(fact.quotes, hits)))
            for fact, line in zip(chosen, self._lines([one.record for one in chosen]), strict=True)
        ]

    def _hit_lines(self, told: Collection[str], budget: int) -> list[BlockLine]:
        """A fact that the share had no room for is a hit too: the turn in which it was said."""
        op, request, found = self._op, self._request, self._found
        left = [one for one in self._facts if one.is_near or one in self._standing]
        further = _turns(op, [one for one in left if one.record.text not in told])
        if not re.search(_ABOUT_ASKING, request.query):
            found = [one for one in found if not _is_filler(one.record.text, one.record)]
        records = _in_turn(found, [turn for turn, _ in further])
        if request.as_of is None and request.until is None:
            records = _with_later_words(op, records)
        cut = excerpts.for_block(op.config, [one.record for one in found], request.query, budget)
        words = {turn.seq: text for turn, text in further} | {one.seq: one.text for one in cut}
        return [
            line._replace(text=words.get(record.seq, record.text))
            for record, line in zip(records, self._lines(records), strict=True)
        ]

    def _lines(self, records: Sequence[Record]) -> list[BlockLine]:
        return prompt.lines_of(
            self._op, self._heading, records, earlier=self._earlier, by_user_apart=True
        )


def _in_turn(found: Sequence[Found], further: Sequence[Record]) -> list[Record]:
    """As many hits as match the query's words well, and then a hit and a further turn by turns."""
    lead = sum(one.why.get("words", 0) >= _BY_WORDS * found[0].score for one in found)
    hits = [one.record for one in found]
    mixed = chain(hits[:lead], *zip_longest(hits[lead:], further))
    return [one for one in mixed if one and one.kind != Kind.CORE]


def _turns(op: Operation, facts: Sequence[RankedFact]) -> list[tuple[Record, str]]:
    """The latest turn of each fact with the words to quote, or the fact if its turns are gone."""
    turns = op.memories.by_seq(max(one.turns) for one in facts if one.turns)
    found = []
    for fact, cited, *_ in facts:
        turn = turns.get(max(cited, default=-1))
        if turn is None or not ageing.is_current(turn) or fact.text not in turn.text:
            found.append((fact, fact.text))
        else:
            found.append((turn, fact.text if len(turn.text) > _SHORT_TURN else turn.text))
    return found


def _with_later_words(op: Operation, records: Sequence[Record]) -> list[Record]:
    """Each memory once. A turn follows its correction, and what has replaced its fact."""
    later: dict[int, list[Record]] = {}
    relations = op.relations.into([one.seq for one in records if one.session is not None])
    sources = op.memories.by_seq(one.source for one in relations)
    for relation in relations:
        word = source = sources[relation.source]
        while relation.kind == beliefs.CITES and word.superseded_by is not None:
            word = op.memories.one(word.superseded_by)
        if (relation.kind == beliefs.CORRECTS or word is not source) and ageing.is_current(word):
            later.setdefault(relation.target, []).append(word)
    ordered: dict[int, Record] = {}
    for record in records:
        for one in (*later.get(record.seq, ()), record):
            ordered.setdefault(one.seq, one)
    return list(ordered.values())


def _without(told: Collection[str], lines: Iterable[BlockLine]) -> Iterator[BlockLine]:
    """A turn keeps what the profile doesn't already quote from it, if that says anything."""
    for line in lines:
        rest = line.text
        if line.record and episodic.is_users_turn(line.record):
            for fact in told:
                rest = rest.replace(fact, "…")
        if rest == line.text or not _is_filler(rest.replace("…", "").strip(" ,.-"), line.record):
            yield line._replace(text=rest)


def _is_filler(text: str, record: Record | None) -> bool:
    """Whether a turn has only questions and chatter, such as "Got it." or "I don't know"."""
    if record is None or record.session is None or len(text) > _LONGEST_FILLER:
        return False
    # Between people, a bare "yes" or "the blue one" answers the turn before.
    is_chat = episodic.is_user(record.speaker) or episodic.is_assistant(record.speaker)
    return all(
        _is_question(one)
        or (is_chat and utterances.judge(one).chance_of(utterances.CHATTER) > _SURE)
        for one in split_sentences(text)
    )


def _is_question(sentence: str) -> bool:
    if not sentence.endswith("?") and not re.match(_OPENS_A_QUESTION, sentence):
        return False
    asking = utterances.REQUEST, utterances.OVERVIEW, utterances.CHATTER
    return utterances.judge(sentence).chance_of(*asking) > _SURE
