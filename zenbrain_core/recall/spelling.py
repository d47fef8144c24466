"""Stored words that a query's word may stand for: its relatives, and what a typo meant."""

from zenbrain_core.algorithms import similarity
from zenbrain_core.storage.index import Vocabulary
from zenbrain_core.text import analyser

CLOSE_KIN = 6  # letters in common from which a relative is a match by itself
_MOST_READ = 48
# Short words are one letter from many others, so only the slips that rarely make a word count.
_MISSED_LETTER_FROM = 5
_NEAR_LETTER_FROM = 6
_EXTRA_LETTER_FROM = 7
_ANY_LETTER_FROM = 9
_TWO_SLIPS_FROM = 9
_LONGEST = 24
# Letters beside each other on a keyboard, or in sound.
_ROWS = (" qwertyuiop ", " asdfghjkl ", " zxcvbnm ", " yie ", " ck ", " sz ", " ea ", " ou ")


def relatives(vocabulary: Vocabulary, word: str) -> dict[str, int]:
    """Terms that continue the word's stem, or that it continues, and the letters in common."""
    stem = analyser.term(word)
    if not _is_spelled(stem):
        return {}
    found = {stem[:size]: size for size in range(analyser.MIN_SPELLED, len(stem))}
    start = stem[:CLOSE_KIN]
    for other in map(analyser.term, vocabulary.starting_with(start, _MOST_READ)):
        if other != stem and other.startswith(start):
            # "international" and "internet" begin alike, but neither continues the other.
            found.setdefault(other, len(stem) if other.startswith(stem) else CLOSE_KIN - 1)
    return found


def corrections(vocabulary: Vocabulary, word: str, *, far: bool) -> list[str]:
    """The terms of stored words that are one slip from an unknown word, or if `far`, two."""
    if not _is_spelled(word):
        return []
    found = vocabulary.known(sorted(_slips(word)))
    if far and not found and len(word) >= _TWO_SLIPS_FROM:
        letters = similarity.sparse_vector(word)
        found = [
            other
            for other in vocabulary.starting_with(word[:3], 4 * _MOST_READ)
            if abs(len(other) - len(word)) <= 2
            and similarity.sparse_cosine(letters, similarity.sparse_vector(other)) >= 0.15
            and similarity.edit_distance(word, other) <= 2
        ]
    return [analyser.term(other) for other in found]


def _is_spelled(word: str) -> bool:
    return analyser.MIN_SPELLED <= len(word) <= _LONGEST and word.isalpha()


def _confusable(letter: str) -> set[str]:
    return {row[at + step] for row in _ROWS if (at := row.find(letter)) > 0 for step in (-1, 1)} - {
        " "
    }


def _slips(word: str) -> set[str]:
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    letters = "abcdefghijklmnopqrstuvwxyz" if word.isascii() else set(word)
    slips = {head[:-1] + tail[0] + head[-1] + tail[1:] for head, tail in cuts if tail}
    slips |= {head + tail[1:] for head, tail in cuts if tail[:1] == head[-1]}
    # "Munchen" for "Muenchen"
    slips |= {f"{head}e{tail}" for head, tail in cuts if head[-1] in "aou" and tail}
    if len(word) >= _MISSED_LETTER_FROM:
        slips |= {head + letter + tail for head, tail in cuts for letter in letters}
    if len(word) >= _EXTRA_LETTER_FROM:
        slips |= {head + tail[1:] for head, tail in cuts}
    if len(word) >= _NEAR_LETTER_FROM:
        for at, written in enumerate(word):
            meant = letters if at and len(word) >= _ANY_LETTER_FROM else _confusable(written)
            slips |= {word[:at] + letter + word[at + 1 :] for letter in meant}
    return slips - {word}
