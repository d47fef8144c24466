"""Remembers a command's failure once, however often it happens."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from zenbrain_core.agents import texts
from zenbrain_core.agents.running import TAIL, Run
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import NotFoundError
from zenbrain_core.model import Memory, Status
from zenbrain_core.text.credentials import redact

_SEEN = "zenbrain/failures"
_SETTING = r"(?s)([\w.-]+=)(.*)"
_PROBE = "x9Kq2mZ7pL4wT6vB"  # a value that is a credential only if its name says so
_TELLING_LINES, _LAST_LINES, _LONGEST_LINE = 6, 4, 240
_TELLING = (
    r"(?i:error|exception|\bfail|fatal|panic|denied|refused|not found|no such|cannot|can't|unable"
    r"|timed out|assert|segmentation|fehler|fehlgeschlagen)|^E |ERR!|[✗✖]"
)
# What differs between two runs that fail alike: times, durations, addresses, ids, scratch files.
_PASSING = (
    r"(?i)\d{4}-\d\d-\d\d(?:[T ][\d:._,+-]+)?|\b\d\d?:\d\d:\d\d(?:[.,]\d+)?|\b0x[\da-f]{6,}"
    r"|\b\d[\d.]* ?(?:[mµn]?s|secs?|seconds?|m|min)(?![a-z])|\b(?:pid|seed|process)\W{0,3}\d+"
    r"|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\b[\da-f]{12,}\b|\b\d{9,}(?:\.\d+)?"
    r"|(?:/tmp|/var/folders)/[^\s:'\"]+"
)


def remember(
    brain: MemoryCoordinator, command: Sequence[str], run: Run, scope: str
) -> tuple[Memory, bool]:
    """The memory, and whether it is a repeat."""
    secrets = _quoted_secrets(command)
    line = texts.cleaned(shlex.join(_without(secrets, word) for word in command))
    lines = [one for tail in run.tails for one in _error_lines(tail, secrets)]
    said = "\n".join([texts.cleaned(run.problem)] if run.problem else lines)
    seen = brain.entries(_SEEN)
    key = texts.digest(scope, line, run.code, re.sub(_PASSING, "#", said))
    if entry := seen.get(key):
        with suppress(NotFoundError):
            known = brain.get(entry.value)
            if known.status in (Status.ACTIVE, Status.DORMANT):
                brain.record_review(known.id, "good")
            if known.status != Status.SUPERSEDED:
                return brain.get(known.id), True
    text = f"`{texts.shortened(line, 300)}` failed with exit code {run.code}"
    text += f":\n{said}" if said else "."
    memory = brain.store(text, kind="episode", tags=["error"], scope=scope, source="watch")
    seen.put(key, memory.id)
    return memory, False


def gist(output: str) -> str | None:
    """The one line that best names the error."""
    lines = _error_lines(output.encode(errors="replace")[-TAIL:])
    named = [line for line in lines if re.search(r"(?i)\w*(?:error|exception|fatal)\b.*: ", line)]
    return next(reversed(named or [line for line in lines if re.search(_TELLING, line)]), None)


def _quoted_secrets(command: Sequence[str]) -> list[str]:
    """Values that their names give away. In quotes, they would pass the screen as prose."""
    pairs = [(f"{name} ", value) for name, value in pairwise(command) if name.startswith("-")]
    pairs += [(one[1], one[2]) for word in command if (one := re.fullmatch(_SETTING, word))]
    return [
        value
        for name, value in pairs
        if len(value.strip()) > 3
        and shlex.quote(value) != value
        and _PROBE not in redact(name + _PROBE)
    ]


def _without(secrets: Sequence[str], text: str) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "[redacted secret]")
    return text


def _error_lines(tail: bytes, secrets: Sequence[str] = ()) -> list[str]:
    """The last lines that speak of an error, and the very last, in their order."""
    is_cut = len(tail) >= TAIL
    text = texts.cleaned(_without(secrets, texts.decoded(tail.lstrip(bytes(range(0x80, 0xC0))))))
    if is_cut:  # it may start within a credential, which the screen can no longer know
        text = re.sub(r"\A\S*", "", text[min(TAIL // 4, len(text) // 2) :])
    lines = [" ".join(line.split()) for line in text.split("\n")]
    last_first = dict.fromkeys(line for line in reversed(lines) if re.search(r"[^\W_]", line))
    errors = [line for line in last_first if re.search(_TELLING, line)][:_TELLING_LINES]
    chosen = {*errors, *list(last_first)[:_LAST_LINES]}
    return [_both_ends(line) for line in reversed(last_first) if line in chosen]


def _both_ends(line: str) -> str:
    half = _LONGEST_LINE // 2
    return line if len(line) <= _LONGEST_LINE else f"{line[:half]} … {line[-half:]}"
