"""Cold loads of the site in Chromium, in turn with the same app built by the plain recipe.

PYTHONPATH=build .venv/bin/python -m benchmarks.loading [--runs N]
"""

import argparse
import contextlib
import gzip
import json
import mimetypes
import os
import shutil
import statistics
import sys
import tempfile
import threading
import zipfile
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserType, sync_playwright

from benchmarks.tables import heading, row
from zenbuild import archives
from zenbuild.assets import Runtime, fetch_runtime, fetch_wheels
from zenbuild.bundle import NOT_CODE
from zenbuild.chromium import ensure_chromium
from zenbuild.project import files_under
from zenbuild.website import copy_of_site

PATIENCE_MS = 600_000
SETTLING_MS = 3000
COMPRESSED = (".pack", ".whl", ".zip")
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
# The page's own clock, which starts with the navigation.
STOPWATCH = """
new MutationObserver(() => (window.readyAt ??= performance.now()))
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]});
"""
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


@contextlib.contextmanager
def gzip_host(site: Path) -> Iterator[tuple[str, list[int]]]:
    """A host that gzips and allows caching. Gives its address, and the size of each body sent."""
    files = [file for file in files_under(site) if not file.is_relative_to(site / "course")]
    bodies = {
        f"/{file.relative_to(site).as_posix()}": gzip.compress(file.read_bytes(), 6)
        if file.suffix not in COMPRESSED
        else file.read_bytes()
        for file in files
    }
    sent: list[int] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path
            if path not in bodies:
                self.send_error(404)
                return
            suffix = Path(path).suffix
            self.send_response(200)
            self.send_header(
                "Content-Type", TYPES.get(suffix) or mimetypes.types_map.get(suffix, "")
            )
            self.send_header("Content-Length", str(len(bodies[path])))
            self.send_header("Cache-Control", "max-age=600")
            if suffix not in COMPRESSED:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            sent.append(len(bodies[path]))
            with contextlib.suppress(ConnectionError):
                self.wfile.write(bodies[path])

        def log_message(self, format: str, *args: object) -> None:
            """Keep the terminal for the results."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/index.html", sent
        finally:
            server.shutdown()


def processor_seconds(browser: Browser) -> float:
    """Used so far by all the browser's processes. Other work on the machine moves it far less."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(process["cpuTime"] for process in processes))


def cold_load(chromium: BrowserType, url: str, sent: list[int]) -> Load:
    """One visit in a new browser. The service worker, which starts afterwards, is kept out."""
    sent.clear()
    with chromium.launch(executable_path=ensure_chromium(Path(sys.executable))) as browser:
        page = browser.new_page(service_workers="block")
        page.add_init_script(STOPWATCH)
        # A browser that has just opened is still busy with itself.
        page.wait_for_timeout(SETTLING_MS)
        before = processor_seconds(browser)
        page.goto(url, timeout=PATIENCE_MS)
        ended = "body[data-ready], body[data-failed]"
        page.wait_for_selector(ended, state="attached", timeout=PATIENCE_MS)
        if page.locator("body[data-failed]").count():
            sys.exit(f"{url} failed: {page.inner_text('#reason')}")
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
