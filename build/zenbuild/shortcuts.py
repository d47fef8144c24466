"""Edits that make Panel and Bokeh start faster in the browser, and leave what they draw alone.

Both are pinned by hash, so each edit meets the source that it was written for. If a new pin moves
the text that an edit looks for, the build fails.
"""

import ast
from pathlib import Path

from zenbuild.archives import Files
from zenbuild.project import BuildError

HELPERS = [Path(__file__).with_name(name) for name in ("lazy_package.py", "lazy_templates.py")]
# These import every widget, pane and template there is. An app uses a handful.
LAZY_PACKAGES = ("panel", "panel/layout", "panel/pane", "panel/theme", "panel/widgets")

# (file, text, its replacement)
EDITS = (
    # Each of Bokeh's classes lists its keyword arguments and their defaults, for help() alone.
    (
        "bokeh/model/model.py",
        "kws = set(cls.properties()) - set(cls._args) - omissions",
        "kws = ()",
    ),
    # Both compile their templates for servers and notebooks as they are imported.
    *(
        (
            name,
            "    return Environment(",
            "    from _lazy_templates import LazyEnvironment\n    return LazyEnvironment(",
        )
        for name in ("bokeh/core/templates.py", "panel/io/resources.py")
    ),
    # Panel picks a pane for a bare object among the panes imported so far, so it needs them all.
    (
        "panel/pane/base.py",
        "        descendents = []\n",
        "        import panel\n"
        "        panel.import_all()\n"
        "        panel.pane.import_all()\n"
        "        descendents = []\n",
    ),
)


def with_shortcuts(files: Files) -> Files:
    edited = files | {f"_{helper.name}": helper.read_bytes() for helper in HELPERS}
    for name, text, replacement in EDITS:
        source = edited[name].decode()
        if source.count(text) != 1:
            raise BuildError(f"{name} no longer has exactly one {text!r}: see {__file__}")
        edited[name] = source.replace(text, replacement).encode()
    for package in LAZY_PACKAGES:
        name = f"{package}/__init__.py"
        edited[name] = made_lazy(edited[name].decode()).encode()
    # Panel's modules import each other in circles, which only resolve when entered here.
    edited["panel/__init__.py"] += b"from . import reactive\n"
    return edited


def made_lazy(source: str) -> str:
    """An `__init__.py` whose relative imports happen when their names are first used."""
    origins: dict[str, tuple[str, str | None]] = {}
    kept = []
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom) and statement.level:
            dots = "." * statement.level
            for alias in statement.names:
                origins[alias.asname or alias.name] = (
                    (dots + statement.module, alias.name)
                    if statement.module
                    else (dots + alias.name, None)
                )
        else:
            kept.append(ast.unparse(statement))
    return "\n".join([*kept, "import _lazy_package", f"_lazy_package.defer(__name__, {origins})\n"])
