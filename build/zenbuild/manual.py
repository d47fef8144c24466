"""Publish docs/ as a static manual, with MkDocs. Its settings are in build/manual/."""

import sys
from pathlib import Path

from zenbuild.environment import PYTHON, VENV
from zenbuild.locking import locked
from zenbuild.project import CACHE, PINS, ROOT, fingerprint, is_stamped, run, say

SETTINGS = ROOT / "build" / "manual" / "mkdocs.yml"
# An environment of its own, so that its pins never compete with those of the tests.
TOOLS = CACHE / "manual-tools"


@locked("manual")
def build_manual(target: Path) -> None:
    command = ("-m", "mkdocs", "build", "--config-file", SETTINGS, "--site-dir", target)
    run("build the manual", _tools(), *command, settings={"PYTHONPATH": str(ROOT)})
    # Source maps, and stemmers for languages that the manual isn't written in.
    for unused in (*target.rglob("*.map"), *target.glob("assets/javascripts/lunr/**/*.js")):
        unused.unlink()
    (target / "404.html").unlink()  # Its links work only at the root of a host.


def _tools() -> Path:
    """A Python that has the pinned MkDocs."""
    python, pins = TOOLS / PYTHON.relative_to(VENV), PINS / "manual.txt"
    stamp, digest = TOOLS / "pins.stamp", fingerprint([pins])
    if not (python.exists() and is_stamped(stamp, digest)):
        say("Installing the manual's tools")
        run("make a virtual environment", sys.executable, "-m", "venv", "--clear", TOOLS)
        install = ("-m", "pip", "install", "--no-compile", "-r", pins)
        run("install the manual's tools", python, *install)
        stamp.write_text(digest)
    return python
