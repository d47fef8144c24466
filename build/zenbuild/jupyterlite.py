"""Unpack JupyterLite, Pyodide and the kernel's wheels: all of the course that seldom changes."""

import json
import re
import shutil
import tarfile
import zipfile
from pathlib import Path, PurePosixPath

from zenbuild.assets import Runtime, fetch_runtime
from zenbuild.project import CACHE, PINS, fingerprint, is_stamped, run, say, sha256

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSION = f"extensions/{KERNEL}"
PACKAGES = "packages"
# Source maps are three quarters of the app.
UNUSED = re.compile(r"\.map$|^rspack\.|^service-worker\.js$")
# The kernel's own wheels, which come inside its extension.
KERNEL_WHEELS = ("ipykernel", "piplite", "pyodide_kernel")
# The app asks for its extensions' settings and its translations. It has none.
ANSWERS = {
    "build/schemas/all_federated.json": [],
    "api/translations/all.json": {
        "data": {"en": {"displayName": "English", "nativeName": "English"}},
        "message": "",
    },
    "api/translations/en.json": {"data": {}, "message": ""},
}


def unpacked(runtime: Runtime, python: Path) -> Path:
    """The folder that holds them, made again only when a pin changes or it is damaged."""
    folder, stamp = CACHE / "jupyterlite", CACHE / "jupyterlite.stamp"
    inputs = [PINS / "course.txt", PINS / "pyodide.toml", Path(__file__), folder]
    if is_stamped(stamp, fingerprint(inputs)):
        return folder
    wheels = {project_of(wheel): wheel for wheel in _fetch(runtime, python)}
    say("Unpacking JupyterLite")
    shutil.rmtree(folder, ignore_errors=True)
    _unpack_app(wheels.pop("jupyterlite-core"), folder)
    _unpack_kernel(wheels.pop("jupyterlite-pyodide-kernel"), folder / EXTENSION)
    for name, answer in ANSWERS.items():
        write(folder / name, json.dumps(answer).encode())
    # The playground's copy is cut down to what the playground imports.
    shutil.copytree(fetch_runtime(runtime), folder / runtime_folder(runtime))
    own = [next((folder / EXTENSION).rglob(f"{name}-*.whl")) for name in KERNEL_WHEELS]
    for wheel in (*wheels.values(), *own):
        write(folder / PACKAGES / wheel.name, wheel.read_bytes())
    stamp.write_text(fingerprint(inputs))
    return folder


def runtime_folder(runtime: Runtime) -> str:
    return f"pyodide-{runtime.version}"


def project_of(wheel: Path) -> str:
    return wheel.name.split("-")[0].replace("_", "-").lower()


def kernel_entry(folder: Path) -> dict[str, str]:
    """How the app finds the kernel's extension."""
    package = json.loads((folder / EXTENSION / "package.json").read_bytes())
    return {"name": KERNEL, **package["jupyterlab"]["_build"]}


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _fetch(runtime: Runtime, python: Path) -> list[Path]:
    pins, folder = PINS / "course.txt", CACHE / "course-wheels"
    wanted = set(re.findall(r"--hash=sha256:(\w+)", pins.read_text()))

    def cached() -> list[Path]:
        return sorted(wheel for wheel in folder.glob("*.whl") if sha256(wheel) in wanted)

    if len(cached()) < len(wanted):
        say("Fetching JupyterLite and its kernel's wheels with pip")
        run(
            "fetch the course's wheels",
            *(python, "-m", "pip", "download", "--no-deps", "--require-hashes"),
            *("--only-binary", ":all:", "--python-version", runtime.python),
            *("--platform", runtime.platform, "--dest", folder, "-r", pins),
        )
    return cached()


def _unpack_app(path: Path, target: Path) -> None:
    with zipfile.ZipFile(path) as wheel:
        [archive] = (name for name in wheel.namelist() if name.endswith(".tgz"))
        with wheel.open(archive) as packed, tarfile.open(fileobj=packed, mode="r|gz") as app:
            for member in app:
                name = PurePosixPath(member.name).relative_to("package").as_posix()
                if not UNUSED.search(name) and (content := app.extractfile(member)):
                    write(target / name, content.read())


def _unpack_kernel(path: Path, target: Path) -> None:
    with zipfile.ZipFile(path) as wheel:
        for entry in wheel.namelist():
            name = entry.partition(f"/labextensions/{KERNEL}/")[2]
            if name and not UNUSED.search(name):
                write(target / name, wheel.read(entry))
