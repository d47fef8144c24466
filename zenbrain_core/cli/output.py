"""What commands print. Stored text is never a terminal escape, nor a line of its own."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from zenbrain_core._support.plain import plain

_CONTROLS = [*range(9), *range(11, 32), *range(0x7F, 0xA0), *range(0x2028, 0x202F)]
_SPELLED_OUT = {code: f"\\u{code:04x}" for code in [*_CONTROLS, *range(0x2066, 0x206A)]}
DIM, YELLOW = "2", "33"


class Line(str):
    """A line that is harmless already, so that its colours are left alone."""


def use_utf8() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def harmless(text: str) -> str:
    """With control and direction characters spelled out. Tabs and line feeds stay."""
    return text.translate(_SPELLED_OUT)


def one_line(text: str, longest: int | None = None) -> str:
    cut = text if longest is None or len(text) <= longest else text[:longest] + "…"
    return harmless(cut).replace("\n", "\\n")


def paint(text: str, colour: str) -> str:
    """The text on one line, and in colour on a terminal. It belongs in a `Line`."""
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    # Only the newer of Windows' two terminals reads escapes without being told to.
    able = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    return f"\x1b[{colour}m{one_line(text)}\x1b[0m" if wanted and able else one_line(text)


def count(number: int, one: str = "memory", many: str = "memories") -> str:
    return f"{number:,} {one if number == 1 else many}"


def without_password(text: str) -> str:
    # A parameter goes first, as its @ would pass for the end of a user's part.
    text = re.sub(r"(?i)([?&]\w*password=)[^&\s]+", r"\1***", text)
    text = re.sub(r"(://[^:/\s]*:).*@", r"\1***@", text)
    return re.sub(r"(?i)(password=)('[^']*'|[^&\s]+)", r"\1***", text)


def show(
    options: argparse.Namespace, result: object, lines: Iterable[str], if_empty: str = ""
) -> None:
    """Print the result under --json, and otherwise the lines, or a warning if it is empty."""
    if options.json:
        print(harmless(json.dumps(plain(result), ensure_ascii=False, indent=2)))
    elif if_empty and not result:
        warn(if_empty)
    else:
        for line in lines:
            print(line if isinstance(line, Line) else harmless(line))


def warn(message: str) -> None:
    sys.stdout.flush()  # so that it follows what was printed, where both go to one pipe
    print(f"zenbrain: {harmless(without_password(message))}", file=sys.stderr)


def drop_stdout() -> None:
    """After a broken pipe: Python flushes once more as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class Progress:
    """One line on a terminal's standard error, rewritten as work goes on and erased at its end."""

    def __enter__(self) -> "Progress":
        return self

    def __call__(self, message: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{one_line(message)}\x1b[K", end="", file=sys.stderr, flush=True)

    def __exit__(self, *exception: object) -> None:
        self("")


@contextmanager
def working(message: str) -> Iterator[None]:
    """Progress for one long call: the message, and the seconds as they pass."""
    if not sys.stderr.isatty():
        yield
        return
    import threading

    def tick() -> None:
        seconds = 0
        while not done.wait(1):
            seconds += 1
            progress(f"{message}… {seconds} s")

    done, ticker = threading.Event(), threading.Thread(target=tick, daemon=True)
    with Progress() as progress:
        progress(f"{message}…")
        ticker.start()
        try:
            yield
        finally:
            done.set()
            ticker.join()
