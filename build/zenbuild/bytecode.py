"""Compile Python for the browser, with Pyodide under Node."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Literal

from zenbuild.archives import Files, read_zip, zipped
from zenbuild.project import run

COMPILER = Path(__file__).with_name("compile.mjs")
OLDEST_NODE = 18


def find_node() -> str | None:
    """Node, if there is one that can run Pyodide."""
    node = shutil.which("node")
    if node is None:
        return None
    answer = subprocess.run([node, "--version"], capture_output=True, text=True, check=False)
    major = re.match(r"v(\d+)", answer.stdout)
    return node if major and int(major[1]) >= OLDEST_NODE else None


def compiled(files: Files, mode: Literal["instead", "beside"], node: str, runtime: Path) -> Files:
    """The bytecode of each `.py` file, named to lie instead of its source or beside it."""
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch) / "modules.zip"
        archive.write_bytes(zipped({name: files[name] for name in files if name.endswith(".py")}))
        run("precompile with Pyodide under Node", node, COMPILER, runtime, mode, archive)
        return read_zip(archive)
