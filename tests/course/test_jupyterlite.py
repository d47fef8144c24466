"""The course in the built site, under a sub-path and with other origins blocked."""

import json
import sys
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.course.reader import PATIENCE_MS, Reader
from tests.learners import simulated
from tests.playground.harness import hosted
from zenbrain_core import Review, fit_fsrs
from zenbuild import jupyterlite
from zenbuild.assets import Runtime
from zenbuild.course import NOTEBOOKS
from zenbuild.locking import locked

NAMES = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))


def test_the_site_has_these_notebooks_and_the_playgrounds_engine(site):
    for name in NAMES:
        shipped, source = site / "course/files" / name, NOTEBOOKS / name
        assert json.loads(shipped.read_bytes())["cells"] == json.loads(source.read_bytes())["cells"]
    packages = site / "course" / jupyterlite.PACKAGES
    locked_wheel = json.loads((packages / "lock.json").read_bytes())["packages"]["zenbrain-core"]
    [wheel] = site.glob("app-*/*.whl")
    assert (packages / locked_wheel["file_name"]).read_bytes() == wheel.read_bytes()


def test_jupyterlite_is_unpacked_again_only_when_damaged():
    def unpack():
        return jupyterlite.unpacked(Runtime.pinned(), Path(sys.executable))

    with locked("site"):
        page = unpack() / "notebooks/index.html"
        written = page.stat().st_mtime_ns
        unpack()
        assert page.stat().st_mtime_ns == written
        page.unlink()
        unpack()
        assert page.exists()


def test_the_list_links_to_every_notebook_and_passes_axe(site, browser):
    with hosted(site) as url, Reader(browser, url) as reader:
        page = reader.page
        page.goto(f"{url}course/")
        links = page.get_by_role("listitem").get_by_role("link")
        addresses = links.evaluate_all("links => links.map(link => link.href)")
        assert addresses == [f"{url}course/notebooks/index.html?path={name}" for name in NAMES]
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert Axe().run(page).response["violations"] == []
        assert reader.problems == []


def test_a_notebook_runs_to_its_end_and_leads_to_the_next(site, browser):
    with hosted(site) as url, Reader(browser, url) as reader:
        page = reader.page
        page.goto(f"{url}course/")
        # As for a visitor who comes from the playground.
        page.evaluate(
            """async () => {
                await navigator.serviceWorker.register("../service-worker.js");
                await navigator.serviceWorker.ready;
            }"""
        )

        page.get_by_role("link", name="First memories").click()
        reader.run_all()
        printed = reader.printed()
        assert "The staging database runs PostgreSQL 16" in printed[0]
        assert [text.partition(":")[0] for text in printed[-2:]] == ["Unanswered"] * 2
        assert [width > 0 for width in reader.chart_widths()] == [True] * 4
        expect(page.locator("mjx-container").first).to_be_attached(timeout=PATIENCE_MS)
        workers = "async () => (await navigator.serviceWorker.getRegistrations()).map(r => r.scope)"
        assert page.evaluate(workers) == [url]

        with reader.context.expect_page() as opened:
            page.get_by_role("link", name="Ebbinghaus and SM-2").click()
        opened.value.wait_for_url(lambda address: address.endswith(NAMES[1]), wait_until="commit")
        assert reader.problems == []


def test_a_pasted_log_is_fitted_in_the_browser(site, browser):
    reviews = simulated(cards=100)
    text = "\\n".join(",".join(map(str, row)) for row in [Review._fields, *reviews])
    notebook = (site / "course/files" / NAMES[8]).read_text("utf-8")
    pasted = notebook.replace('PASTED = \\"\\"\\"', f'PASTED = \\"\\"\\"{text}')
    with hosted(site) as url, Reader(browser, url) as reader:
        reader.context.route(f"{url}course/files/09*", lambda route: route.fulfill(body=pasted))
        reader.page.goto(f"{url}course/notebooks/index.html?path={NAMES[8]}")
        reader.run_all()
        weights = json.loads("".join(reader.printed()).split("weights = ")[1].splitlines()[0])
        assert weights == pytest.approx(fit_fsrs(reviews).parameters.weights, abs=0.001)
        expect(reader.page.get_by_role("cell", name="later reviews, fitted")).to_be_attached()
        assert [width > 0 for width in reader.chart_widths()] == [True] * 3
        assert reader.problems == []
