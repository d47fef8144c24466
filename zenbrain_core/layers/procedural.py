"""A procedure is kept as plain text, so that editing, screening and search need no second form."""

import re
from collections.abc import Sequence

from zenbrain_core.model import Procedure

_TOOLS = "\nTools: "
_INDENT = "   "


def write(trigger: str, steps: Sequence[str], tools: Sequence[str]) -> str:
    lines = [" ".join(trigger.split())]
    for number, step in enumerate(steps, 1):
        lines.append(f"{number}. " + step.strip().replace("\n", "\n" + _INDENT))
    return "\n".join(lines) + (_TOOLS + ", ".join(tools) if tools else "")


def read(text: str) -> Procedure:
    """Undoes `write`, and makes what it can of a procedure that was stored as prose."""
    body, _, listed = text.partition(_TOOLS)
    tools = tuple(filter(None, map(str.strip, listed.split(","))))
    trigger, *steps = re.split(
        r"\n\d+[.)] ", "\n" + body if body.startswith("1. ") and "\n2. " in body else body
    )
    if not steps:
        trigger, *steps = re.split(r"(?:^|\s)\d+[.)]\s", body)
    if not steps:
        trigger, *rest = re.split(r"[:,]\s", body, maxsplit=1)
        steps = re.split(r"[,;]\s(?:and then |then |dann |danach )?", rest[0]) if rest else []
    cleaned = (step.replace("\n" + _INDENT, "\n").strip() for step in steps)
    return Procedure(trigger.strip().rstrip(":"), tuple(filter(None, cleaned)), tools)
