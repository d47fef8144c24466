"""Sentences in the manner of a chat, made by filling frames. WordNet has none of these."""

import random
from collections.abc import Sequence
from pathlib import Path

from meaning_table.wordnet import Sense

_FRAMES_A_WORD = 2
_FRAMES_A_TERM = 20
_LONGER = 12_000


def terms() -> list[list[str]]:
    return [line.split(", ") for line in _lines("terms.txt")]


def texts(words: Sequence[str], senses: Sequence[Sense]) -> list[str]:
    """Each word alone and in frames, so that every row of the table is seen in use."""
    chance, frames = random.Random(0), _lines("frames.txt")
    examples = [example for sense in senses for example in sense.examples]
    # Words come as often as the examples use them, so that everyday ones get the most practice.
    nouns = {word for sense in senses if sense.part == "noun" for word in sense.words}
    everyday = [word for one in examples for word in one.split() if word in nouns and len(word) > 3]
    phrases = [example for example in examples if example.count(" ") < 3]

    def framed(word: str, others: Sequence[str]) -> str:
        frame = chance.choice(frames)
        fillers = [word, *chance.choices(others, k=frame.count("{}") - 1)]
        chance.shuffle(fillers)
        return frame.format(*fillers)

    made = list(words)
    made += [framed(word, everyday) for word in words for _ in range(_FRAMES_A_WORD)]
    made += [framed(phrase, everyday) for phrase in phrases]
    for related in terms():
        made += [framed(term, related) for term in related for _ in range(_FRAMES_A_TERM)]
    # A message of several sentences shows which words carry it.
    for _ in range(_LONGER):
        related = chance.choice(terms()) if chance.random() < 0.3 else everyday
        made.append(" ".join(framed(chance.choice(related), related) for _ in range(2)))
    return made


def _lines(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]
