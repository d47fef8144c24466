"""A tab of a stock Firefox, driven by WebDriver BiDi.

Playwright needs its own build of Firefox, or commands that Firefox ESR doesn't have.
"""

import contextlib
import itertools
import json
import re
import subprocess
import time

from websockets.sync.client import connect

from tests.playground.harness import PATIENCE_MS
from zenbuild.firefox import ensure_firefox

# `all` is `querySelectorAll` through the shadow roots in which Panel keeps the page.
ALL = """const all = (selector, root = document) => [
    ...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].filter(one => one.shadowRoot)
        .flatMap(one => all(selector, one.shadowRoot)),
];"""


@contextlib.contextmanager
def firefox_tab(profile):
    command = ensure_firefox(), "--headless", "--profile", profile, "--remote-debugging-port", "0"
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            found = (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)
            address = next(match[1] for match in found if match)
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()


class FirefoxTab:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, itertools.count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 900}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE_MS / 1000)))["type"] == "event":
            if reply["params"]["type"] == "javascript" and reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def read(self, expression):
        script = f"{{ {ALL} JSON.stringify({expression}) }}"
        target = {"context": self._tab}
        done = self._send("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def wait_for(self, selector, *, present=True):
        end = time.monotonic() + PATIENCE_MS / 1000
        while self.read(f"all({selector!r}).length > 0") != present:
            assert time.monotonic() < end, selector
            time.sleep(0.1)

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")
        self.wait_for("body[data-ready], body[data-failed]")
        assert self.read("document.getElementById('reason').textContent") == ""

    def click(self, selector):
        x, y = self.read(
            f"""(one => {{
                one.scrollIntoView({{block: "center"}});
                const {{x, y, width, height}} = one.getBoundingClientRect();
                return [x + width / 2, y + height / 2].map(Math.round);
            }})(all({selector!r})[0])"""
        )
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def enter(self, selector, text):
        self.click(selector)
        keys = f"{text}\ue007"  # WebDriver's Enter
        self._perform("key", [{"type": k, "value": v} for v in keys for k in ("keyDown", "keyUp")])

    def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])
        self.wait_for("[data-busy]", present=False)
