// Python runs here, off the page's thread. The other half is zenbrain_playground/browser.py.

import { startPython } from "./python.js";

const report = (step, share) => self.postMessage({ type: "progress", step, share });

// All changes that one action causes travel together, so the page never shows half of them.
const outbox = [];
function send(patch, buffers) {
  if (outbox.push({ patch, buffers }) === 1) {
    queueMicrotask(() => self.postMessage({ type: "patches", patches: outbox.splice(0) }));
  }
}

let bridge;

async function start({ build }) {
  const pyodide = await startPython(build, report);
  report("Drawing the example", 0.9);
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
