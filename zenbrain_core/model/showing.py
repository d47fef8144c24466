"""Methods with which a result shows itself. They load `display` only when they are called."""

from typing import Any


def brief(value: object) -> str:
    from zenbrain_core.display import results

    return results.brief(value)


def as_html(value: object) -> str:
    from zenbrain_core.display import results

    return results.html(value)


def as_svg(value: object) -> str:
    from zenbrain_core.display import results

    return results.svg(value)


def as_rows(value: object) -> list[dict[str, Any]]:
    """Flat rows, as in `pandas.DataFrame(value.records())`."""
    from zenbrain_core.display import results

    return results.records(value)
