"""build/run.py in a fresh copy of the project, on a PATH without Node."""

import gzip
import io
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.packaging.checkout import copy_sources, isolated, output
from tests.playground.harness import Visitor, hosted, launched
from zenbuild.assets import MIRROR_SETTING, Runtime, fetch_runtime
from zenbuild.bytecode import find_node
from zenbuild.project import BuildError

RUN = sys.executable, "build/run.py"


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """A built copy, and its settings. The mirror is gone afterwards, so rebuilds use the cache."""
    folder = tmp_path_factory.mktemp("fresh")
    clone = copy_sources(folder / "clone")
    with hosted(fetch_runtime(Runtime.pinned())) as mirror:
        settings = {"PATH": str(folder / "no-programs"), MIRROR_SETTING: mirror}
        output(*RUN, "site", cwd=clone, **settings)
    return clone, settings


def suffixes(site, pack):
    [path] = site.glob(f"*-*/{pack}.pack")
    with zipfile.ZipFile(io.BytesIO(gzip.decompress(path.read_bytes()))) as content:
        return {Path(name).suffix for name in content.namelist()}


def test_without_node_the_playground_is_built_and_served(fresh, browser):
    clone, settings = fresh
    assert ".pyc" not in suffixes(clone / "dist/site", "packages")
    with (
        launched(*RUN, "playground", cwd=clone, env=isolated(**settings)) as url,
        Visitor(browser, url) as visitor,
    ):
        visitor.open().remember("Tea is at four", "Fact")
        expect(visitor.region("table")).to_contain_text("Tea is at four")
        assert visitor.problems == []


def test_the_site_is_precompiled_when_node_is_there(site):
    for pack in ("packages", "stdlib"):
        assert suffixes(site, pack) & {".py", ".pyc"} == {".pyc" if find_node() else ".py"}


def test_a_rebuild_with_nothing_changed_writes_nothing(fresh):
    clone, settings = fresh
    index = clone / "dist/site/index.html"
    written = index.stat().st_mtime_ns
    assert "up to date" in output(*RUN, "site", cwd=clone, **settings)
    assert index.stat().st_mtime_ns == written


@pytest.mark.parametrize(
    ("source", "shipped"),
    [
        ("zenbrain_core/errors.py", "zenbrain_core/errors.py"),
        ("zenbrain_core/added.txt", "zenbrain_core/added.txt"),
        ("playground/zenbrain_playground/static/page.css", "zenbrain_playground/static/page.css"),
        ("playground/shell/boot.js", "boot.js"),
    ],
)
def test_a_change_of_any_source_reaches_the_site(fresh, source, shipped):
    clone, settings = fresh
    with (clone / source).open("a") as file:
        file.write("\n\n")
    output(*RUN, "site", cwd=clone, **settings)
    [app] = clone.glob("dist/site/app-*")
    place = zipfile.Path(*app.glob("*.whl")) if shipped.startswith("zenbrain") else app
    assert (place / shipped).read_bytes() == (clone / source).read_bytes()


def test_a_damaged_site_is_built_again(fresh):
    clone, settings = fresh
    [pack] = clone.glob("dist/site/runtime-*/packages.pack")
    pack.unlink()
    output(*RUN, "site", cwd=clone, **settings)
    assert pack.exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_text("changed"), "pyodide.mjs does not match its pinned hash"),
        (Path.unlink, "could not fetch .*pyodide.mjs"),
    ],
    ids=["altered", "missing"],
)
def test_a_bad_mirror_is_refused(tmp_path, monkeypatch, damage, message):
    runtime = Runtime.pinned()
    folder = shutil.copytree(fetch_runtime(runtime), tmp_path / "mirror")
    damage(folder / "pyodide.mjs")
    with hosted(folder) as mirror:
        monkeypatch.setenv(MIRROR_SETTING, mirror)
        with pytest.raises(BuildError, match=message):
            fetch_runtime(runtime, cache=tmp_path / "cache")
