"""Chooses the table's rows: the teacher's word pieces, and common words that it would cut up."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

_TIERS = {10: 40, 20: 10, 35: 2, 40: 1}  # SCOWL's sizes, each worth so many uses in the texts
_ENDINGS = ("s", "es", "ed", "d", "ing", "ly")


def choose(
    vocabulary: list[str], texts: Iterable[str], wanted: Iterable[str], scowl: Path, most: int
) -> list[str]:
    pieces = [piece for piece in vocabulary if re.fullmatch(r"(##)?[a-z0-9]+", piece)]
    known = set(pieces)
    uses = Counter(word for text in texts for word in re.findall(r"[a-z]{3,}", text.lower()))
    uses = Counter({word: min(count, 20) for word, count in uses.items()})
    for size, worth in _TIERS.items():
        for variety in ("english", "american"):
            listed = (scowl / f"{variety}-words.{size}").read_text("latin-1").split()
            uses.update({word: worth for word in listed if re.fullmatch(r"[a-z]{3,}", word)})
    uses.update({word: 1000 for term in wanted for word in re.findall(r"[a-z0-9]{2,}", term)})
    ranked = sorted(uses.keys() - known, key=lambda word: (-uses[word], len(word), word))
    for word in ranked:
        # A known word with an ending is read well enough in two pieces.
        stems = (word.removesuffix(ending) for ending in _ENDINGS)
        if len(pieces) < most and not any(len(stem) > 3 and stem in known for stem in stems):
            pieces.append(word)
            known.add(word)
    return pieces
