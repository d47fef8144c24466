"""The page's HTML. Templates escape every value, so a stored text is never markup."""

import functools
from importlib import resources
from pathlib import Path

import jinja2

from zenbrain_core import NotFoundError
from zenbrain_core.display import plain_names
from zenbrain_playground import databases, depth, imports, packing, stories, views, wording
from zenbrain_playground.scenario import Scenario
from zenbrain_playground.session import Session

# Each is a template, and the element of page.html with that `data-region`.
REGIONS = ("clock", "plot", "timeline", "due", "imported", "switches")
STYLES = (
    "base.css",
    "page.css",
    "controls.css",
    "chart.css",
    "tables.css",
    "views.css",
    "talk.css",
)
FILTERS = (
    "counted",
    "date",
    "days",
    "interval",
    "percent",
    "relative",
    "shortened",
    "span",
    "value",
)
# Only the static site has this folder: compiling templates is slow in the browser.
COMPILED = Path(__file__).with_name("compiled")


def _sources() -> jinja2.BaseLoader:
    return jinja2.PackageLoader("zenbrain_playground")


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.ModuleLoader(COMPILED), _sources()]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    for name in FILTERS:
        templates.filters[name] = getattr(wording, name)
    templates.filters.update(action=plain_names.action, term=plain_names.term)
    templates.globals.update(
        wording=wording, plain_names=plain_names, most_listed=depth.MOST_LISTED
    )
    return templates


def compile_templates(archive: Path) -> None:
    """Write every template as a Python module for COMPILED."""
    _templates().overlay(loader=_sources()).compile_templates(archive, ignore_errors=False)


def static(name: str) -> str:
    return (resources.files("zenbrain_playground") / "static" / name).read_text(encoding="utf-8")


def skeleton(session: Session) -> str:
    """The part that never changes: headings, forms and the main buttons."""
    page = _templates().get_template("page.html")
    return page.render(
        icon=static("icon.svg"),
        live=session.live,
        question=session.suggested_question or wording.ANY_QUESTION,
        most=databases.MOST_BYTES,
        most_imported=imports.MOST_BYTES,
        example=packing.pack(Scenario()),
        stories=stories.STORIES,
    )


def regions(session: Session) -> dict[str, str]:
    """The first screen's regions, and the one view that is open."""
    if session.world is session.live:  # other processes write to it
        session.follow_store()
    try:
        return _regions(session)
    except NotFoundError:
        session.reread()
        return _regions(session)


def _regions(session: Session) -> dict[str, str]:
    screen = views.read(session)
    values = {"session": session, "screen": screen} | depth.READERS[session.view](session, screen)
    files = {name: name for name in REGIONS} | {"view": f"views/{session.view}"}
    return {
        region: _templates().get_template(f"{name}.html").render(values)
        for region, name in files.items()
    }
