"""Cuts long hits down to the sentences that answer a query, so that a block holds more hits."""

from collections import Counter
from collections.abc import Sequence

from zenbrain_core.config import Config
from zenbrain_core.meaning import builtin, passages
from zenbrain_core.meaning.passages import Span
from zenbrain_core.model import Kind
from zenbrain_core.recall.clues import rarity
from zenbrain_core.recall.question import LONGEST
from zenbrain_core.storage.records import Record
from zenbrain_core.text import analyser

_CHARACTERS_A_TOKEN = 3  # on the low side
_BLOCK_FRAME, _LINE_FRAME = 120, 60  # the characters around a block's lines, and around each text
_EXCERPT = 280
_FIRST_SHARE = 0.2  # of the block, for the best hit


def for_block(config: Config, hits: Sequence[Record], query: str, budget: int) -> list[Record]:
    """The hits, with excerpts for texts if they don't all fit. A procedure keeps every step."""
    room = _CHARACTERS_A_TOKEN * budget - _BLOCK_FRAME
    if sum(len(hit.text) + _LINE_FRAME for hit in hits) <= room:
        return list(hits)
    picker = _SentencePicker(query[:LONGEST], by_meaning=config.builtin_meaning)
    length = min(max(_EXCERPT, int(_FIRST_SHARE * room)), max(0, room - _LINE_FRAME))
    quoted, left = [], 2 * room  # the caller's count of tokens may be lower
    for hit in hits:
        is_long = len(hit.text) > max(length, min(passages.SHORT, room - _LINE_FRAME))
        if is_long and left > 0 and (hit.kind != Kind.PROCEDURE or len(hit.text) > room):
            hit = hit._replace(text=picker.excerpt(hit.text, length))
        quoted.append(hit)
        length, left = min(length, _EXCERPT), left - min(len(hit.text), room) - _LINE_FRAME
    return quoted


class _SentencePicker:
    def __init__(self, query: str, *, by_meaning: bool) -> None:
        self._terms = analyser.query_terms(query)
        self._vector = builtin.vector(query) if by_meaning else None

    def excerpt(self, text: str, length: int) -> str:
        """The best sentence of the best passage, with those around it that fit `length`."""
        cut = passages.spans(text)
        start, end = cut[self._best(text, cut)]
        # A passage may start inside a long sentence, which then has to be among these.
        earliest = max(0, start - length - passages.LONGEST_SENTENCE)
        sentences = passages.sentences(text, earliest, end + length)
        inside = [at for at, span in enumerate(sentences) if span[0] < end and span[1] > start]
        first = last = inside[self._best(text, [sentences[at] for at in inside])]
        while True:
            wider = [(first, last + 1), (first - 1, last)]
            fitting = [
                (one, other)
                for one, other in (wider if last < inside[-1] else wider[::-1])
                if one >= 0 and other < len(sentences)
                if sentences[other][1] - sentences[one][0] <= length
            ]
            if not fitting:
                break
            first, last = fitting[0]
        start, end = sentences[first][0], sentences[last][1]
        return f"{'… ' * (start > 0)}{text[start:end].strip()}{' …' * (end < len(text))}"

    def _best(self, text: str, spans: Sequence[Span]) -> int:
        """The place of the span with the most of the query's rarer words and of its meaning."""
        parts = [text[start:end] for start, end in spans]
        held = [self._terms_in(part) for part in parts]
        counts = Counter(term for terms in held for term in terms)
        weights = [rarity(max(1, counts[at]), len(parts)) for at in range(len(self._terms))]
        scores = [sum(weights[at] for at in terms) / (sum(weights) or 1) for terms in held]
        if self._vector is not None:
            for at, part in enumerate(parts):
                if (vector := builtin.vector(part)) is not None:
                    scores[at] += builtin.cosine(self._vector, vector)
        return scores.index(max(scores))

    def _terms_in(self, text: str) -> list[int]:
        has = set(analyser.analyse(text).terms).issuperset
        return [at for at, term in enumerate(self._terms) if any(map(has, term.forms))]
