"""Procedural memory: how to do things. The cue lists are model-labelled.

Keeps: a trigger, steps and tools, as plain text, so that editing and search need no second form.
Ages: by FSRS, as a fact does.
Found: by recall, where a matching trigger and a record of good outcomes lift it.
"""

import re
from collections.abc import Sequence

from zenbrain_core.model import Procedure
from zenbrain_core.text.words import word_set

_HOW_TO = r"\W*(?:(?:how to|steps? (?:to|for)|anleitung|so geht)\b|(?:to|um) [^.,:]{2,60}[,:]\s*\S)"
_STEPS = r"(?s)(?:^|\s)1[.)]\s.+\s2[.)]\s|(?:^|[.:]\s)(?:first|zuerst)\b.+\b(?:then|dann|danach)\b"
_OPENERS = word_set("how step steps anleitung so to um")
_STEP_WORDS = word_set("2 then dann danach")
_TOOLS = "\nTools: "
_INDENT = "   "


def gives_steps(opening: str, words: list[str]) -> bool:
    if words[:1] and words[0] in _OPENERS and re.match(_HOW_TO, opening):
        return True
    return not _STEP_WORDS.isdisjoint(words) and re.search(_STEPS, opening) is not None


def write(trigger: str, steps: Sequence[str], tools: Sequence[str]) -> str:
    # A space after a final colon marks it as the trigger's own, and not one that leads to a list.
    lines = [" ".join(trigger.split()) + " " * trigger.rstrip().endswith(":")]
    for number, step in enumerate(steps, 1):
        lines.append(f"{number}. " + step.strip().replace("\n", "\n" + _INDENT))
    return "\n".join(lines) + (_TOOLS + ", ".join(tools) if tools else "")


def read(text: str) -> Procedure:
    """Undoes `write`, and makes what it can of a procedure that was stored as prose."""
    body, _, listed = text.partition(_TOOLS)
    tools = tuple(filter(None, map(str.strip, listed.split(","))))
    is_bare_list = body.startswith("1. ") and "\n2. " in body and "\n1. " not in body
    trigger, *steps = re.split(r"\n\d+[.)] ", "\n" + body if is_bare_list else body)
    is_colon_its_own = bool(steps) and trigger.endswith(": ")
    if not steps:
        trigger, *steps = re.split(r"(?:^|\s)\d+[.)]\s", body)
    if not steps:
        trigger, *rest = re.split(r"[:,]\s", body, maxsplit=1)
        steps = re.split(r"[,;]\s(?:and then |then |dann |danach )?", rest[0]) if rest else []
    cleaned = (step.replace("\n" + _INDENT, "\n").strip() for step in steps)
    trigger = trigger.strip() if is_colon_its_own else trigger.strip().rstrip(":")
    return Procedure(trigger, tuple(filter(None, cleaned)), tools)
