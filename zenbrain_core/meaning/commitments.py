"""Whether what is said in a meeting outlasts it, as a trained classifier judges it.

Its model-labelled examples are in `build/classifiers/commitments.tsv`. There a `task` or something
`passing` is what follows "I'll" or "can you", or a whole German clause. A `decision` or mere `talk`
is a whole sentence.
"""

from functools import cache

from zenbrain_core.meaning.classifier import Classifier


def chance_of_task(doing: str) -> float:
    """High for "send the contract", and low for "share my screen"."""
    return _chance(doing, "task", "passing")


def chance_of_decision(sentence: str) -> float:
    """High for "Let's drop the beta", and low for "Let's take a break"."""
    return _chance(sentence, "decision", "talk")


def _chance(text: str, label: str, other: str) -> float:
    [chances] = _classifier().chances(text)
    return chances[label] / (chances[label] + chances[other])


@cache
def _classifier() -> Classifier:
    return Classifier("commitments")
