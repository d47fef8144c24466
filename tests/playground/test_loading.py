"""What the static site shows while it loads, and when it can't."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.playground.harness import PATIENCE_MS, Visitor, hosted


@pytest.fixture
def copy(site, tmp_path):
    return shutil.copytree(site, tmp_path / "copy", ignore=shutil.ignore_patterns("course"))


def failure_at(browser, url):
    with Visitor(browser, url) as visitor:
        visitor.load()
        alert = visitor.page.get_by_role("alert")
        expect(alert).to_contain_text("The playground could not run")
        expect(visitor.page.get_by_role("progressbar")).to_be_hidden()
        assert visitor.page.locator("body[data-ready]").count() == 0
        return alert.inner_text()


def test_progress_moves_forward_and_gives_way_to_the_app(browser, site):
    with hosted(site) as url, Visitor(browser, url) as visitor:
        visitor.page.add_init_script(
            """window.shares = [];
            new MutationObserver(() => shares.push(document.getElementById("progress").value))
                .observe(document, {subtree: true, attributeFilter: ["value"]});"""
        )
        visitor.open()
        shares = visitor.page.evaluate("shares")
        assert shares == sorted(shares)
        assert len(set(shares)) > 3
        expect(visitor.page.get_by_role("progressbar")).to_be_hidden()
        assert visitor.problems == []


@pytest.mark.parametrize(
    "name", ["boot.js", "worker.js", "bokeh.min.js", "pyodide.asm.wasm", "*.whl"]
)
def test_a_missing_file_is_named(browser, copy, name):
    [path] = copy.glob(f"*-*/{name}")
    path.unlink()
    with hosted(copy) as url:
        assert f"Could not load {path.name}" in failure_at(browser, url)


def test_a_cut_off_file_is_named(browser, copy):
    [path] = copy.glob("runtime-*/packages.pack")
    path.write_bytes(path.read_bytes()[:1000])
    with hosted(copy) as url:
        assert "packages.pack arrived damaged" in failure_at(browser, url)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("*.whl", "not a zip"), ("*.wasm", "WebAssembly"), ("stdlib.pack", "stdlib.pack arrived")],
)
def test_a_failure_inside_the_runtime_gives_its_cause(browser, copy, name, cause):
    [path] = copy.glob(f"*-*/{name}")
    path.write_bytes(bytes(path.stat().st_size))
    with hosted(copy) as url:
        message = failure_at(browser, url)
    assert cause in message
    assert "Traceback" not in message


def test_opened_as_a_file_it_says_how_to_serve_it(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("python3 build/run.py playground")
    page.close()


def test_what_is_done_before_python_is_up_happens_when_it_is(browser, site):
    with hosted(site) as url, Visitor(browser, url) as visitor:
        page, held = visitor.page, []
        page.route("**/worker.js", lambda route: held.append(route))
        with page.expect_request("**/worker.js", timeout=PATIENCE_MS):
            page.goto(url, timeout=PATIENCE_MS)
        visitor.remember("Typed early", "Fact")
        visitor.click("+1 week")
        page.get_by_label("Ask a question").fill("half a quest")
        expect(page.locator("#waiting")).to_contain_text("2 actions")

        held[0].continue_()
        page.wait_for_selector("body[data-ready]", state="attached", timeout=PATIENCE_MS)
        visitor.settle()
        assert (visitor.texts()[0], visitor.now().day) == ("Typed early", 24)
        page.keyboard.type("ion")
        expect(page.get_by_label("Ask a question")).to_have_value("half a question")
        assert visitor.problems == []


def first_screen(page, root):
    """The main chart's curves, and where it and the buttons are."""
    return page.locator(root).evaluate(
        """(host) => {
            const inside = (node) => [...node.querySelectorAll("*")].flatMap(
                (one) => [one, ...(one.shadowRoot ? inside(one.shadowRoot) : [])]);
            const all = inside(host.shadowRoot ?? host);
            const chart = all.find((one) => one.matches("[data-chart=retention]"));
            const boxes = [chart, ...all.filter((one) => one.matches("button"))].map((one) => {
                const {x, y, width, height} = one.getBoundingClientRect();
                return [x, y, width, height];
            });
            const curves = [...chart.querySelectorAll("polyline")].map((line) =>
                [line.getAttribute("points"), getComputedStyle(line).stroke]);
            return {boxes, curves};
        }"""
    )


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_the_real_chart_is_there_before_python_and_does_not_move(browser, site, width, scheme):
    with hosted(site) as url, Visitor(browser, url, width=width) as visitor:
        page, held = visitor.page, []
        page.emulate_media(color_scheme=scheme)
        page.route("**/worker.js", lambda route: held.append(route))
        with page.expect_request("**/worker.js", timeout=PATIENCE_MS):
            page.goto(url, timeout=PATIENCE_MS)
        expect(page.locator("#first-screen [data-chart=retention]")).to_be_in_viewport()
        before = first_screen(page, "#first-screen")
        assert len(before["curves"]) >= 10

        held[0].continue_()
        page.wait_for_selector("body[data-ready]", state="attached", timeout=PATIENCE_MS)
        expect(page.locator("#first-screen")).to_have_count(0)
        assert first_screen(page, "#app") == before
        assert visitor.problems == []
