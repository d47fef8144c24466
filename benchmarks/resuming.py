"""What Undo and a reload cost on the built site, after 500 steps and after 20.

PYTHONPATH=build .venv/bin/python -m benchmarks.resuming [--rounds N]
"""

import argparse
import os
import statistics

from playwright.sync_api import Page

from benchmarks.hosting import site_in_chromium, wait_until_ready
from benchmarks.tables import heading, row
from zenbrain_playground import packing
from zenbrain_playground.scenario import Scenario
from zenbrain_playground.world import Simulation

SIZES = (20, 500)
# Made on the page, so that they can be undone. Undo's cost repeats every ten steps.
UNDONE = 10
STOPWATCH = """button => new Promise(resolve => {
    const page = button.closest(".page"), start = performance.now();
    new MutationObserver((_, observer) => {
        if ("busy" in page.dataset) return;
        observer.disconnect();
        resolve(performance.now() - start);
    }).observe(page, {attributeFilter: ["data-busy"]});
    button.click();
})"""


def make_link(steps: int) -> str:
    """Of every five steps, two store, one recalls, one lets a day pass and one sleeps."""
    with Simulation(Scenario()) as world:
        for n in range(steps // 5):
            world.do("store", f"Locker {n} holds parcel {n * 7}", "fact")
            world.do("store", f"Closed ticket {n} today", "episode")
            world.do("recall", f"parcel {n * 7}")
            world.wait(1)
            world.do("sleep")
        return f"#s={packing.pack(world.scenario)}"


def with_steps_to_undo(page: Page) -> Page:
    for count in range(UNDONE):
        page.get_by_label("Add a memory").fill(f"Saw bird {count}")
        click(page, "Remember")
    return page


def click(page: Page, name: str) -> float:
    return float(page.get_by_role("button", name=name, exact=True).evaluate(STOPWATCH))


def measure(page: Page) -> tuple[float, float]:
    """Milliseconds for a reload, and the mean of the Undos that follow it."""
    page.reload()
    wait_until_ready(page)
    reload = float(page.evaluate("readyAt"))
    undo = statistics.mean(click(page, "Undo") for _ in range(UNDONE))
    for _ in range(UNDONE):
        click(page, "Redo")
    return reload, undo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="for each size (default: 5)")
    rounds = parser.parse_args().rounds
    with site_in_chromium() as visit:
        pages = [with_steps_to_undo(visit(make_link(size - UNDONE))) for size in SIZES]
        # In turns, so that a change in the machine's load falls on both sizes.
        samples = [[measure(page) for page in pages] for _ in range(rounds)]
    heading("Action", "20 steps, ms", "500 steps, ms", "Ratio")
    for index, action in enumerate(("Reload", "Undo")):
        short, long = (statistics.median(one[size][index] for one in samples) for size in (0, 1))
        row(action, f"{short:.0f}", f"{long:.0f}", f"{long / short:.1f}")
    print(f"\n{os.cpu_count()} cores")


if __name__ == "__main__":
    main()
