"""Which words of a question brought each answer up, for the sentences that explain a score."""

import functools
import re
from collections import defaultdict
from operator import mul

from zenbrain_core import meaning_vector
from zenbrain_playground.journal import Question
from zenbrain_playground.world import World

MOST_WORDS = 16
MOST_COMPARED = 60
RELATED = 0.2  # the cosine below which two words would explain nothing
_BY_WORD = ("words", "related_words", "typos")


def evidence(world: World, question: Question, texts: dict[str, str]) -> dict[tuple[str, str], str]:
    """By a hit's id and a part of its score. `texts` has the hits that still exist."""
    words: dict[tuple[str, str], list[str]] = defaultdict(list)
    scopes = world.scopes()
    # The engine is asked about each word alone, so this follows its own stemming.
    for word in _words(question.text)[:MOST_WORDS] if texts else ():
        for hit in world.brain.recall(word, scope=scopes, limit=MOST_COMPARED, reinforce=False):
            for part in filter(hit.why.get, _BY_WORD):
                words[hit.memory.id, part].append(f"“{word}”")
    found = {key: ", ".join(quoted) for key, quoted in words.items()}
    for id, text in texts.items():
        asked, said = _weightiest(question.text, text), _weightiest(text, question.text)
        if _cosine(asked, said) >= RELATED:
            is_same = asked.casefold() == said.casefold()
            found[id, "meaning"] = f"“{asked}”" if is_same else f"“{asked}” and “{said}”"
    return found


def _weightiest(text: str, other: str) -> str:
    """The word without which a text would be furthest in meaning from another."""
    words = _words(text)[:MOST_COMPARED]
    return min(
        [word for word in words if len(word) > 2],  # "my" and "I" would explain nothing
        key=lambda word: _cosine(" ".join(one for one in words if one != word), other),
        default="",
    )


def _cosine(one: str, other: str) -> float:
    return float(sum(map(mul, _vector(one), _vector(other))))


@functools.lru_cache(maxsize=1024)
def _vector(text: str) -> tuple[float, ...]:
    return (meaning_vector(text) if text.strip() else None) or ()


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w+(?:['’]\w+)?", text)))
