"""The edits that the site makes to Panel and Bokeh, tried on the same wheels in CPython."""

import sys
from pathlib import Path

import pytest

from tests.packaging.checkout import output
from zenbuild.archives import read_zip
from zenbuild.assets import Runtime, fetch_wheels
from zenbuild.bundle import NOT_CODE
from zenbuild.project import BuildError
from zenbuild.shortcuts import with_shortcuts

# Every name that Panel exports, the panes it picks, a chart with all its defaults, and templates.
DESCRIBE = """
import importlib, inspect, re
import panel
from bokeh.core import templates
from bokeh.core.serialization import Serializer
from bokeh.plotting import figure

plot = figure()
plot.scatter([1], [2], 9, "square", color="red")
plot.vbar([1], 0.5, [2])
print([type(panel.panel(bare)).__name__ for bare in (plot, "text", lambda: 1)])
for model in sorted(plot.references(), key=lambda model: model.id):
    values = sorted(model.properties_with_values(include_undefined=True).items())
    print(re.sub("0x[0-9a-f]+", "", repr(values)))
print(Serializer().encode(plot))
print(templates.FILE.render(title="A page", docs=[], plot_script="", macros=templates.MACROS))
print(panel.io.resources.ERROR_TEMPLATE.render(error="An error"))
for package in ("panel", "panel.layout", "panel.pane", "panel.theme", "panel.widgets"):
    module = importlib.import_module(package)
    for name in module.__all__:
        value = getattr(module, name, None)
        kind = "module" if inspect.ismodule(value) else type(value)
        print(package, name, kind, getattr(value, "__name__", None))
"""


@pytest.fixture(scope="module")
def originals():
    files = {}
    for wheel in fetch_wheels(Runtime.pinned(), Path(sys.executable)):
        if wheel.name.startswith(("bokeh-", "panel-")):
            files |= read_zip(wheel, without=NOT_CODE)
    return files


@pytest.fixture(scope="module")
def edited(originals, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited")
    for name, content in with_shortcuts(originals).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def python(script, cwd):
    return output(sys.executable, "-c", script, cwd=cwd, PYTHONHASHSEED="0")


def test_panel_and_bokeh_give_the_same_answers(edited, tmp_path):
    assert python(DESCRIBE, edited) == python(DESCRIBE, tmp_path)


def test_panel_imports_only_what_is_asked_for(edited):
    loaded = python("import sys; from panel.pane import Bokeh; print(*sys.modules)", edited).split()
    assert "panel.pane.plot" in loaded
    assert not {"panel.chat", "panel.pane.vega", "panel.widgets.tables"} & set(loaded)


def test_an_edit_that_no_longer_fits_stops_the_build(originals):
    with pytest.raises(BuildError, match=r"model\.py no longer has"):
        with_shortcuts(originals | {"bokeh/model/model.py": b""})
