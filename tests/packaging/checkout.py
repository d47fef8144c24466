"""Copies of the project, and commands run away from the real one."""

import os
import shutil
import subprocess

from zenbuild.project import ROOT
from zenbuild.website import SOURCES


def copy_sources(target):
    """What a fresh clone would hold for a build, with the edits that are not committed yet."""
    target.mkdir()
    for name in (*SOURCES, ".gitignore"):
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, target)
    return target


def isolated(**settings):
    """The environment without what would lead Python or git back to the checkout."""
    leaks = ("PYTHONPATH", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")
    return {name: value for name, value in os.environ.items() if name not in leaks} | settings


def attempt(*command, cwd, **settings):
    return subprocess.run(
        command, cwd=cwd, env=isolated(**settings), capture_output=True, text=True, check=False
    )


def output(*command, cwd, **settings):
    done = attempt(*command, cwd=cwd, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
