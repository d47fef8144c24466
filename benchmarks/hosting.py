"""The built site on a host, and in a browser, for the benchmarks of the playground."""

import contextlib
import gzip
import mimetypes
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserType, Page, sync_playwright

from zenbuild.chromium import ensure_chromium
from zenbuild.project import files_under
from zenbuild.website import copy_of_site

PATIENCE_MS = 600_000
COMPRESSED = (".pack", ".whl", ".zip")
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
# Sets `readyAt` by the page's own clock, which starts with the navigation.
NOTE_READY = """new MutationObserver(() => (window.readyAt ??= performance.now()))
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""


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


def launch(chromium: BrowserType) -> Browser:
    return chromium.launch(executable_path=ensure_chromium(Path(sys.executable)))


def new_tab(browser: Browser) -> Page:
    """With storage of its own. The service worker, which starts after a load, is kept out."""
    page = browser.new_page(viewport={"width": 1280, "height": 900}, service_workers="block")
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script(NOTE_READY)
    return page


def wait_until_ready(page: Page) -> None:
    page.wait_for_selector("body[data-ready], body[data-failed]", state="attached")
    if page.locator("body[data-failed]").count():
        sys.exit(f"{page.url:.80} failed: {page.inner_text('#reason')}")


@contextlib.contextmanager
def site_in_chromium() -> Iterator[Callable[[str], Page]]:
    """Gives a function that opens the site in a new tab, at a fragment of its address."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        gzip_host(copy_of_site(Path(scratch, "site"))) as (url, _),
        sync_playwright() as playwright,
        launch(playwright.chromium) as browser,
    ):

        def visit(fragment: str) -> Page:
            page = new_tab(browser)
            page.goto(url + fragment)
            wait_until_ready(page)
            return page

        yield visit
