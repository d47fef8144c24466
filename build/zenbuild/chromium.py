"""Find a Chromium for the browser tests, or install one."""

import os
import shutil
import subprocess
from pathlib import Path

from zenbuild.project import BuildError, run, say

SETTING = "ZENBRAIN_CHROMIUM"
CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/usr/bin/chromium",
    "/snap/bin/chromium",
    "/opt/google/chrome/chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
)
ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def find_chromium(python: Path) -> str | None:
    """The setting, then PATH and the usual places, then the copy that Playwright keeps."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"{SETTING} is {chosen!r}, which is not a program")
    for candidate in CANDIDATES:
        if found := shutil.which(candidate):
            return found
    asked = subprocess.run(
        [python, "-c", ASK_PLAYWRIGHT], capture_output=True, text=True, check=False
    )
    return shutil.which(asked.stdout.strip()) if asked.returncode == 0 else None


def ensure_chromium(python: Path) -> str:
    if found := find_chromium(python):
        return found
    # As root this is usually a container, which lacks the libraries that Playwright's copy needs.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    installers = [_with_apt] if as_root and shutil.which("apt-get") else []
    failures = []
    for install in (*installers, _with_playwright):
        try:
            install(python)
        except BuildError as error:
            failures.append(str(error))
        if found := find_chromium(python):
            return found
    advice = f"Install Chromium or Chrome, and set {SETTING} to its path if it is not on PATH."
    raise BuildError("\n".join([*failures, advice]))


def _with_apt(_python: Path) -> None:
    say("Installing Chromium with apt-get")
    run("update the package lists", "apt-get", "update")
    run("install Chromium", "apt-get", "install", "-y", "--no-install-recommends", "chromium")


def _with_playwright(python: Path) -> None:
    say("Installing Chromium with Playwright")
    run("download Chromium", python, "-m", "playwright", "install", "--no-shell", "chromium")
