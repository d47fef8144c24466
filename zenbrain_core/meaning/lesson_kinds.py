"""Whether a sentence from a working conversation is worth keeping, as a trained classifier judges.

Its model-labelled examples are in `build/classifiers/lessons.tsv`, where "assistant: " opens
what an assistant said.
"""

from functools import cache, lru_cache
from itertools import combinations, pairwise

from zenbrain_core.meaning.classifier import Classifier, function_words, words_of

DECISION, RULE, PREFERENCE, ERROR = "decision", "rule", "preference", "error"
FACT = "fact"  # how the project is, which its code doesn't show
FIX = "fix"  # how an error was mended
TODO = "todo"  # work that is left for later
NOTHING = "-"
KINDS = (DECISION, RULE, PREFERENCE, FACT, ERROR, FIX, TODO)

# The chance that it is any lesson, from which it is kept. `classifiers lessons --validate` gives
# the least that will do for one sentence, and a turn has several.
_SURE = 0.72
_SURER = 0.9  # the bug in hand reads much like an error to remember, and a report like a fact


@lru_cache(maxsize=2048)
def kind_of(sentence: str, by_assistant: bool = False) -> str | None:
    [chances] = _classifier().chances(sentence, cues(sentence, by_assistant))
    kind = max(KINDS, key=chances.__getitem__)
    is_doubtful = kind == ERROR or (by_assistant and kind == FACT)
    return kind if 1 - chances[NOTHING] >= (_SURER if is_doubtful else _SURE) else None


def cues(sentence: str, by_assistant: bool) -> list[str]:
    """Its length, its pairs of words, and who says it: an assistant mostly reports its progress."""
    words = words_of(sentence)
    spoken = ["", f"length {len(words).bit_length()}", *words] if by_assistant else []
    return [
        f"commas {min(sentence.count(','), 2)}",
        *(f"over {count}" for count in (3, 5, 7, 9, 11, 13) if len(words) > count),
        *map("+".join, pairwise(words)),
        *map("&".join, combinations(sorted(function_words().intersection(words)), 2)),
        *(f"assistant|{one}" for one in spoken),
    ]


@cache
def _classifier() -> Classifier:
    return Classifier("lessons")
