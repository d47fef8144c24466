// Usage: node compile.mjs RUNTIME instead|beside ARCHIVE
// Replaces each module in the archive with its bytecode. Bytecode belongs to one version of Python,
// so the compiler is the very Pyodide that the site ships.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, mode, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// With a fixed seed, the same sources give the same bytes.
const pyodide = await loadPyodide({ indexURL: runtime, env: { PYTHONHASHSEED: "0" } });

const precompile = pyodide.runPython(`
import gc, marshal, zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash

CHECKED_BY_HASH = (3).to_bytes(4, "little")

def instead(name, source):
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)

def beside(name, source):
    code = compile(source, name, "exec", dont_inherit=True)
    header = MAGIC_NUMBER + CHECKED_BY_HASH + source_hash(source)
    return cache_from_source(name), header + marshal.dumps(code)

def precompile(mode, source_path, target_path):
    gc.disable()
    convert = {"instead": instead, "beside": beside}[mode]
    with zipfile.ZipFile(source_path) as source, zipfile.ZipFile(target_path, "w") as target:
        for name in source.namelist():
            target.writestr(*convert(name, source.read(name)))

precompile
`);

pyodide.FS.writeFile("/tmp/source.zip", readFileSync(archive));
precompile(mode, "/tmp/source.zip", "/tmp/target.zip");
writeFileSync(archive, pyodide.FS.readFile("/tmp/target.zip"));
