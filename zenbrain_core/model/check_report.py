"""What `check` returns."""

from zenbrain_core._support.frozen import frozen


@frozen
class CheckReport:
    """Its sentences hold no memory's text."""

    namespace: str
    memories: int
    problems: tuple[str, ...]
    """What is wrong now: after a repair, what that left. Empty if the store is sound."""
    repaired: tuple[str, ...] = ()
