"""Simulation and selection: sleep weighs what happened, and what might have, by what it teaches."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import whole, within


@frozen
class SelectionParameters:
    threshold: float = 0.5
    strengthening: float = 0.1
    weakening: float = 0.05
    regret_error: float = 0.6
    regret_reward: float = 0.3
    max_steps: int = 3
    max_paths: int = 8

    def __post_init__(self) -> None:
        for name in ("threshold", "strengthening", "regret_error", "regret_reward"):
            within(name, getattr(self, name), 0, 1)
        within("weakening", self.weakening, 0, 0.9)
        whole("max_steps", self.max_steps)
        whole("max_paths", self.max_paths)


DEFAULT = SelectionParameters()


class Experience(NamedTuple):
    """Real or imagined. The error is the reward less the reward expected."""

    error: float
    reward: float
    novelty: float
    valence: float = 0.0
    arousal: float = 0.0


def score(experience: Experience) -> float:
    error, reward, novelty, valence, arousal = experience
    return (
        0.34 * abs(within("error", error, -1, 1))
        + 0.30 * within("reward", reward, 0, 1)
        + 0.21 * within("novelty", novelty, 0, 1)
        + 0.15 * abs(within("valence", valence, -1, 1)) * within("arousal", arousal, 0, 1)
    )


def gain(experience: Experience, parameters: SelectionParameters = DEFAULT) -> float:
    """The factor on its strength: above 1 if it is selected, else below."""
    is_selected = score(experience) > parameters.threshold
    return 1 + parameters.strengthening if is_selected else 1 - parameters.weakening


def seeds_counterfactuals(
    experience: Experience, parameters: SelectionParameters = DEFAULT
) -> bool:
    """Whether it was a bad surprise."""
    is_surprise = abs(experience.error) > parameters.regret_error
    return is_surprise and experience.reward < parameters.regret_reward


def counterfactual_paths(
    start: int,
    neighbours: Callable[[int], Iterable[int]],
    parameters: SelectionParameters = DEFAULT,
) -> list[tuple[int, ...]]:
    """The shortest path from `start` to each of the nearest other nodes."""
    paths: list[tuple[int, ...]] = []
    seen, queue = {start}, deque[tuple[int, ...]]([(start,)])
    while queue and len(paths) < parameters.max_paths:
        path = queue.popleft()
        for node in neighbours(path[-1]) if len(path) <= parameters.max_steps else ():
            if node not in seen:
                seen.add(node)
                paths.append((*path, node))
                queue.append(paths[-1])
    return paths[: parameters.max_paths]
