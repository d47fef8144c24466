"""The service worker. Offline here means that the host has really gone."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.playground.harness import PATIENCE_MS, Visitor, hosted
from zenbuild import release
from zenbuild.website import SHELL

UNTIL = """async ([question, patience]) => {
    const deadline = Date.now() + patience;
    while (!(await eval(question))) {
        if (Date.now() > deadline) throw new Error(`Never true: ${question}`);
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}"""
STORED = """Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))
    .then((lists) => lists.flat().map((request) => request.url).join(" "))"""
# Has the browser look for a new service worker, and gives the state in which the newest one ends.
INSTALL = """async () => {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => (worker.onstatechange = resolve));
    }
    return worker.state;
}"""


def until(page, question):
    page.evaluate(UNTIL, [question, PATIENCE_MS])


def stored(page):
    return page.evaluate(f"async () => {STORED}")


def wait_until_stored(page, part, *, present=True):
    negation = "" if present else "!"
    until(page, f"(async () => {negation}(await {STORED}).includes({part!r}))()")


def fetched(page, path):
    return page.evaluate("path => fetch(path).then(answer => answer.text(), () => null)", path)


def publish_again(site, script):
    """Make the site a new release, whose boot.js ends with `script`."""
    [old] = site.glob("app-*")
    app = old.rename(site / "app")
    with (app / "boot.js").open("a") as file:
        file.write(script)
    page = site / release.PAGE
    page.write_bytes(page.read_bytes().replace(old.name.encode(), release.seal(app).name.encode()))
    release.write_service_worker(site, SHELL / release.SERVICE_WORKER)
    return old.name


def test_after_one_visit_it_works_offline(browser, site):
    with hosted(site) as url:
        visitor = Visitor(browser, url).open()
        until(visitor.page, "navigator.serviceWorker.controller")
    with visitor:
        assert "/course/" not in stored(visitor.page)
        visitor.page.goto("about:blank")
        before = visitor.open().now()
        visitor.click("+1 week")
        assert (visitor.now() - before).days == 7
        assert visitor.problems == []


def test_the_next_visit_runs_a_new_release_and_keeps_it_for_offline_use(browser, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "copy", ignore=shutil.ignore_patterns("course"))
    with hosted(copy) as url:
        visitor = Visitor(browser, url).open()
        until(visitor.page, "navigator.serviceWorker.controller")
        old = publish_again(copy, "window.release = 2;")
        # What the two releases share is not downloaded again.
        shutil.rmtree(*copy.glob("runtime-*"))
        visitor.page.goto("about:blank")
        assert visitor.open().page.evaluate("window.release") == 2
        wait_until_stored(visitor.page, old, present=False)
    with visitor:
        visitor.page.goto("about:blank")
        assert visitor.open().page.evaluate("window.release") == 2
        assert visitor.problems == []


def test_it_works_without_service_workers(browser, site):
    with hosted(site) as url, Visitor(browser, url) as visitor:
        visitor.page.add_init_script("delete Navigator.prototype.serviceWorker")
        before = visitor.open().now()
        visitor.click("+1 day")
        assert (visitor.now() - before).days == 1
        assert stored(visitor.page) == ""
        assert visitor.problems == []


# The rest need no Python, so they put the real service worker on a site of a few bytes.


def publish_small(site, word):
    shutil.rmtree(site, ignore_errors=True)
    (site / "app").mkdir(parents=True)
    (site / "app" / "word.js").write_text(f"document.title = {word!r}")
    app = release.seal(site / "app")
    (site / release.PAGE).write_text(f'<script src="{app.name}/word.js"></script>')
    (site / "course").mkdir()
    for name in ("index.html", "a b.txt", "c.txt"):
        (site / "course" / name).write_text(f"{name} of {word}")
    release.write_service_worker(site, SHELL / release.SERVICE_WORKER)
    return app


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def visit(page, url):
    page.goto(url)
    return page.evaluate(INSTALL)


@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: path.write_text("0")], ids=["missing", "altered"]
)
def test_a_half_published_release_leaves_the_stored_one_whole(page, tmp_path, damage):
    site = tmp_path / "site"
    publish_small(site, "one")
    with hosted(site) as url:
        assert visit(page, url) == "activated"
        damage(publish_small(site, "two") / "word.js")
        page.evaluate(INSTALL)
    page.goto(f"{url}?from=mail#scenario")
    expect(page).to_have_title("one")


def test_sites_on_one_origin_keep_to_their_own_paths(page, tmp_path):
    site = tmp_path / "site"
    publish_small(site, "outer")
    for name in ("visited", "unvisited"):
        publish_small(site / name, name)
    with hosted(site) as url:
        visit(page, url)
        visit(page, f"{url}visited/")
    for path, title in (("", "outer"), ("visited/index.html", "visited")):
        page.goto(url + path)
        expect(page).to_have_title(title)
    with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
        page.goto(f"{url}unvisited/")


def test_the_course_is_kept_as_far_as_it_was_visited(page, tmp_path):
    site = tmp_path / "site"
    publish_small(site, "one")
    with hosted(site) as url:
        visit(page, url)
        page.goto(f"{url}course/")
        assert fetched(page, "a b.txt?v=1") == "a b.txt of one"
        wait_until_stored(page, "course/index.html")
        wait_until_stored(page, "b.txt")
    page.goto(f"{url}course/")
    expect(page.locator("body")).to_have_text("index.html of one")
    assert fetched(page, "a b.txt") == "a b.txt of one"
    assert fetched(page, "c.txt") is None


def test_an_old_course_never_fills_in_for_a_new_one(page, tmp_path):
    site = tmp_path / "site"
    publish_small(site, "one")
    with hosted(site) as url:
        visit(page, url)
        page.reload()
        fetched(page, "course/c.txt")
        wait_until_stored(page, "c.txt")
        publish_small(site, "two")
        (site / release.SERVICE_WORKER).unlink()
        assert fetched(page, "course/a b.txt") == "a b.txt of two"
        wait_until_stored(page, "c.txt", present=False)
    assert fetched(page, "course/c.txt") is None
