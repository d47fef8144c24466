"""A framework's names as ours."""

import hashlib

from zenbrain_core._support import inputs
from zenbrain_core.integrations._turns import storable


def as_label(name: str) -> str:
    """A framework's name as a scope or a session. Two names never become one."""
    label = storable(name)
    if label == name and 0 < len(name) <= inputs.MAX_LABEL:
        return name
    digest = hashlib.sha256(name.encode("utf-8", "surrogatepass")).hexdigest()[:16]
    return f"{label[: inputs.MAX_LABEL - 17]}#{digest}"
