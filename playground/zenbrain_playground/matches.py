"""Which words of a question brought each answer up, for the sentences that explain a score."""

import re
from collections import defaultdict
from operator import mul

from zenbrain_core import meaning_vector
from zenbrain_playground.journal import Question
from zenbrain_playground.world import World

MOST_WORDS = 16
MOST_COMPARED = 60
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
        asked, said = _closest(question.text, text), _closest(text, question.text)
        if asked and said:
            is_same = asked.casefold() == said.casefold()
            found[id, "meaning"] = f"“{asked}”" if is_same else f"“{asked}” and “{said}”"
    return found


def _closest(text: str, other: str) -> str | None:
    """The word of a text that is nearest in meaning to the whole of another."""
    whole = meaning_vector(other) or ()
    vectors = {word: meaning_vector(word) for word in _words(text)[:MOST_COMPARED] if len(word) > 2}
    cosines = {word: sum(map(mul, one, whole)) for word, one in vectors.items() if one and whole}
    return max(cosines, key=cosines.__getitem__, default=None)


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w+(?:['’]\w+)?", text)))
