"""Every mechanism's switch and constants, in one frozen value."""

# ruff: noqa: RUF009 (the parameter objects are frozen, so sharing a default is safe)

from dataclasses import dataclass, fields

from zenbrain_core.algorithms.ebbinghaus import EbbinghausParameters
from zenbrain_core.algorithms.emotional import EmotionParameters
from zenbrain_core.algorithms.fsrs import FsrsParameters
from zenbrain_core.algorithms.hebbian import HebbianParameters
from zenbrain_core.algorithms.replay import ReplayParameters
from zenbrain_core.errors import InvalidInputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    emotion: bool = True
    """Emotional memories start more stable and are replayed first."""
    reinforcement: bool = True
    """Recalling or repeating a memory strengthens it."""
    hebbian: bool = True
    """Memories stored or recalled together are linked, and help each other's rank."""
    replay: bool = True
    """Sleep strengthens what was stored or used since the last one."""
    pruning: bool = True
    """Sleep removes weak links."""
    homeostasis: bool = True
    """Sleep limits the total weight of one memory's links."""
    dormancy: bool = True
    """Sleep marks faded memories dormant."""
    personal_profile: bool = True
    """Sleep fits the pace at which new episodes fade to the grades given to earlier ones."""

    fsrs_parameters: FsrsParameters = FsrsParameters()
    ebbinghaus_parameters: EbbinghausParameters = EbbinghausParameters()
    emotion_parameters: EmotionParameters = EmotionParameters()
    hebbian_parameters: HebbianParameters = HebbianParameters()
    replay_parameters: ReplayParameters = ReplayParameters()

    def __post_init__(self) -> None:
        for field in fields(self):
            value, expected = getattr(self, field.name), type(field.default)
            if not isinstance(value, expected):
                raise InvalidInputError(
                    f"Config.{field.name} must be a {expected.__name__}, not {value!r:.60}"
                )
