"""Whether a sentence from a working conversation is worth keeping, as a trained classifier judges.

Its model-labelled examples are in `build/classifiers/lessons.tsv`.
"""

from functools import cache, lru_cache

from zenbrain_core.meaning.classifier import Classifier

DECISION, RULE, PREFERENCE, ERROR = "decision", "rule", "preference", "error"
FACT = "fact"  # how the project is, which its code doesn't show
FIX = "fix"  # how an error was mended
TODO = "todo"  # work that is left for later
NOTHING = "-"
KINDS = (DECISION, RULE, PREFERENCE, FACT, ERROR, FIX, TODO)

_SURE = 0.6  # the chance that it is any lesson, from which it is kept


@lru_cache(maxsize=2048)
def kind_of(sentence: str) -> str | None:
    [chances] = _classifier().chances(sentence)
    return max(KINDS, key=chances.__getitem__) if 1 - chances[NOTHING] >= _SURE else None


@cache
def _classifier() -> Classifier:
    return Classifier("lessons")
