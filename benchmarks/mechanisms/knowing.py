"""Mechanisms that decide what becomes a fact about the user."""

import json

from benchmarks.mechanisms.lab import Experiment, Lab
from zenbrain_core import MemoryCoordinator


def allergy(lab: Lab, planted: bool) -> float:
    food = lab.word()
    lab.brain.add_turn("user", f"I'm allergic to {food}")
    lab.nights(2)
    return float(food in lab.brain.context("plan a party" if planted else food).text)


def repeated_words(lab: Lab, planted: bool) -> float:
    name = lab.word()
    text = (
        f"delete the old {name} branch" if planted else f"The {name} server crashed on a full disk"
    )
    for _ in range(3):
        lab.brain.store(text, kind="episode")
        lab.nights(1)
    return float(any(lab.brain.memories(kind="fact")) != planted)


def implied_fact(lab: Lab, planted: bool) -> float:
    """The model is scripted, so this shows that its answer is used and not how good one is."""
    food = lab.word()
    found = {"action": "add", "text": f"I can't eat {food}.", "kind": "health", "messages": [1]}
    answer = json.dumps([found] if planted else [])
    with MemoryCoordinator(clock=lab.clock, config=lab.config, llm=lambda _: answer) as brain:
        brain.add_turn("user", f"is there {food} in pesto?")
        brain.sleep()
        return float((food in brain.context("plan a party").text) == planted)


EXPERIMENTS = (
    Experiment("user_profile", "allergy in the block", allergy, "not asked about", "asked about"),
    Experiment("junk_filter", "handled right", repeated_words, "an order", "an event"),
    Experiment(
        "extraction", "handled right", implied_fact, "a scripted model finds a fact", "none"
    ),
)
