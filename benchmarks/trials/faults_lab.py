"""What the trials of faults share: child processes, a small disk, and their findings."""

import multiprocessing
import subprocess
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from zenbrain_core import MemoryCoordinator

DISK_BYTES = 32 << 20


@dataclass
class Findings:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def expect(self, holds: object, otherwise: str) -> None:
        if not holds:
            self.failures.append(otherwise)

    def add(self, other: "Findings") -> None:
        self.counts.update(other.counts)
        self.failures += other.failures
        self.notes += other.notes

    @contextmanager
    def case(self, name: str) -> Iterator[None]:
        """Whatever escapes is a failure, and the trial goes on."""
        try:
            yield
        except Exception:  # noqa: BLE001 (an error of any kind is what is looked for)
            self.failures.append(f"{name}: {traceback.format_exc(limit=-3)}")


def start_child(work: Callable[[Findings], None]) -> Callable[[], Findings]:
    """Run in a fork, which may change its limits and its user. The result waits for it."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def run() -> None:
        found = Findings()
        with found.case("a child process"):
            work(found)
        sender.send(found)

    child = context.Process(target=run)
    child.start()
    sender.close()

    def result() -> Findings:
        try:
            return receiver.recv() if receiver.poll(600) else Findings(failures=["a child hung"])
        except EOFError:
            return Findings(failures=["a child died"])
        finally:
            child.kill()
            child.join()

    return result


@contextmanager
def small_disk(*, mount: bool = True) -> Iterator[Path]:
    """A folder. Where mounting is allowed, it is a file system of its own, which may be filled."""
    with tempfile.TemporaryDirectory(prefix="zenbrain-faults-") as name:
        command = ["mount", "-t", "tmpfs", "-o", f"size={DISK_BYTES}", "tmpfs", name]
        try:
            mount = mount and not subprocess.run(command, capture_output=True).returncode
        except FileNotFoundError:
            mount = False
        Path(name).chmod(0o755)
        try:
            yield Path(name)
        finally:
            if mount:
                subprocess.run(["umount", "--lazy", name], check=True)


def texts(brain: MemoryCoordinator) -> Counter[str]:
    return Counter(memory.text for memory in brain.memories())
