"""How alike two texts are, with no model: by their words, their letters and their negation."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache

from zenbrain_core.errors import InvalidInputError

DIMENSIONS = 384

_WORD = re.compile(r"\w+(?:['’]t\b)?")
# Model-labelled, in English and German.
_NEGATIONS = frozenset(
    """not no never none nobody nothing nowhere neither nor cannot without dont doesnt didnt isnt
    arent wasnt cant wont nicht nie niemals nichts niemand nirgends weder ohne kein keine keinem
    keinen keiner keines""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def jaccard(one: Set[object], other: Set[object]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def cosine(one: Sequence[float], other: Sequence[float]) -> float:
    """0 if either vector is all zeros."""
    if len(one) != len(other):
        raise InvalidInputError(f"the vectors have {len(one)} and {len(other)} dimensions")
    lengths = math.hypot(*one) * math.hypot(*other)
    if not math.isfinite(lengths):
        raise InvalidInputError("a vector must hold finite numbers")
    product = math.fsum(a * b for a, b in zip(one, other, strict=True))
    return max(-1.0, min(1.0, product / lengths)) if lengths else 0.0


def is_negation(word: str) -> bool:
    return word in _NEGATIONS or word.endswith(("n't", "n’t"))


def is_negated(text: str) -> bool:
    return any(map(is_negation, words(text)))


def fnv1a(data: bytes) -> int:
    """The 32-bit Fowler-Noll-Vo hash, which, unlike hash(), is the same in every process."""
    value = 0x811C9DC5
    for byte in data:
        value = ((value ^ byte) * 0x01000193) & 0xFFFFFFFF
    return value


def hashed_vector(text: str) -> list[float]:
    """A unit vector of the text's words and their character 4-grams; zeros if it has no word."""
    sparse = sparse_vector(text)
    return [sparse.get(dimension, 0.0) for dimension in range(DIMENSIONS)]


def sparse_vector(text: str) -> dict[int, float]:
    """`hashed_vector` without its zeros."""
    features = Counter(feature for word in words(text) for feature in _features(word[:64]))
    vector: dict[int, float] = {}
    for feature, count in features.items():
        # A sign from another bit of the hash lets collisions cancel out rather than add up.
        value = (1 + math.log(count)) * (1 if feature >> 31 else -1)
        vector[feature % DIMENSIONS] = vector.get(feature % DIMENSIONS, 0.0) + value
    length = math.hypot(*vector.values())
    return {dimension: value / length for dimension, value in vector.items() if value}


def sparse_cosine(one: Mapping[int, float], other: Mapping[int, float]) -> float:
    """The cosine of two results of `sparse_vector`."""
    return min(1.0, math.fsum(one[shared] * other[shared] for shared in one.keys() & other.keys()))


def edit_distance(one: str, other: str) -> int:
    """The fewest letters to add, drop, change or swap with the next (optimal string alignment)."""
    before: list[int] = []
    row = list(range(len(other) + 1))
    for i, a in enumerate(one, 1):
        earlier, before, row = before, row, [i]
        for j, b in enumerate(other, 1):
            cost = min(before[j] + 1, row[-1] + 1, before[j - 1] + (a != b))
            if i > 1 and j > 1 and a == other[j - 2] and b == one[i - 2]:
                cost = min(cost, earlier[j - 2] + 1)
            row.append(cost)
    return row[-1]


@lru_cache(maxsize=1 << 14)
def _features(word: str) -> tuple[int, ...]:
    padded = f"<{word}>"
    grams = [f"#{padded[at : at + 4]}" for at in range(len(padded) - 3)]
    return tuple(fnv1a(feature.encode()) for feature in (word, *grams))
