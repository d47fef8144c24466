"""Put the notebooks, and a JupyterLite that runs them, into a folder of the site."""

import hashlib
import html
import io
import json
import shutil
import zipfile
from pathlib import Path
from string import Template
from typing import Any

from zenbuild import jupyterlite
from zenbuild.assets import Runtime
from zenbuild.jupyterlite import KERNEL, PACKAGES, project_of, write
from zenbuild.project import ROOT, sha256

NOTEBOOKS = ROOT / "notebooks"
LISTING = Path(__file__).with_name("course.html")
ICON = ROOT / "playground" / "zenbrain_playground" / "static" / "icon.svg"
KERNEL_SPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# A fixed date keeps the build repeatable.
WRITTEN = "2026-01-01T00:00:00Z"
DISABLED = [
    # On its first start it unregisters every service worker of the origin, the playground's too.
    "@jupyterlite/application-extension:service-worker-manager",
    # These need a Jupyter server: for the icons, and for a true time of saving.
    "@jupyter-notebook/notebook-extension:tab-icon",
    "@jupyter-notebook/notebook-extension:checkpoints",
]
SETTINGS = {
    # Cells that are out of view stay in the page, for the browser's search and screen readers.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


def build_course(target: Path, wheel: Path, python: Path) -> None:
    """`wheel` is the engine that the notebooks will import."""
    runtime = Runtime.pinned()
    shutil.copytree(jupyterlite.unpacked(runtime, python), target)
    notebooks = {
        path.name: json.loads(path.read_bytes()) for path in sorted(NOTEBOOKS.glob("*.ipynb"))
    }
    _add_contents(target, notebooks)
    _add_listing(target, notebooks)
    _add_package(target, wheel.name, wheel.read_bytes())
    _add_package(target, "coursekit-0.zip", _zipped(NOTEBOOKS / "coursekit.py"))
    _configure(target, runtime, _lock(target, runtime))


def _add_contents(target: Path, notebooks: dict[str, Any]) -> None:
    """The files, and their folder's listing as Jupyter's contents API would give it."""
    shared = {"created": WRITTEN, "last_modified": WRITTEN, "mimetype": None, "writable": True}
    entries = []
    for name, notebook in notebooks.items():
        metadata = notebook["metadata"] | {"kernelspec": KERNEL_SPEC}
        size = _write_json(target / "files" / name, notebook | {"metadata": metadata})
        entry = {"name": name, "path": name, "type": "notebook", "size": size}
        entries.append(shared | entry | {"content": None, "format": None})
    folder = {"name": "", "path": "", "type": "directory", "format": "json", "content": entries}
    _write_json(target / "api/contents/all.json", shared | folder)


def _add_listing(target: Path, notebooks: dict[str, Any]) -> None:
    """Each notebook opens with its title and a line on what it is about."""
    items = []
    for name, notebook in notebooks.items():
        title, summary, *_ = html.escape("".join(notebook["cells"][0]["source"])).split("\n\n")
        link = f'<a href="notebooks/index.html?path={name}">{title.partition(". ")[2]}</a>'
        items.append(f"<li>{link}<p>{summary}</p></li>")
    page = Template(LISTING.read_text("utf-8")).substitute(notebooks="\n".join(items))
    write(target / "index.html", page.encode())
    shutil.copy(ICON, target)


def _add_package(target: Path, name: str, content: bytes) -> None:
    """These change under one name, so the hash in the address keeps a stale copy away."""
    write(target / PACKAGES / hashlib.sha256(content).hexdigest()[:12] / name, content)


def _zipped(module: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo(module.name), module.read_bytes())
    return content.getvalue()


def _lock(target: Path, runtime: Runtime) -> list[str]:
    """Write a lock file of just our packages, so Pyodide asks no index. Return their names."""
    folder = target / PACKAGES
    packages = {
        project_of(path): {
            "name": project_of(path),
            "version": path.stem.split("-")[1],
            "file_name": path.relative_to(folder).as_posix(),
            "sha256": sha256(path),
            "install_dir": "site",
            "package_type": "package",
            "depends": [],
            "imports": [],
        }
        for path in sorted(folder.rglob("*.*"))
    }
    stock = target / jupyterlite.runtime_folder(runtime) / "pyodide-lock.json"
    info = json.loads(stock.read_bytes())["info"]
    _write_json(folder / "lock.json", {"info": info, "packages": packages})
    return list(packages)


def _configure(target: Path, runtime: Runtime, packages: list[str]) -> None:
    lock = f"{PACKAGES}/lock.json"
    kernel = {
        "pyodideUrl": f"./{jupyterlite.runtime_folder(runtime)}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "lockFileURL": f"./{lock}?v={sha256(target / lock)[:12]}",
            "packages": packages,
        },
    }
    path = target / "jupyter-lite.json"
    config = json.loads(path.read_bytes())
    config["jupyter-config-data"] |= {
        "appName": "ZenBrain course",
        "contentsAllJsonFile": "all.json",
        "disabledExtensions": DISABLED,
        "federated_extensions": [jupyterlite.kernel_entry(target)],
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": SETTINGS,
    }
    _write_json(path, config)


def _write_json(path: Path, value: object) -> int:
    content = json.dumps(value, indent=1).encode()
    write(path, content)
    return len(content)
