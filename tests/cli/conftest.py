"""Every test has its own home and folder, and none sees the user's stores."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from zenbrain_core.cli import main

ROOT = Path(__file__).parents[2]


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home. The current folder is `tmp_path / "work"`, which is no project yet."""
    home, work = tmp_path / "home", tmp_path / "work"
    home.mkdir()
    work.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("ZENBRAIN_HOME", str(home / ".zenbrain"))
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}{os.pathsep}{ROOT / 'playground'}")
    for name in ("ZENBRAIN_DB", "ZENBRAIN_DEBUG", "NO_COLOR", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name in ("ZENBRAIN_PROJECT", "CLAUDE_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(work)
    return home


@pytest.fixture
def project(tmp_path):
    """Makes the current folder a project."""
    (tmp_path / "work" / ".zenbrain").mkdir()
    return tmp_path / "work"


@pytest.fixture
def zenbrain(capsys, monkeypatch):
    """Runs a command in this process."""

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = main(list(map(str, arguments)))
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def ask(zenbrain):
    """Runs a command that must succeed, and reads its JSON."""

    def run(*arguments, stdin=""):
        result = zenbrain("--json", *arguments, stdin=stdin)
        assert result.code == 0, result.err
        return json.loads(result.out)

    return run


@pytest.fixture
def process():
    """Runs a command as a process, with these variables. Its output is bytes."""

    def run(*arguments, stdin=b"", **variables):
        command = [sys.executable, "-m", "zenbrain_core", *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | variables)

    return run
