"""Servers on loopback, and a page object that uses the playground as a visitor would."""

import contextlib
import copy
import re
import subprocess
import threading
from datetime import datetime

from playwright.sync_api import expect

from zenbrain_playground import wording
from zenbuild.serving import make_server

# Only bounds a hang: no test asserts how long something takes.
PATIENCE_MS = 240_000
MAIN_BUTTONS = ("Remember", "+1 day", "+1 week", "+1 month", "Sleep", "Recall")


@contextlib.contextmanager
def hosted(folder):
    """Serve a folder under a sub-path, as GitHub Pages does, and give its address."""
    with make_server(folder.parent, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def launched(*command, port=0, **options):
    """Run a command that serves the playground, and give the address that it prints."""
    command = [*command, "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            found = (re.search(r"playground is at (\S+)", line) for line in process.stdout)
            yield next(match[1] for match in found if match)
        finally:
            process.terminate()


class Visitor:
    """A tab in which every request outside the playground's own address is blocked and noted."""

    def __init__(self, browser, url, width=1280, height=900):
        self.url = url
        self.problems = []
        self.context = browser.new_context(viewport={"width": width, "height": height})
        self.context.route(lambda address: not address.startswith(url), self._block)
        self.context.on("response", self._check)
        self._new_page()

    def _new_page(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(f"error: {error}"))
        self.page.on("websocket", self._check_socket)

    def second_tab(self):
        """Another tab of the same browser, which shares this one's storage."""
        other = copy.copy(self)
        other._new_page()
        return other

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def _block(self, route):
        self.problems.append(f"outside request: {route.request.url}")
        route.abort()

    def _check(self, response):
        if response.status >= 400:
            self.problems.append(f"HTTP {response.status}: {response.url}")

    def _check_socket(self, socket):
        if not socket.url.startswith(self.url.replace("http", "ws", 1)):
            self.problems.append(f"outside socket: {socket.url}")

    def load(self, fragment=""):
        """Wait until the page is either ready or has failed."""
        self.page.goto(self.url + fragment)
        self._wait()

    def reload(self):
        self.page.reload()
        self._wait()

    def _wait(self):
        self.page.wait_for_selector(
            "body[data-ready], body[data-failed]", state="attached", timeout=PATIENCE_MS
        )

    def open(self, fragment=""):
        self.load(fragment)
        assert self.page.locator("body[data-ready]").count(), self.page.inner_text("#reason")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def settle(self):
        expect(self.page.locator("[data-busy]")).to_have_count(0, timeout=PATIENCE_MS)

    def click(self, name):
        self.button(name).click()
        self.settle()

    def remember(self, text, kind="Auto"):
        self.page.get_by_label("Add a memory").fill(text)
        self.page.get_by_role("radio", name=kind).check()
        self.click("Remember")

    def recall(self, query):
        self.page.get_by_label("Ask a question").fill(query)
        self.click("Recall")

    def grade(self, memory_id, grade):
        self.region("due").locator(f"[data-key='{memory_id}']").get_by_text(grade).click()
        self.settle()

    def region(self, name):
        return self.page.locator(f"[data-region={name}]")

    def notice(self):
        return self.page.locator("[data-notice]:not(:empty)")

    def fields(self, selector):
        """For each element, its fields as {name: (exact value, text shown)}."""
        elements = self.page.locator(selector).evaluate_all(
            """elements => elements.map(element =>
                [...element.querySelectorAll("[data-field]")].map(field =>
                    [field.dataset.field, field.value ?? field.dateTime, field.textContent]))"""
        )
        return [{name: (exact, shown) for name, exact, shown in fields} for fields in elements]

    def now(self):
        return datetime.fromisoformat(self.fields("[data-region=clock]")[0]["now"][0])

    def view(self, name):
        """By its tab's title, or its own."""
        tabs = {view.title: wording.TABS[view.tab] for view in wording.VIEWS.values()}
        self.page.get_by_role("tab", name=tabs.get(name, name)).click()
        self.settle()
        if tabs.get(name, name) != name:
            self.region("switches").get_by_role("button", name=name).click()
            self.settle()
        return self.region("view")

    def menu(self, name):
        self.page.get_by_text("Share", exact=True).click()
        self.click(name)

    def copied(self, name):
        self.menu(name)
        text = self.page.get_by_role("dialog").get_by_role("textbox").input_value()
        self.click("Close")
        return text

    def upload(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.menu("Upload a database")
        chooser.value.set_files(path)
        expect(self.notice()).to_contain_text("file", timeout=PATIENCE_MS)
        self.settle()

    def say(self, text):
        self.page.get_by_label("Your message", exact=True).fill(text)
        self.click("Send")

    def shelf(self):
        """The names of its entries, the open one first."""
        self.click("Shelf")
        names = self.page.locator(".shelf input").evaluate_all("all => all.map(one => one.value)")
        self.click("Close")
        return names

    def take(self, name):
        self.click("Shelf")
        rows = self.page.locator(".shelf li").all()
        row = next(one for one in rows if one.locator("input").input_value() == name)
        row.get_by_role("button", name="Open").click()
        self.settle()

    def texts(self):
        return [row["text"][1] for row in self.fields("[data-region=table] tbody tr")]

    def drawn(self, chart):
        """Each curve of a chart: its name, and the retentions of its past and its forecast."""
        return self.page.locator(f"[data-chart={chart}] [data-name]").evaluate_all(
            """curves => curves.map(curve => [curve.dataset.name, ...[".past", ".forecast"].map(
                part => [...curve.querySelector(part).points].map(point => 1 - point.y / 100))])"""
        )

    def point_at_selected_curve(self):
        chart = self.page.locator("[data-chart=retention]")
        chart.scroll_into_view_if_needed()
        x, y = chart.evaluate(
            """chart => {
                const {points} = chart.querySelector(".selected .forecast");
                const {x, y} = points[points.length >> 1];
                const {left, top, width, height} = chart.getBoundingClientRect();
                return [left + width * x / 100, top + height * y / 100];
            }"""
        )
        self.page.mouse.move(x, y, steps=3)
