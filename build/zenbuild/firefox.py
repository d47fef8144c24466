"""Find a Firefox for the browser tests, or install one."""

import os
import shutil

from zenbuild.project import BuildError, run, say

SETTING = "ZENBRAIN_FIREFOX"
CANDIDATES = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
)


def find_firefox() -> str | None:
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"{SETTING} is {chosen!r}, which is not a program")
    return next(filter(None, map(shutil.which, CANDIDATES)), None)


def ensure_firefox() -> str:
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if not find_firefox() and as_root and shutil.which("apt-get"):
        say("Installing Firefox with apt-get")
        run("update the package lists", "apt-get", "update")
        run("install Firefox", "apt-get", "install", "-y", "--no-install-recommends", "firefox-esr")
    if found := find_firefox():
        return found
    raise BuildError(f"Install Firefox, and set {SETTING} to its path if it is not on PATH.")
