"""The wheel that the site ships, and a git URL, installed outside the checkout."""

import email
import os
import re
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.packaging.checkout import attempt, copy_sources, isolated, output
from tests.playground.harness import Visitor, launched
from zenbuild.project import ROOT


@pytest.fixture(scope="module")
def wheel(site):
    [path] = site.glob("app-*/*.whl")
    return path


def install(requirement, folder):
    """Make an environment in `folder`, and return the place of its programs."""
    output(sys.executable, "-m", "venv", "venv", cwd=folder)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    output(programs / "python", "-m", "pip", "install", "--no-compile", requirement, cwd=folder)
    return programs


@pytest.fixture(scope="module", params=["wheel", "git"])
def bare(request, wheel, tmp_path_factory):
    """An install without extras."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        return install(wheel, folder)
    clone = copy_sources(folder / "clone")
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for arguments in ("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "Copy"):
        output(*git, *arguments, cwd=clone)
    return install(f"git+{clone.as_uri()}", folder)


def test_the_wheel_is_pure_typed_and_requires_nothing(wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        [metadata] = [archive.read(name) for name in names if name.endswith("/METADATA")]
    assert {"zenbrain_core/py.typed", "zenbrain_playground/py.typed"} <= set(names)
    assert all(name.startswith("zenbrain_") for name in names)
    requirements = email.message_from_bytes(metadata).get_all("Requires-Dist")
    assert [line for line in requirements if "extra ==" not in line] == []


def test_the_readme_example_runs(bare, tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    assert output(bare / "python", "-c", example, cwd=tmp_path).strip()


def test_the_command_has_two_names(bare, wheel, tmp_path):
    version = f"zenbrain {wheel.name.split('-')[1]}\n"
    assert output(bare / "zenbrain", "--version", cwd=tmp_path) == version
    assert output(bare / "python", "-m", "zenbrain_core", "--version", cwd=tmp_path) == version


def test_without_its_extra_the_playground_says_what_to_install(bare, tmp_path):
    done = attempt(bare / "zenbrain", "playground", "--no-browser", cwd=tmp_path)
    assert done.returncode == 1
    assert 'pip install ".[playground]"' in done.stderr
    assert "Traceback" not in done.stderr


def test_with_its_extra_the_playground_is_served(wheel, browser, tmp_path):
    programs = install(f"{wheel}[playground]", tmp_path)
    with (
        launched(programs / "zenbrain", "playground", cwd=tmp_path, env=isolated()) as url,
        Visitor(browser, url) as visitor,
    ):
        assert url.startswith("http://127.0.0.1:")
        visitor.open().remember("Tea is at four", "Fact")
        expect(visitor.region("table")).to_contain_text("Tea is at four")
        assert visitor.problems == []
