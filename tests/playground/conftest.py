from tests.playground.fixtures import brain, browser, clock, site  # noqa: F401
