"""A visitor of the course, who opens a notebook in JupyterLite and runs it."""

from playwright.sync_api import expect

# Only bounds a hang.
PATIENCE_MS = 300_000


class Reader:
    """A tab in which every request outside the site's own address is blocked and noted."""

    def __init__(self, browser, url):
        self.url = url
        self.problems = []
        self.context = browser.new_context(viewport={"width": 1280, "height": 900})
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.route(lambda address: not address.startswith(url), lambda route: route.abort())
        # A service worker's requests pass by the route, but are still reported.
        self.context.on("request", self._note)
        self.context.on("response", self._check)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(f"error: {error}"))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def _note(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.problems.append(f"outside request: {request.url}")

    def _check(self, response):
        if response.status >= 400:
            self.problems.append(f"HTTP {response.status}: {response.url}")

    def run_all(self):
        """Run the open notebook to its first error, or until its last cell has run."""
        page = self.page
        idle = page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        idle.wait_for(state="attached")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        last = page.locator(".jp-CodeCell").nth(-2).locator(".jp-OutputArea-output")  # an exercise
        errors = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        expect(last.or_(errors).first).to_be_attached(timeout=PATIENCE_MS)
        idle.wait_for(state="attached")
        assert errors.all_text_contents() == []

    def printed(self):
        return self.page.locator(".jp-OutputArea-output pre").all_text_contents()

    def chart_widths(self):
        """As decoded: a broken image has none."""
        return self.page.locator(".jp-RenderedSVG img").evaluate_all(
            "images => Promise.all(images.map(one => one.decode().then(() => one.naturalWidth)))"
        )
