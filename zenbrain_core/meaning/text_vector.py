"""The built-in vectors, for callers who draw or cluster memories."""

from zenbrain_core._support import inputs
from zenbrain_core.meaning import builtin


def meaning_vector(text: str) -> tuple[float, ...] | None:
    """A text's built-in vector, whose length is about 1. None if the text isn't English."""
    found = builtin.vector(inputs.text(text, "the text"))
    return tuple((byte - builtin.ZERO) / builtin.LENGTH for byte in found) if found else None
