"""Runs a command as if nothing stood between it and its caller, and keeps the end of its output."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, NamedTuple

TAIL = 1 << 16  # bytes of each stream
_GRACE = 0.3  # seconds of silence, after which only a background process can hold a pipe open
_STOPS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
    if hasattr(signal, name)
]


class Run(NamedTuple):
    code: int
    tails: list[bytes]
    was_stopped: bool = False  # by the user, or by a reader that left
    problem: str | None = None  # why it didn't start


class _Pump(threading.Thread):
    def __init__(self, source: IO[bytes], target: int) -> None:
        super().__init__(daemon=True)
        self._source, self._sink = source, target
        self.tail, self.is_refused = b"", False
        self.idle_since: float | None = None
        self.start()

    def run(self) -> None:
        with self._source:  # once it is closed, the command learns that nobody reads
            while not self.is_refused:
                self.idle_since = time.monotonic()
                chunk = os.read(self._source.fileno(), TAIL)
                self.idle_since = None
                if not chunk:
                    return
                self.tail = (self.tail + chunk)[-TAIL:]
                self._write(chunk)

    def drain(self, ended: float) -> None:
        while self.is_alive():
            since = self.idle_since
            if since is not None and time.monotonic() - max(since, ended) > _GRACE:
                return
            self.join(0.02)

    def _write(self, chunk: bytes) -> None:
        while chunk and not self.is_refused:
            try:
                chunk = chunk[os.write(self._sink, chunk) :]
            except BlockingIOError:
                time.sleep(0.01)
            except OSError:
                self.is_refused = True


def run(command: Sequence[str]) -> Run:
    try:
        child = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            # One pipe keeps the order of what is bound for one place.
            stderr=subprocess.STDOUT if _share_a_file() else subprocess.PIPE,
            bufsize=0,
            close_fds=False,
        )
    except FileNotFoundError:
        return Run(127, [], problem=f"{command[0]}: command not found")
    except OSError as error:
        return Run(126, [], problem=f"{command[0]}: {error.strerror}")
    with _passing_signals(child) as received:
        pipes = ((child.stdout, 1), (child.stderr, 2))
        pumps = [_Pump(source, target) for source, target in pipes if source is not None]
        code = child.wait()
    ended = time.monotonic()
    for pump in pumps:
        pump.drain(ended)
    code = 128 - code if code < 0 else code
    is_cut_off = any(pump.is_refused for pump in pumps)
    was_stopped = bool(received) or is_cut_off or code == 128 + signal.SIGINT
    return Run(code, [pump.tail for pump in pumps], was_stopped)


@contextmanager
def _passing_signals(child: "subprocess.Popen[bytes]") -> Iterator[list[int]]:
    received: list[int] = []

    def pass_on(number: int, _: object) -> None:
        received.append(number)
        # A terminal sends Ctrl-C to the command itself, and to many a second one means "kill".
        if not (number == signal.SIGINT and _is_in_foreground()):
            child.send_signal(number)

    heeded = [one for one in _STOPS if signal.getsignal(one) != signal.SIG_IGN]
    before = {one: signal.signal(one, pass_on) for one in heeded}
    try:
        yield received
    finally:
        for one, handler in before.items():
            signal.signal(one, handler)


def _is_in_foreground() -> bool:
    if os.name != "posix":
        return True
    try:
        with open(os.ctermid(), "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def _share_a_file() -> bool:
    try:
        return os.name == "posix" and os.path.sameopenfile(1, 2)
    except OSError:
        return False
