"""Cold loads of the site in Chromium, in turn with the same app built by the plain recipe.

PYTHONPATH=build .venv/bin/python -m benchmarks.loading [--runs N]
"""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import sys
import tempfile
import zipfile
from dataclasses import astuple, dataclass
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, sync_playwright

from benchmarks.hosting import gzip_host, launch, new_tab, wait_until_ready
from benchmarks.tables import heading, row
from zenbuild import archives
from zenbuild.assets import Runtime, fetch_runtime, fetch_wheels
from zenbuild.bundle import NOT_CODE
from zenbuild.website import copy_of_site

SETTLING_MS = 3000
TIMES = "[performance.getEntriesByName('first-contentful-paint')[0].startTime, readyAt]"


@dataclass(frozen=True)
class Load:
    painted: float
    interactive: float
    processor: float
    megabytes: float


def plain_site(site: Path, target: Path) -> Path:
    """The same page, app and scripts, with the stock standard library and source wheels."""
    shutil.copytree(site, target, ignore=shutil.ignore_patterns("*.pack"))
    [app], [runtime] = target.glob("app-*"), target.glob("runtime-*")
    pinned = Runtime.pinned()
    shutil.copy(fetch_runtime(pinned) / "python_stdlib.zip", runtime)
    shutil.copy(Path(__file__).with_name("plain_python.js"), app / "python.js")
    (target / "wheels").mkdir()
    paths = {}
    for wheel in fetch_wheels(pinned, Path(sys.executable)):
        name, version = wheel.name.split("-")[:2]
        # Without their binaries, MarkupSafe and PyYAML are pure Python.
        file = f"{name}-{version}-py3-none-any.whl" if "linux" in wheel.name else wheel.name
        paths[name] = f"wheels/{file}"
        slim = archives.zipped(archives.read_zip(wheel, without=NOT_CODE), zipfile.ZIP_DEFLATED)
        (target / paths[name]).write_bytes(slim)
    listing = {"micropip": paths.pop("micropip"), "others": list(paths.values())}
    (target / "wheels" / "list.json").write_text(json.dumps(listing))
    return target


def processor_seconds(browser: Browser) -> float:
    """Used so far by all the browser's processes. Other work on the machine moves it far less."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(process["cpuTime"] for process in processes))


def cold_load(chromium: BrowserType, url: str, sent: list[int]) -> Load:
    """One visit in a new browser."""
    sent.clear()
    with launch(chromium) as browser:
        page = new_tab(browser)
        # A browser that has just opened is still busy with itself.
        page.wait_for_timeout(SETTLING_MS)
        before = processor_seconds(browser)
        page.goto(url)
        wait_until_ready(page)
        processor = processor_seconds(browser) - before
        painted, interactive = page.evaluate(TIMES)
    return Load(painted / 1000, interactive / 1000, processor, sum(sent) / 1e6)


def median(loads: list[Load]) -> Load:
    return Load(*map(statistics.median, zip(*map(astuple, loads), strict=True)))


def compare(run: object, load: Load, plain: Load) -> None:
    row(
        *(run, load.painted),
        *(load.interactive, plain.interactive, load.interactive / plain.interactive),
        *(load.processor, plain.processor, load.processor / plain.processor),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="loads of each site (default: 5)")
    runs = parser.parse_args().runs
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = copy_of_site(scratch / "site")
        ours = stack.enter_context(gzip_host(site))
        plain = stack.enter_context(gzip_host(plain_site(site, scratch / "plain")))
        chromium = stack.enter_context(sync_playwright()).chromium
        heading(
            *("Run", "First paint, s", "Interactive, s", "Plain, s", "Ratio"),
            *("Processor, s", "Plain, s", "Ratio"),
        )
        loads, baselines = [], []
        for run in range(1, runs + 1):
            loads.append(cold_load(chromium, *ours))
            baselines.append(cold_load(chromium, *plain))
            compare(run, loads[-1], baselines[-1])
    load, baseline = median(loads), median(baselines)
    compare("median", load, baseline)
    heading("Transfer to interactive, MB", "Plain, MB", "Cores")
    row(load.megabytes, baseline.megabytes, os.cpu_count())


if __name__ == "__main__":
    main()
