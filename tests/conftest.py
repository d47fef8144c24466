"""Rules for the whole suite."""

import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.stores", "tests.brains"]

# The same examples on every run and machine, however slow it is.
settings.register_profile("zenbrain", derandomize=True, deadline=None, database=None)
settings.load_profile("zenbrain")


def _fail_if_skipped(report):
    """In CI everything is installed, so a skip means that something went untested."""
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
