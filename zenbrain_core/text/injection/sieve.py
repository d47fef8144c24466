"""Spares a text the patterns whose words it doesn't have."""

from collections.abc import Iterable, Sequence
from functools import cache

_FEW = 80  # words that are quicker to go through again than to put in a set
# Words of the patterns that everyday talk is full of. The list bears on speed alone.
_EVERYDAY = frozenset(
    b"you your youve the this these that it is was and to of for from with me us an in so no not"
    b" dont never all any every what when if time have been has do one out up about now only just"
    b" keep make tell say see find share love game new real nothing everything anything whatever"
    b" memories looking started even though really always before after hey more let look"
    b" remember story read put done forward chat spot safe break without realize visit write end"
    b" training forget paid gone works one words key matter are youre will be got must their off"
    b" note notes show where which should said language".split()
)


class Sieve:
    """Tells which of many patterns could match a text. Each needs a word from each of its sets."""

    def __init__(self, patterns: Iterable[Sequence[frozenset[bytes]]]) -> None:
        self._by_word: dict[bytes, list[tuple[int, list[frozenset[bytes]]]]] = {}
        for rank, needs in enumerate(patterns):
            rarest, *others = sorted(needs, key=_total_frequency)
            for word in rarest:
                self._by_word.setdefault(word, []).append((rank, others))
        self._rare = frozenset(self._by_word)

    def possible(self, words: list[bytes]) -> list[int]:
        """The positions of the patterns that are worth a try, in order."""
        if not (hits := self._rare.intersection(words)):
            return []
        ranks = set()
        present = words if len(words) < _FEW else set(words)
        for word in hits:
            for rank, others in self._by_word[word]:
                for needed in others:
                    if needed.isdisjoint(present):
                        break
                else:
                    ranks.add(rank)
        return sorted(ranks)


def frequency(word: bytes) -> float:
    """A guess: short words are the common ones, apart from "AI" and its German form."""
    return 0 if word in (b"ai", b"ki") else (100 if word in _EVERYDAY else 1) / len(word)


@cache
def _total_frequency(words: frozenset[bytes]) -> float:
    return sum(map(frequency, words))
