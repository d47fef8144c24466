"""A scenario: where a history starts, and the steps since. Every value here is checked."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple, Self

from zenbrain_core import ZenBrainError
from zenbrain_playground import knobs

DAY = 86_400
DEFAULT_SCOPE = "default"
LONGEST_TEXT = 2_000
# These bound the time that a replay takes, whoever wrote the scenario.
MOST_STEPS = 1_000
MOST_NIGHTS = 2_000
MOST_CHARACTERS = 100_000
MOST_YEARS = 200

# But for `advance` and `say`, each is a method of the coordinator, with the keywords it is given.
VERBS: dict[str, dict[str, type]] = {
    "advance": {"seconds": int, "nightly": bool},
    "store": {"text": str, "kind": str},
    "add_turn": {"speaker": str, "text": str},
    "say": {"text": str},
    "focus": {"text": str},
    "recall": {"query": str},
    "record_review": {"memory_id": str, "grade": str},
    "sleep": {},
    "edit": {"memory_id": str, "text": str},
    "pin": {"memory_id": str, "pinned": bool},
    "share": {"memory_id": str, "to": str},
    "link": {"source_id": str, "target_id": str, "kind": str},
    "resolve": {"conflict_id": str, "keep": str},
    "release": {"memory_id": str},
    "reinstate": {"memory_id": str},
    "forget": {"target": str},
}


class Step(NamedTuple):
    verb: str
    values: tuple[str | int, ...]
    scope: str = DEFAULT_SCOPE
    """Where a new text goes."""
    about: tuple[str, ...] = ()
    """The fingerprints of the memories that it names."""

    @classmethod
    def of(cls, verb: object, *values: str | int, scope: str = DEFAULT_SCOPE) -> Self:
        if not isinstance(verb, str) or verb not in VERBS:
            raise ZenBrainError(f"There is no step {verb!r:.40}.")
        if [type(value) for value in values] != list(VERBS[verb].values()):
            raise ZenBrainError(f"The step “{verb}” has the wrong values.")
        for value in (*values, scope):
            if isinstance(value, str) and len(value) > LONGEST_TEXT:
                raise ZenBrainError(
                    f"That is {len(value):,} characters; "
                    f"the playground takes up to {LONGEST_TEXT:,}."
                )
            if isinstance(value, int) and value < 0:
                raise ZenBrainError("Time only moves forward.")
        return cls(
            verb, values, scope if verb in ("store", "add_turn", "say", "focus") else DEFAULT_SCOPE
        )

    @property
    def keywords(self) -> dict[str, str | int]:
        return dict(zip(VERBS[self.verb], self.values, strict=True))

    @property
    def arguments(self) -> dict[str, str | int]:
        return self.keywords | ({} if self.scope == DEFAULT_SCOPE else {"scope": self.scope})

    @property
    def seconds(self) -> int:
        return int(self.values[0]) if self.verb == "advance" else 0

    @property
    def nights(self) -> int:
        """How many times it sleeps on the way: once after each whole day."""
        return self.seconds // DAY if self.verb == "advance" and self.values[1] else 0


@dataclass(frozen=True)
class Database:
    """A store's file, and the time at which the simulated clock takes it up."""

    content: bytes = field(repr=False)
    at: datetime
    namespace: str = "default"
    retired: tuple[int, ...] = ()
    """Numbers that its memories must not get, since forgotten ones had them."""


@dataclass(frozen=True)
class Scenario:
    start: str | Database = "example"
    steps: tuple[Step, ...] = ()
    nightly: bool = False
    what_if: tuple[str, float] = ("fsrs", 0)
    released_rules: bool = False
    """It began in format 1, and is played without what the engine has gained since."""

    def __post_init__(self) -> None:
        if not isinstance(self.start, Database) and self.start not in ("example", "empty"):
            raise ZenBrainError(f"There is no start {self.start!r:.40}.")
        knobs.check(*self.what_if)
        texts = (value for step in self.steps for value in step.values if isinstance(value, str))
        for amount, most, unit in (
            (len(self.steps), MOST_STEPS, "steps"),
            (sum(step.nights for step in self.steps), MOST_NIGHTS, "nights of sleep"),
            (sum(step.seconds for step in self.steps) // (365 * DAY), MOST_YEARS, "years"),
            (sum(map(len, texts)), MOST_CHARACTERS, "characters"),
        ):
            if amount > most:
                raise ZenBrainError(
                    f"A scenario holds up to {most:,} {unit}. "
                    "To go on, download its database and upload that."
                )

    def plus(self, step: Step) -> Self:
        return replace(self, steps=(*self.steps, step))
