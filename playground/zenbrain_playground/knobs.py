"""The switches and parameters that "What if" offers, and the config that each stands for."""

from dataclasses import dataclass, replace
from typing import Any

from zenbrain_core import Config, ZenBrainError

SWITCHES = {
    "fsrs": "Facts fade like episodes",
    "replay": "Sleep replays nothing",
    "emotional": "Emotion counts for nothing",
    "reinforcement": "Being recalled strengthens nothing",
    "ebbinghaus": "Episodes fade like facts",
    "dormancy": "Nothing goes dormant",
    "supersession": "New facts never replace old ones",
}


@dataclass(frozen=True)
class Parameter:
    title: str
    group: str
    low: float
    high: float
    step: float
    suggested: float


PARAMETERS = {
    "half_life": Parameter("An episode’s half-life, in days", "ebbinghaus", 1, 30, 1, 14),
    "recall_gain": Parameter("Days of half-life that a recall adds", "ebbinghaus", 0, 14, 1, 7),
    "desired_retention": Parameter("Retention at a fact’s review", "fsrs", 0.7, 0.97, 0.01, 0.8),
    "stability_gain": Parameter("What a replay multiplies stability by", "replay", 1, 4, 0.1, 3),
    "max_multiplier": Parameter("The most that emotion slows fading", "emotion", 1, 8, 0.5, 6),
}


def check(name: object, value: object) -> None:
    if not isinstance(name, str) or name not in SWITCHES | PARAMETERS:
        raise ZenBrainError(f"There is no setting {name!r:.40}.")
    low, high = (PARAMETERS[name].low, PARAMETERS[name].high) if name in PARAMETERS else (0, 0)
    if not isinstance(value, int | float) or not low <= value <= high:
        raise ZenBrainError(f"{name} runs from {low} to {high}.")


def default(name: str) -> float:
    return float(getattr(getattr(Config(), f"{PARAMETERS[name].group}_parameters"), name))


def config(name: str, value: float) -> Config:
    """The default config, with one switch off or one parameter moved."""
    changes: dict[str, Any] = {name: False}
    if name in PARAMETERS:
        group = f"{PARAMETERS[name].group}_parameters"
        changes = {group: replace(getattr(Config(), group), **{name: value})}
    return Config(**changes)
