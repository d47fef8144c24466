"""Turn the third-party wheels into one slim archive, precompiled when Node is there."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from zenbuild.project import CACHE, PINS, fingerprint, is_stamped, run, say

COMPILER = Path(__file__).with_name("compile.mjs")
OLDEST_NODE = 18

# What Python never reads in the browser. The page loads its JavaScript from the site itself.
UNUSED = re.compile(
    r"""
      (^|/)(tests|_examples|include)/ | \.(pyi|pxd|pyx|c|a|map|ts|less)$ | -linux-gnu\.so$
    | \.data/ | \.dist-info/RECORD$
    | ^numpy/(f2py|_pyinstaller)/
    | ^bokeh/(server/static|sampledata/_data)/
    | ^panel/dist/(?!css/|bundled/theme/|assets/.*\.svg$)
    """,
    re.VERBOSE,
)


def find_node() -> str | None:
    """Node, if there is one that can run Pyodide."""
    node = shutil.which("node")
    if node is None:
        return None
    answer = subprocess.run([node, "--version"], capture_output=True, text=True, check=False)
    major = re.match(r"v(\d+)", answer.stdout)
    return node if major and int(major[1]) >= OLDEST_NODE else None


def make_bundle(runtime: Path, wheels: list[Path], node: str | None) -> Path:
    """A folder with `packages.zip` and `python_stdlib.zip`, made again only when a pin changes."""
    folder = CACHE / "bundle"
    stamp = CACHE / "bundle.stamp"
    inputs = [PINS / "browser.txt", PINS / "pyodide.toml", Path(__file__), COMPILER, folder]
    if is_stamped(stamp, fingerprint(inputs, bool(node))):
        return folder
    folder.mkdir(exist_ok=True)
    archives = folder / "packages.zip", folder / "python_stdlib.zip"
    _merge(wheels, archives[0])
    shutil.copyfile(runtime / "python_stdlib.zip", archives[1])
    if node:
        say("Precompiling Python for the browser (once; it takes a minute or so)")
        run("precompile with Pyodide under Node", node, COMPILER, runtime, *archives)
    else:
        say(f"No Node {OLDEST_NODE} or newer: the site will work, but load more slowly")
    stamp.write_text(fingerprint(inputs, bool(node)))
    return folder


def _merge(wheels: list[Path], target: Path) -> None:
    with zipfile.ZipFile(target, "w") as merged:
        for path in wheels:
            with zipfile.ZipFile(path) as wheel:
                for entry in wheel.infolist():
                    if not entry.is_dir() and not UNUSED.search(entry.filename):
                        merged.writestr(entry, wheel.read(entry), zipfile.ZIP_DEFLATED)
