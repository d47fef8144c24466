"""What commands print. Stored text is never a terminal escape."""

import argparse
import io
import json
import sys
from collections.abc import Iterable

from zenbrain_core.plain import plain

_CONTROLS = [*range(9), *range(11, 32), *range(0x7F, 0xA0), *range(0x2028, 0x202F)]
_SPELLED_OUT = {code: f"\\u{code:04x}" for code in [*_CONTROLS, *range(0x2066, 0x206A)]}


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def harmless(text: str) -> str:
    """With control and direction characters spelled out. Tabs and line feeds stay."""
    return text.translate(_SPELLED_OUT)


def show(options: argparse.Namespace, result: object, lines: Iterable[str]) -> None:
    """Print the result under --json, and otherwise the lines."""
    if options.json:
        print(harmless(json.dumps(plain(result), ensure_ascii=False, indent=2)))
    else:
        for line in lines:
            print(harmless(line))


def warn(message: str) -> None:
    print(f"zenbrain: {harmless(message)}", file=sys.stderr)


class Progress:
    """One line on a terminal's standard error, rewritten as work goes on and erased at its end."""

    def __enter__(self) -> "Progress":
        return self

    def __call__(self, message: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{harmless(message)}\x1b[K", end="", file=sys.stderr, flush=True)

    def __exit__(self, *exception: object) -> None:
        self("")
