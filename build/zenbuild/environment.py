"""The project's own virtual environment, filled only as far as a command needs."""

import os
import sys
from pathlib import Path

from zenbuild.locking import locked
from zenbuild.project import PINS, ROOT, fingerprint, is_stamped, run, say

VENV = ROOT / ".venv"
EXTRAS = "documents,embeddings,langgraph,mcp,openai,openai-agents,playground,postgres,pydantic-ai"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def for_site() -> Path:
    """The environment's Python, able to build the wheel."""
    _install("site", "-r", PINS / "site.txt")
    return PYTHON


def for_tests() -> Path:
    """The environment's Python, with the project, its extras and the development tools."""
    for_site()
    _install("test", "-r", PINS / "test.txt", "-e", f".[{EXTRAS}]")
    return PYTHON


@locked("environment")
def _install(group: str, *requirements: str | Path) -> None:
    stamp = VENV / f"zenbrain-{group}.stamp"
    # An editable install holds the checkout's path, so a moved checkout installs again.
    digest = fingerprint([PINS / f"{group}.txt", ROOT / "pyproject.toml"], str(ROOT))
    if PYTHON.exists() and is_stamped(stamp, digest):
        return
    if not PYTHON.exists() or not any(VENV.glob("zenbrain-*.stamp")):
        say(f"Making the environment {VENV.name}")
        run("make a virtual environment", sys.executable, "-m", "venv", VENV)
    say(f"Installing the {group} tools")
    run(f"install the {group} tools", PYTHON, "-m", "pip", "install", *requirements)
    stamp.write_text(digest)
