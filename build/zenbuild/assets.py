"""Fetch the pinned browser assets into the cache, and check their hashes."""

import http.client
import os
import re
import shutil
import tarfile
import tempfile
import tomllib
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from zenbuild.project import CACHE, PINS, BuildError, run, say, sha256

DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
MIRROR_SETTING = "ZENBRAIN_PYODIDE_URL"
# The wheels of MarkupSafe and PyYAML are taken for this platform, and their binaries dropped.
FALLBACK_PLATFORM = "manylinux2014_x86_64"


@dataclass(frozen=True)
class Runtime:
    """The pinned Pyodide release."""

    version: str
    python: str
    platform: str
    files: dict[str, str]

    @classmethod
    def pinned(cls) -> "Runtime":
        return cls(**tomllib.loads((PINS / "pyodide.toml").read_text()))


def fetch_runtime(runtime: Runtime, cache: Path = CACHE) -> Path:
    """The folder that holds the runtime's files."""
    folder = cache / f"pyodide-{runtime.version}"
    if not _wrong_files(runtime, folder):
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    mirror = os.environ.get(MIRROR_SETTING)
    npm = shutil.which("npm")
    if npm and not mirror:
        _from_npm(runtime, npm, folder)
    else:
        _from_url(runtime, mirror or DISTRIBUTION.format(version=runtime.version), folder)
    if wrong := _wrong_files(runtime, folder):
        raise BuildError(f"the download of {', '.join(wrong)} does not match its pinned hash")
    return folder


def fetch_wheels(runtime: Runtime, python: Path) -> list[Path]:
    """The wheels in `pins/browser.txt`."""
    pins = PINS / "browser.txt"
    wanted = set(re.findall(r"--hash=sha256:(\w+)", pins.read_text()))
    folder = CACHE / "wheels"

    def cached() -> list[Path]:
        return sorted(wheel for wheel in folder.glob("*.whl") if sha256(wheel) in wanted)

    if len(cached()) < len(wanted):
        say("Fetching the browser's wheels with pip")
        run(
            "fetch the browser's wheels",
            *(python, "-m", "pip", "download", "--no-deps", "--require-hashes"),
            *("--only-binary", ":all:", "--python-version", runtime.python),
            *("--platform", runtime.platform, "--platform", FALLBACK_PLATFORM),
            *("--dest", folder, "-r", pins),
        )
    return cached()


def _wrong_files(runtime: Runtime, folder: Path) -> list[str]:
    return [
        name
        for name, digest in runtime.files.items()
        if not (folder / name).is_file() or sha256(folder / name) != digest
    ]


def _from_npm(runtime: Runtime, npm: str, folder: Path) -> None:
    say(f"Fetching Pyodide {runtime.version} with npm")
    with tempfile.TemporaryDirectory() as scratch:
        run("fetch Pyodide", npm, "pack", f"pyodide@{runtime.version}", cwd=Path(scratch))
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for member in package:
                name = member.name.removeprefix("package/")
                if name in runtime.files and (content := package.extractfile(member)):
                    (folder / name).write_bytes(content.read())


def _from_url(runtime: Runtime, base: str, folder: Path) -> None:
    say(f"Fetching Pyodide {runtime.version} from {base}")
    for name in _wrong_files(runtime, folder):
        url = f"{base.rstrip('/')}/{name}"
        try:
            with urllib.request.urlopen(url, timeout=60) as response:
                (folder / name).write_bytes(response.read())
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise BuildError(
                f"could not fetch {url}: {error}. Set {MIRROR_SETTING} to a mirror of Pyodide's "
                "distribution, or leave it unset and install Node to fetch it with npm."
            ) from error
