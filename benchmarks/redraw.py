"""What "+1 week" costs on the built site, against a button that only changes a label.

PYTHONPATH=build .venv/bin/python -m benchmarks.redraw [--clicks N]
"""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.hosting import site_in_chromium
from benchmarks.tables import heading, row
from zenbrain_core import MemoryCoordinator, SimulatedClock
from zenbrain_playground import example

SIZES = (200, 5000)
BATCHES = 20
ROUNDS = 4
WARM_UP = 1
PAUSE_MS = 150
# A button whose request goes to Python and back like any other, and changes one line of text.
ADD_LABEL_BUTTON = """undo => undo.insertAdjacentHTML(
    "afterend", '<button class="plain" data-action="label">Label</button>')"""
BUTTONS = {"Label": "The playground has no action 'label'.", "+1 week": "A week passed."}
# The answer's regions and its notice are written in one task, so the notice marks them all.
STOPWATCH = """(button, notice) => new Promise(resolve => {
    const line = button.closest(".card").querySelector("[data-notice]");
    new MutationObserver((_, observer) => {
        if (line.textContent !== notice) return;
        observer.disconnect();
        const written = performance.now() - start;
        const painted = () => resolve([written, performance.now() - start]);
        requestAnimationFrame(() => setTimeout(painted));
    }).observe(line, {childList: true});
    const start = performance.now();
    button.click();
})"""


def make_store(path: Path, size: int) -> Path:
    """Half facts and half episodes, stored over twenty days."""
    clock = SimulatedClock(example.START)
    with MemoryCoordinator(path, clock=clock, seed=example.SEED) as brain:
        for batch in range(BATCHES):
            numbers = range(batch, size, BATCHES)
            if batch % 2:
                brain.store_many([f"Locker {n} holds parcel {n * 7}" for n in numbers], kind="fact")
            else:
                brain.store_many([f"Closed ticket {n} today" for n in numbers], kind="episode")
            clock.advance(days=1)
    return path


def measure(page: Page, store: Path, size: int, clicks: int) -> list[list[float]]:
    """Milliseconds until written and until painted: for the label, then for the week."""
    page.locator("[type=file]").set_input_files(store)
    page.get_by_text(f"with {size:,} memories").wait_for()
    samples = []
    for _ in range(WARM_UP + clicks):
        times: list[float] = []
        for name, notice in BUTTONS.items():
            page.wait_for_timeout(PAUSE_MS)
            times += page.get_by_role("button", name=name).evaluate(STOPWATCH, notice)
        samples.append(times)
    return samples[WARM_UP:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=10, help="in each round (default: 10)")
    clicks = parser.parse_args().clicks
    with tempfile.TemporaryDirectory() as scratch, site_in_chromium() as visit:
        page = visit("")
        page.get_by_role("button", name="Undo").evaluate(ADD_LABEL_BUTTON)
        stores = {size: make_store(Path(scratch, f"{size}.db"), size) for size in SIZES}
        samples: dict[int, list[list[float]]] = {size: [] for size in SIZES}
        # In turns, so that a change in the machine's load falls on both sizes.
        for turn, size in enumerate(SIZES * ROUNDS, 1):
            print(f"Turn {turn} of {len(SIZES) * ROUNDS}: {size:,} memories", file=sys.stderr)
            samples[size] += measure(page, stores[size], size, clicks)
    small, large = (
        [statistics.median(column) for column in zip(*samples[size], strict=True)] for size in SIZES
    )
    heading("Until", "Label, ms", "Week, 200, ms", "Week, 5,000, ms", "200 / label", "5,000 / 200")
    for index, until in enumerate(("written", "painted")):
        label, week, larger = small[index], small[2 + index], large[2 + index]
        row(until, *(f"{one:.1f}" for one in (label, week, larger, week / label, larger / week)))
    print(f"\n{os.cpu_count()} cores")


if __name__ == "__main__":
    main()
