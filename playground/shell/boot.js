// Start the worker, load BokehJS meanwhile, then keep the two copies of the document in step.
// A classic script, so that it can still explain itself when the page is opened as a file.
"use strict";

const DOWNLOADED = 0.5; // the share of the progress bar that python.js gives its downloads

function showProgress(step, share) {
  document.getElementById("step").textContent = step;
  document.getElementById("progress").value = share;
}

function loadScript({ name, url }) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url, async: false });
    script.onload = resolve;
    script.onerror = () => reject(new Error(`Could not load ${name}.`));
    document.head.append(script);
  });
}

// Draws the document, and returns the function that applies Python's changes to it.
async function mount(documentsJson, worker) {
  const { Document } = Bokeh.require("document");
  const doc = Document.from_json(Object.values(JSON.parse(documentsJson))[0]);
  // The app speaks only in messages. Python has no use for sizes and hover states.
  doc.on_change((event) => {
    if (event.kind === "MessageSent") {
      worker.postMessage({ type: "patch", patch: doc.create_json_patch([event]) });
    }
  });
  await Bokeh.embed.add_document_standalone(doc, document.getElementById("app"));
  return ({ patch, buffers }) => doc.apply_json_patch(patch, buffers);
}

// The service worker starts its downloads only now, so that they don't delay the page.
async function onReady() {
  const focused = window.zenbrainEarly?.root.activeElement?.id;
  document.getElementById("first-screen").remove();
  document.getElementById("app").inert = false;
  if (focused) window.zenbrainEarly.focus?.(focused);
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await registration.update();
  } catch {
    // No service workers (plain HTTP, a private window) or no network. The page works without.
  }
}

async function start() {
  if (location.protocol === "file:") {
    throw new Error("It needs a web server, not a file. Run: python3 build/run.py playground");
  }
  if (!window.WebAssembly) throw new Error("This browser has WebAssembly turned off.");

  const build = JSON.parse(document.getElementById("build").textContent);
  const worker = new Worker(build.worker, { type: "module" });
  const fail = (error) => {
    worker.terminate();
    showFailure(error.message || "Could not load worker.js.");
  };
  // Python takes longest, so its files have the network and the processor to themselves at first.
  let scripts;
  const loadScripts = () => (scripts ??= Promise.all(build.scripts.map(loadScript)));

  new MutationObserver((_, observer) => {
    observer.disconnect();
    onReady();
  }).observe(document.body, { attributeFilter: ["data-ready"] });

  let apply;
  const handlers = {
    progress: ({ step, share }) => {
      showProgress(step, share);
      if (share > DOWNLOADED) loadScripts().catch(fail);
    },
    document: async ({ json }) => {
      await loadScripts();
      apply = await mount(json, worker);
    },
    patches: ({ patches }) => patches.forEach(apply),
    failure: fail,
  };
  // One message at a time, since a patch must wait for the document.
  let queue = Promise.resolve();
  worker.onmessage = ({ data }) => {
    queue = queue.then(() => handlers[data.type](data)).catch(fail);
  };
  worker.onerror = fail;
  worker.postMessage({ type: "start", build });
}

start().catch((error) => showFailure(error.message));
