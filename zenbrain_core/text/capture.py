"""Takes the engine's own prompt block out of a conversation, so that it isn't captured again."""

import re
from functools import partial

from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.quoting import NOTICE

_pattern = partial(pattern, flags=re.IGNORECASE)

_HEADING = (
    "(?:Core|In focus|Known|Observed earlier|Consider whether these apply"
    "|The user said, newest first):"
)
# A block that is never closed is known by how it starts. A number with its unit is XML.
_FENCE_OR_BLOCK = (
    r"(?s)```|(?<!`)(?<!#include)(?<!#include )<memory(?: [^<>\n]{0,200}>(?!\d+</memory>)|>)"
    rf"(?:(?:(?!<memory[ >]).)*?</memory>|\s*(?:{re.escape(NOTICE)}|{_HEADING}\r?\n- ).*)"
)
# What is left of a block that lost its tags.
_REMAINS = (
    r"(?m)(?:(?:- )?\[\d{4}-\d\d-\d\d, (?-i:[a-z])[^\[\]\n]{0,60}|- \[\d{4}-\d\d-\d\d)\] [\"“].*"
    rf"|{re.escape(NOTICE)}|(?:^|(?<=: )){_HEADING}(?=\r?\n[^\n\[\"]{{0,40}}- [\[\"])"
)
_FOCUS_LINE = r"(?m)(?:^[ \t>]{0,8}|(?<=: ))- \".*"  # undated, so known only by its heading


def without_context(text: str) -> str:
    """The text without the engine's own prompt block, or lines that came from one."""
    text = without_memory_blocks(text)
    if "<memory" not in text:
        text = _pattern("(?<!`)</memory>").sub("", text)
    had_focus = "In focus:" in text
    text = _pattern(_REMAINS).sub("", text)
    return _pattern(_FOCUS_LINE).sub("", text) if had_focus else text


def without_memory_blocks(text: str) -> str:
    """`#include <memory>` stays, and so does an XML element in a block of code."""
    in_code = False

    def replace(found: re.Match[str]) -> str:
        nonlocal in_code
        if found[0] != "```" and (not in_code or NOTICE in found[0]):
            return "\n"
        in_code ^= found[0].count("```") % 2 == 1
        return found[0]

    return _pattern(_FENCE_OR_BLOCK).sub(replace, text) if "<memory" in text else text
