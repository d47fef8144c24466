// Usage: node compile.mjs RUNTIME ARCHIVE...
// Replaces each .py file in the archives with its .pyc. Bytecode belongs to one version of Python,
// so the compiler is the very Pyodide that the site ships.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: runtime });

const precompile = pyodide.runPython(`
import importlib.util, marshal, zipfile

HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

def precompile(source_path, target_path):
    with zipfile.ZipFile(source_path) as source, zipfile.ZipFile(target_path, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                data = HEADER + marshal.dumps(compile(data, name, "exec", dont_inherit=True))
                name += "c"
            target.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

precompile
`);

for (const archive of archives) {
  pyodide.FS.writeFile("/tmp/source.zip", readFileSync(archive));
  precompile("/tmp/source.zip", "/tmp/target.zip");
  writeFileSync(archive, pyodide.FS.readFile("/tmp/target.zip"));
}
