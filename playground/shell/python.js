// Start Pyodide with the packages in place, and install the project's wheel.

import { downloadAll, here } from "./downloads.js";
import { extract, inflate } from "./packs.js";

// Pyodide waits for ever when it can't use its own files, so they are fetched and checked first,
// and its requests for them are answered from memory.
async function startRuntime(build, wasm, stdlib) {
  const indexURL = here(build.pyodide);
  const script = (name) =>
    import(indexURL + name).catch(() => Promise.reject(new Error(`Could not load ${name}.`)));
  const unusable = `This browser cannot run the WebAssembly in ${build.files.wasm.name}.`;
  const check = (bytes) => WebAssembly.compile(bytes).catch(() => Promise.reject(new Error(unusable)));
  const [{ loadPyodide }] = await Promise.all([
    script("pyodide.mjs"),
    script("pyodide.asm.mjs"),
    wasm.then(check),
    stdlib,
  ]);
  const answers = {
    [`${indexURL}pyodide.asm.wasm`]: new Response(await wasm, {
      headers: { "Content-Type": "application/wasm" },
    }),
    [`${indexURL}python_stdlib.zip`]: new Response(await stdlib),
  };
  const { fetch } = self;
  self.fetch = async (url, options) => answers[url] ?? fetch(url, options);
  try {
    return await loadPyodide({ indexURL, env: { PANEL_CDN_ROOT: here(build.panel) } });
  } finally {
    self.fetch = fetch;
  }
}

export async function startPython(build, report) {
  const files = downloadAll(build.files, (received, total) => {
    const megabytes = `${Math.round(received / 1e6)} of ${Math.round(total / 1e6)} MB`;
    if (received < total) report(`Downloading Python: ${megabytes}`, (0.5 * received) / total);
    else report("Starting Python", 0.55);
  });
  const opened = async (key) => inflate(await files[key], build.files[key].name);
  // The runtime starts while the packages are still on their way.
  const [pyodide, packages, wheel, bytecode] = await Promise.all([
    startRuntime(build, files.wasm, opened("stdlib")),
    opened("packages"),
    files.wheel,
    files.bytecode && opened("bytecode"),
  ]);

  report("Loading ZenBrain", 0.7);
  // Imports make objects that live for ever. Looking for garbage among them is time lost.
  pyodide.pyimport("gc").disable();
  const sitePackages = pyodide.pyimport("site").getsitepackages()[0];
  extract(packages, pyodide.FS, sitePackages);
  pyodide.pyimport("importlib").invalidate_caches();
  const path = `/tmp/${build.files.wheel.name}`;
  pyodide.FS.writeFile(path, wheel);
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });
  if (bytecode) extract(bytecode, pyodide.FS, sitePackages);

  report("Starting the engine", 0.8);
  pyodide.pyimport("zenbrain_playground.browser");
  pyodide.runPython("import gc; gc.freeze(); gc.enable()");
  return pyodide;
}
