from tests.playground.fixtures import browser, site  # noqa: F401
