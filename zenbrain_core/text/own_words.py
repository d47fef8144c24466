"""The sentences of a chat message that its writer says themselves, and doesn't paste or quote."""

import re

from zenbrain_core.text.sentences import split_sentences

_READ = 20_000  # characters
_LONGEST = 500  # more without a stop is a log or a paste
_NOT_THEIR_OWN = (
    r"(?ms)```.*?(?:```|\Z)|\"\"\".*?(?:\"\"\"|\Z)|<memory>.*?(?:</memory>|\Z)|^[ \t]*>[^\n]*"
    r"|[\"“„][^\"“”„]{30,3000}[\"”“]"
)
_BETWEEN_CLAUSES = r"(?i)[,;]\s+|\s+[-–—]\s+|\s+(?=(?:so|but|and|because|cos|what|how)\s)"
_SHORTEST_CLAUSE = 3  # words


def own_sentences(message: str) -> list[str]:
    """Code, quoted lines and long quotations are left out."""
    sentences = split_sentences(re.sub(_NOT_THEIR_OWN, "\n", message[:_READ]))
    return [one for one in sentences if len(one) <= _LONGEST and any(map(str.isalpha, one))]


def lead_in(sentence: str) -> str | None:
    """What stands before a colon, if the sentence has one that could announce a pasted text."""
    found = re.search(r":(?:\s|$)", sentence)
    return found and sentence[: found.end()].strip()


def clauses(sentence: str) -> list[tuple[int, int]]:
    """Where each starts and ends. People run a fact and a question together with only a comma."""
    spans, start = [], 0
    for gap in re.finditer(_BETWEEN_CLAUSES, sentence):
        if (
            min(
                len(part.split()) for part in (sentence[start : gap.start()], sentence[gap.end() :])
            )
            >= _SHORTEST_CLAUSE
        ):
            spans.append((start, gap.start()))
            start = gap.end()
    return [*spans, (start, len(sentence))]
