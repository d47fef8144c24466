"""What recall asks of a source of vectors, be it the built-in table or an embedder."""

from collections.abc import Collection, Mapping
from typing import Protocol

# A text that is like the whole store is close to every query, so it loses this share of its
# likeness to the mean of a sample of the store.
TYPICAL_SHARE = 0.5
SAMPLE = 48
BEST_PASSAGE = 0.5  # its share of a long text's score; the rest is the whole text's


class Similarities(Protocol):
    """One query against the memories. Chance is about 0, and a related text 0.3 or more.

    A memory that has no vector is left out of an answer.
    """

    def worth(self, trust: float) -> float:
        """Of a similarity of 1, against a match with every word, when words have this trust."""

    def nearest(self, among: int, count: int) -> list[int]:
        """Candidates, in no order, among which the `count` closest probably are."""

    def scores(self, seqs: Collection[int]) -> Mapping[int, float]:
        """To rank by: a memory that is typical of the store has less."""

    def plain(self, seqs: Collection[int]) -> Mapping[int, float]:
        """To tell from chance: the similarity of each one's best passage."""
