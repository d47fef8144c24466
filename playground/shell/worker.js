// Python runs here, off the page's thread. The other half is zenbrain_playground/browser.py.

const here = (path) => new URL(path, self.location).href;
const report = (step, share) => self.postMessage({ type: "progress", step, share });

async function download({ name, url }, onBytes = () => {}) {
  try {
    const response = await fetch(here(url));
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        onBytes(chunk.length);
        stream.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  } catch (error) {
    throw new Error(`Could not load ${name} (${error.message}).`);
  }
}

// Pyodide waits for ever when it can't use its own files, so they are fetched and checked here.
// Its own requests are then answered from the browser's cache.
async function downloadAll(build) {
  const files = [build.packages, build.wheel, ...build.runtime];
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    const megabytes = `${Math.round(received / 1e6)} of ${Math.round(total / 1e6)} MB`;
    report(`Downloading Python: ${megabytes}`, (0.5 * received) / total);
  };
  return Promise.all(
    files.map(async (file) => {
      const content = await download(file, count);
      if (content.length !== file.bytes) throw new Error(`${file.name} arrived damaged.`);
      if (file.name.endsWith(".wasm") && !WebAssembly.validate(content)) {
        throw new Error(`This browser cannot run the WebAssembly in ${file.name}.`);
      }
      return content;
    }),
  );
}

// All changes that one action causes travel together, so the page never shows half of them.
const outbox = [];
function send(patch, buffers) {
  if (outbox.push({ patch, buffers }) === 1) {
    queueMicrotask(() => self.postMessage({ type: "patches", patches: outbox.splice(0) }));
  }
}

let bridge;

async function start({ build }) {
  const [packages, wheel] = await downloadAll(build);

  report("Starting Python", 0.55);
  const { loadPyodide } = await import(here(`${build.pyodide}pyodide.mjs`));
  const pyodide = await loadPyodide({ env: { PANEL_CDN_ROOT: here("vendor/panel/") } });

  report("Loading ZenBrain", 0.7);
  const extractDir = pyodide.pyimport("site").getsitepackages()[0];
  pyodide.unpackArchive(packages, "zip", { extractDir });
  pyodide.pyimport("importlib").invalidate_caches();
  const path = `/tmp/${build.wheel.name}`;
  pyodide.FS.writeFile(path, wheel);
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });

  report("Drawing the example", 0.85);
  bridge = pyodide.pyimport("zenbrain_playground.browser").Bridge(send);
  self.postMessage({ type: "document", json: bridge.documents_json });
}

function fail(error) {
  console.error(error);
  // The last line of a Python traceback is the one that says what went wrong.
  const message = String(error?.message ?? error).trim().split("\n").at(-1);
  self.postMessage({ type: "failure", message });
}

const handlers = { start, patch: ({ patch }) => bridge.receive(patch) };

self.onmessage = async ({ data }) => handlers[data.type](data);
self.onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};
