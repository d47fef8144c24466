"""Assemble the self-contained static site in dist/site."""

import json
import os
import re
import shutil
import tempfile
import zipfile
from pathlib import Path
from string import Template

from zenbuild import archives, environment, release
from zenbuild.archives import Files
from zenbuild.assets import Runtime, fetch_runtime, fetch_wheels
from zenbuild.bundle import make_bundle
from zenbuild.bytecode import compiled, find_node
from zenbuild.course import build_course
from zenbuild.locking import locked
from zenbuild.manual import build_manual
from zenbuild.project import DIST, ROOT, SITE, BuildError, fingerprint, is_stamped, run, say

SOURCES = (
    "zenbrain_core",
    "playground",
    "notebooks",
    "docs",
    "build",
    "pyproject.toml",
    "README.md",
    "LICENSE",
)
STAMP = DIST / "site.stamp"
SHELL = ROOT / "playground" / "shell"
STATIC = ROOT / "playground" / "zenbrain_playground" / "static"

# Paths inside the wheels of Bokeh and Panel. The scripts are in the order in which they load.
SCRIPTS = (
    "bokeh/server/static/js/bokeh.min.js",
    "bokeh/server/static/js/bokeh-widgets.min.js",
    "bokeh/server/static/js/bokeh-tables.min.js",
    "panel/dist/bundled/reactiveesm/es-module-shims@^1.10.0/dist/es-module-shims.min.js",
    "panel/dist/panel.min.js",
)
PANEL_STYLES = re.compile(r"panel/dist/(css|bundled/theme)/.*\.css")
# The page imports these only for an upload, or never, so they are not worth the larger download.
NOT_PRECOMPILED = (
    "agents/",
    "cli/",
    "content/",
    "doctor/",
    "exchange/",
    "fitting/",
    "integrations/",
    "mcp/",
    "storage/postgres/",
    "text/meetings/",
    "workspace/",
)
FIRST_SCREEN = ROOT / "build" / "first_screen.py"


@locked("site")
def copy_of_site(target: Path) -> Path:
    """The current site in a folder of its own, which a later build leaves alone."""
    return Path(shutil.copytree(build_site(), target))


@locked("site")
def build_site() -> Path:
    """Build the site, unless it is intact and none of its sources has changed."""
    node = find_node()
    sources = fingerprint([ROOT / name for name in SOURCES], bool(node))
    if is_stamped(STAMP, fingerprint([SITE], sources)):
        say("The site is up to date")
        return SITE

    python = environment.for_site()
    pinned = Runtime.pinned()
    pyodide = fetch_runtime(pinned)
    wheels = fetch_wheels(pinned, python)
    packs = make_bundle(pyodide, wheels, node)

    say("Building the wheel and the site")
    shutil.rmtree(SITE, ignore_errors=True)
    runtime = _write_runtime(pyodide, packs, wheels)
    first_screen, templates = _first_screen(python, wheels)
    app = _write_app(python, node, pyodide, templates)
    _write_page(runtime, app, first_screen)
    build_course(SITE / "course", next(app.glob("*.whl")), python)
    release.write_service_worker(SITE, SHELL / release.SERVICE_WORKER)
    build_manual(SITE / "docs")  # Last, so that the service worker neither lists nor keeps it.
    STAMP.write_text(fingerprint([SITE], sources))
    return SITE


def _write_runtime(pyodide: Path, packs: Path, wheels: list[Path]) -> Path:
    """What changes only with a pin: Pyodide, the packages, and their JavaScript and CSS."""
    folder = SITE / "runtime"
    shutil.copytree(pyodide, folder, ignore=shutil.ignore_patterns("python_stdlib.zip"))
    shutil.copytree(packs, folder, dirs_exist_ok=True)
    for path in wheels:
        version = path.name.split("-")[1]
        with zipfile.ZipFile(path) as wheel:
            for name in wheel.namelist():
                if name in SCRIPTS:
                    target = folder / Path(name).name
                elif PANEL_STYLES.fullmatch(name):
                    # Where Panel looks, given PANEL_CDN_ROOT.
                    target = folder / "panel" / version / name.removeprefix("panel/")
                else:
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(wheel.read(name))
    return release.seal(folder)


def _write_app(python: Path, node: str | None, pyodide: Path, templates: Files) -> Path:
    """The project's own part: the shell, the wheel and, with Node, bytecode and templates."""
    folder = SITE / "app"
    at_the_top = shutil.ignore_patterns(release.PAGE, release.SERVICE_WORKER)
    shutil.copytree(SHELL, folder, ignore=at_the_top)
    for name in ("base.css", "icon.svg"):
        shutil.copy(STATIC / name, folder)
    run("build the wheel", python, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
    if node:
        modules = precompiled(archives.read_zip(next(folder.glob("*.whl")))) | templates
        bytecode = compiled(modules, "beside", node, pyodide) | templates
        (folder / "bytecode.pack").write_bytes(archives.packed(bytecode))
    return release.seal(folder)


def precompiled(wheel: Files) -> Files:
    """The wheel less the folders of `NOT_PRECOMPILED`, each of which must still be there."""
    folders = tuple(f"zenbrain_core/{folder}" for folder in NOT_PRECOMPILED)
    for folder in folders:
        if not any(name.startswith(folder) for name in wheel):
            raise BuildError(f"NOT_PRECOMPILED names {folder}, which the wheel no longer has")
    return {name: content for name, content in wheel.items() if not name.startswith(folders)}


def _first_screen(python: Path, wheels: list[Path]) -> tuple[str, Files]:
    """Its HTML, and the compiled templates. Made from the checkout with the browser's own Jinja."""
    jinja = [wheel for wheel in wheels if wheel.name.startswith(("jinja2-", "markupsafe-"))]
    imports = {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, ROOT / "playground", *jinja)))}
    with tempfile.TemporaryDirectory() as scratch:
        run("draw the first screen", python, FIRST_SCREEN, scratch, settings=imports)
        screen = Path(scratch, "screen.html").read_text(encoding="utf-8")
        modules = archives.read_zip(Path(scratch, "templates.zip"))
    return screen, {f"zenbrain_playground/compiled/{name}": modules[name] for name in modules}


def _write_page(runtime: Path, app: Path, first_screen: str) -> None:
    files = {
        "wasm": runtime / "pyodide.asm.wasm",
        "stdlib": runtime / "stdlib.pack",
        "packages": runtime / "packages.pack",
        "wheel": next(app.glob("*.whl")),
        "bytecode": app / "bytecode.pack",
    }
    manifest = {
        "pyodide": f"{runtime.name}/",
        "panel": f"{runtime.name}/panel/",
        "worker": f"{app.name}/worker.js",
        "scripts": [_describe(runtime / Path(name).name) for name in SCRIPTS],
        "files": {key: _describe(path) for key, path in files.items() if path.exists()},
    }
    template = Template((SHELL / release.PAGE).read_text(encoding="utf-8"))
    page = template.substitute(app=app.name, build=json.dumps(manifest), first_screen=first_screen)
    (SITE / release.PAGE).write_text(page, encoding="utf-8")


def _describe(path: Path) -> dict[str, str | int]:
    url = path.relative_to(SITE).as_posix()
    return {"name": path.name, "url": url, "bytes": path.stat().st_size}
