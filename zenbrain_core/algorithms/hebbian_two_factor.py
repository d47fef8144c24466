"""A link has a weight and a variance. Use lowers the variance, and a surer link resists change."""

from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import positive, whole, within


@frozen
class TwoFactorParameters:
    learning_rate: float = 0.1
    maturation: float = 0.15
    min_variance: float = 0.01
    protection: float = 0.1
    stiffness: float = 0.25

    def __post_init__(self) -> None:
        for name in ("learning_rate", "maturation", "protection", "stiffness"):
            within(name, getattr(self, name), 0, 1)
        within("min_variance", positive("min_variance", self.min_variance), 0, 1)


DEFAULT = TwoFactorParameters()


class Synapse(NamedTuple):
    weight: float
    variance: float = 1.0
    activations: int = 0


def activate(
    synapse: Synapse,
    activation: float = 1.0,
    tag: float = 1.0,
    parameters: TwoFactorParameters = DEFAULT,
) -> Synapse:
    count = whole("activations", synapse.activations) + 1
    drive = within("tag", tag, 0, 1) * within("activation", activation, 0, 1)
    weight = within("weight", synapse.weight, 0) + parameters.learning_rate * drive
    variance = positive("variance", synapse.variance)
    variance *= 1 - parameters.maturation / (1 + 0.1 * count)
    return Synapse(weight, max(variance, parameters.min_variance), count)


def importance(variance: float) -> float:
    return 1 / positive("variance", variance)


def decay_rate(rate: float, variance: float, parameters: TwoFactorParameters = DEFAULT) -> float:
    return within("rate", rate, 0, 1) / (1 + parameters.protection * importance(variance))


def penalty(change: float, variance: float, parameters: TwoFactorParameters = DEFAULT) -> float:
    """The cost of changing the link's weight by so much."""
    return parameters.stiffness * importance(variance) * within("change", change) ** 2


def resist(change: float, variance: float, parameters: TwoFactorParameters = DEFAULT) -> float:
    """The change that is made: the d with the least (d - change)^2 + penalty(d)."""
    return within("change", change) / (1 + penalty(1.0, variance, parameters))
