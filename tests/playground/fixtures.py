"""Fixtures of the playground's tests and the packaging tests."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from zenbrain_core import MemoryCoordinator, SimulatedClock
from zenbrain_playground import example
from zenbuild.chromium import ensure_chromium
from zenbuild.website import copy_of_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return copy_of_site(tmp_path_factory.mktemp("built") / "site")


# Playwright keeps an event loop running in this thread, so it must not outlive its module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=ensure_chromium(Path(sys.executable)))


@pytest.fixture
def clock():
    return SimulatedClock(example.START)


@pytest.fixture
def brain(clock):
    """The example in CPython, on which a test repeats the page's steps through the public API."""
    with MemoryCoordinator(clock=clock, seed=example.SEED) as brain:
        example.play(brain, clock)
        yield brain
