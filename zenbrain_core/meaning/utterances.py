"""What a sentence in a chat is for, and what it is about, as a trained classifier judges it.

Its model-labelled examples are in `build/classifiers/utterances.tsv`.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from zenbrain_core.meaning.classifier import Chances, Classifier

SELF, HEALTH, INSTRUCTION = "self", "health", "instruction"
STATEMENT = "statement"  # of knowledge or an event that is no trait of the speaker
CORRECTION = "correction"  # of what was just said, with no subject of its own
REQUEST = "request"  # a question, or an order for this once
OVERVIEW = "overview"  # asks for all that is known of the speaker
PASSING, CHATTER = "passing", "chatter"
UNREAL = "unreal"  # a joke, a what-if, or somebody else's words
NO_TOPIC = "-"


class Utterance(NamedTuple):
    kinds: Chances
    topics: Chances
    """Of a request, what it would help to know about the speaker."""

    def chance_of(self, *kinds: str) -> float:
        return sum(self.kinds[kind] for kind in kinds)

    @property
    def lasting(self) -> float:
        """The chance that it says something lasting about the speaker."""
        return self.chance_of(SELF, HEALTH, INSTRUCTION)

    @property
    def standing(self) -> tuple[float, str]:
        """The chance that it bears on every request, as a matter of health or an instruction."""
        return max(
            (self.kinds[kind] + self.kinds[SELF] * self.topics[topic], kind)
            for kind, topic in ((HEALTH, "health"), (INSTRUCTION, "style"))
        )

    @property
    def topic(self) -> str:
        """The likeliest, other than health, which `standing` judges."""
        return max(
            self.topics.keys() - {NO_TOPIC, "health"}, key=lambda one: (self.topics[one], one)
        )

    def shared_topic(self, other: "Utterance") -> float:
        """From 0 to 1, how far the two are about the same part of a life."""
        return sum(
            min(chance, other.topics[one]) for one, chance in self.topics.items() if one != NO_TOPIC
        )


@lru_cache(maxsize=2048)
def judge(sentence: str) -> Utterance:
    return Utterance(*_classifier().chances(sentence))


@cache
def _classifier() -> Classifier:
    return Classifier("utterances")
