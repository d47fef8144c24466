"""The page's HTML. Templates escape every value, so a stored text is never markup."""

import functools
from importlib import resources

import jinja2

from zenbrain_playground import wording
from zenbrain_playground.views import View

# Each is a template, and the element of page.html with that `data-region`.
REGIONS = ("clock", "labels", "models", "table", "due", "report", "hits")


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("zenbrain_playground"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for format_ in ("action", "date", "days", "percent", "relative", "term", "value"):
        templates.filters[format_] = getattr(wording, format_)
    templates.globals["MODELS"] = wording.MODELS
    return templates


def static(name: str) -> str:
    return (resources.files("zenbrain_playground") / "static" / name).read_text(encoding="utf-8")


def skeleton() -> str:
    """The part that never changes: headings, forms and the main buttons."""
    return _templates().get_template("page.html").render(icon=static("icon.svg"))


def regions(view: View) -> dict[str, str]:
    return {name: _templates().get_template(f"{name}.html").render(view=view) for name in REGIONS}
