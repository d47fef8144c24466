"""Word's equations and raised digits in a line of text, so that one half is "1/2" and not "12"."""

import re
from typing import Any

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_SIMPLE = re.compile(r"[-−+]?(?:[\d.,]+|[^\W\d]+)|\([^()]*\)")
_BETWEEN = {"m": "; ", "mr": ", ", "eqArr": "; ", "func": " ", "oMathPara": "; "}
_MARKS = {"sub": "_", "sup": "^", "lim": "_", "den": "/"}


def in_line(element: Any, children: list[tuple[str, str]]) -> str:
    """One element of an equation, from the tag and the text of each of its children."""
    name = element.tag.removeprefix(MATH)
    parts = [(str(tag).removeprefix(MATH), text) for tag, text in children if text]
    named = dict(parts)
    if not parts:
        return ""
    if name == "d":
        inner = _setting(element, "sepChr", "|").join(text for _, text in parts)
        return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
    if name == "rad":
        base = _grouped(named.get("e", ""))
        return f"{base}^(1/{_grouped(named['deg'])})" if "deg" in named else f"√{base}"
    if name == "nary":
        limits = "".join(_MARKS[tag] + _grouped(text) for tag, text in parts if tag in _MARKS)
        return f"{_setting(element, 'chr', '∫')}{limits} {named.get('e', '')}"
    if not _MARKS.keys().isdisjoint(named):
        return "".join(_MARKS.get(tag, "") + _grouped(text) for tag, text in parts)
    texts: list[str] = []
    for at, (tag, text) in enumerate(parts):
        # One and a half isn't "11/2", and half of x isn't "1/2x".
        neighbours = "".join(texts[-1:])[-1:] + "".join(
            one[:1] for _, one in parts[at + 1 : at + 2]
        )
        if tag == "f" and texts and texts[-1][-1].isdigit():
            text = f" {text}"
        elif tag == "f" and any(map(str.isalnum, neighbours)):
            text = f"({text})"
        elif at and parts[at - 1][0] in ("sSup", "sSub", "sSubSup") and text[0].isalnum():
            text = f" {text}"
        texts.append(text)
    return _BETWEEN.get(name, "").join(texts)


def raised(before: str, text: str) -> str:
    """An exponent gets its mark. The "st" of "1st" and a note's number after a stop get none."""
    is_power = re.fullmatch(r"[-−+]?\d[\d.,/]*\s*|[-−+]?[nkx]\s*", text)
    return f"^{text}" if is_power and re.match(r"[\w)]", before[-1:]) else text


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _setting(element: Any, name: str, default: str) -> str:
    found = element.find(f"{element.tag}Pr/{MATH}{name}")
    return default if found is None else str(found.get(f"{MATH}val", default))
