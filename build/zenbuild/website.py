"""Assemble the self-contained static site in dist/site."""

import json
import re
import shutil
import tempfile
import zipfile
from pathlib import Path

from zenbuild import environment
from zenbuild.assets import Runtime, fetch_runtime, fetch_wheels
from zenbuild.bundle import find_node, make_bundle
from zenbuild.locking import locked
from zenbuild.project import DIST, ROOT, SITE, fingerprint, is_stamped, run, say, sha256

SOURCES = ("zenbrain_core", "playground", "build", "pyproject.toml", "README.md", "LICENSE")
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
    runtime = Runtime.pinned()
    runtime_files = fetch_runtime(runtime)
    wheels = fetch_wheels(runtime, python)
    bundle = make_bundle(runtime_files, wheels, node)

    say("Building the wheel and the site")
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(SHELL, SITE)
    for name in ("base.css", "icon.svg"):
        shutil.copy(STATIC / name, SITE)
    pyodide = SITE / f"pyodide-{runtime.version}{'-pyc' if node else ''}"
    shutil.copytree(runtime_files, pyodide)
    shutil.copy(bundle / "python_stdlib.zip", pyodide)
    shutil.copy(bundle / "packages.zip", SITE)
    wheel = _build_wheel(python)
    manifest = {
        "pyodide": f"{pyodide.relative_to(SITE).as_posix()}/",
        "runtime": [_describe(pyodide / name, by_hash=False) for name in runtime.files],
        "scripts": [_describe(script) for script in _copy_front_end(wheels)],
        "packages": _describe(SITE / "packages.zip"),
        "wheel": _describe(wheel),
    }
    (SITE / "build.json").write_text(json.dumps(manifest, indent=2))
    STAMP.write_text(fingerprint([SITE], sources))
    return SITE


def _build_wheel(python: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        run("build the wheel", python, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch)
        return Path(shutil.copy(next(Path(scratch).glob("*.whl")), SITE))


def _copy_front_end(wheels: list[Path]) -> list[Path]:
    """Copy the JavaScript and CSS of Bokeh and Panel out of their wheels; return the scripts."""
    scripts = {name: SITE / "vendor" / Path(name).name for name in SCRIPTS}
    for path in wheels:
        version = path.name.split("-")[1]
        with zipfile.ZipFile(path) as wheel:
            for name in wheel.namelist():
                if name in scripts:
                    target = scripts[name]
                elif PANEL_STYLES.fullmatch(name):
                    # Where Panel looks, given PANEL_CDN_ROOT.
                    target = SITE / "vendor" / "panel" / version / name.removeprefix("panel/")
                else:
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(wheel.read(name))
    return list(scripts.values())


def _describe(path: Path, *, by_hash: bool = True) -> dict[str, str | int]:
    """The hash in the address keeps a browser from mixing cached files of two releases.

    Pyodide asks for its own files by their bare names, so they have the version in their folder.
    """
    url = path.relative_to(SITE).as_posix() + (f"?v={sha256(path)[:12]}" if by_hash else "")
    return {"name": path.name, "url": url, "bytes": path.stat().st_size}
