"""Slim the standard library and the third-party wheels, and precompile them when Node is there."""

import re
from pathlib import Path

from zenbuild import archives, bytecode, shortcuts
from zenbuild.archives import Files
from zenbuild.project import CACHE, PINS, fingerprint, is_stamped, say

# What Python never reads in the browser. The page loads its JavaScript from the site itself.
NOT_CODE = re.compile(
    r"""
      (^|/)(tests|_examples|include)/ | \.(pyi|pxd|pyx|c|a|map|ts|less)$ | -linux-gnu\.so$
    | \.data/ | \.dist-info/RECORD$
    | ^numpy/(f2py|_pyinstaller)/
    | ^bokeh/(server/static|sampledata/_data)/
    | ^panel/dist/(?!css/|bundled/theme/|assets/.*\.svg$)
    """,
    re.VERBOSE,
)
# Servers, command lines, test kits, and adapters for libraries that the site doesn't have.
UNUSED_PACKAGES = re.compile(
    NOT_CODE.pattern
    + r"""
    | ^numpy/(testing|_core/_\w+_tests\.|_core/_simd\.|linalg/lapack_lite\.)
    | ^numpy/(fft|polynomial|random)/
    | ^bokeh/(sphinxext|command|sampledata|server|client)/
    | ^panel/((command|chat|template|pane/vtk)/|(auth|compiler|pipeline)\.py|package-lock\.json)
    | ^narwhals/(_arrow|_dask|_duckdb|_ibis|_pandas_like|_polars|_spark_like|_sql|testing)/
    | ^pyviz_comms/labextension/static/
    | ^tqdm/contrib/
    """,
    re.VERBOSE,
)
# Terminals, debuggers, processes, mail and other sockets, and East Asia's legacy codecs.
UNUSED_STDLIB = re.compile(
    r"""
    ^(_pyrepl|xmlrpc|wsgiref|dbm|curses|multiprocessing)/
    | ^(pdb|bdb|pydoc|pstats|trace|modulefinder|pyclbr|tabnanny)\.py
    | ^(doctest|mailbox|imaplib|poplib|smtplib|ftplib|pickletools)\.py
    | ^encodings/(big5|cp9[345]\d|euc_|gb|hz|iso2022|johab|shift_jis|mac_)
    """,
    re.VERBOSE,
)


def make_bundle(runtime: Path, wheels: list[Path], node: str | None) -> Path:
    """A folder with `packages.pack` and `stdlib.pack`, made again only when a pin changes."""
    folder = CACHE / "packs"
    stamp = CACHE / "packs.stamp"
    modules = (__file__, archives.__file__, bytecode.__file__, shortcuts.__file__)
    tools = [*map(Path, modules), bytecode.COMPILER, *shortcuts.HELPERS]
    inputs = [PINS / "browser.txt", PINS / "pyodide.toml", *tools, folder]
    if is_stamped(stamp, fingerprint(inputs, bool(node))):
        return folder
    if node:
        say("Precompiling Python for the browser (once; it takes a minute or so)")
    else:
        say(f"No Node {bytecode.OLDEST_NODE} or newer: the site will work, but load more slowly")
    packages: Files = {}
    for wheel in wheels:
        packages |= archives.read_zip(wheel, without=UNUSED_PACKAGES)
    packages = shortcuts.with_shortcuts(packages)
    stdlib = archives.read_zip(runtime / "python_stdlib.zip", without=UNUSED_STDLIB)
    folder.mkdir(exist_ok=True)
    for pack, files in (("packages.pack", packages), ("stdlib.pack", stdlib)):
        if node:
            data = {name: files[name] for name in files if not name.endswith(".py")}
            files = data | bytecode.compiled(files, "instead", node, runtime)
        (folder / pack).write_bytes(archives.packed(files))
    stamp.write_text(fingerprint(inputs, bool(node)))
    return folder
