// The plain recipe, in place of playground/shell/python.js: Pyodide as it comes, and every package
// installed by micropip from a slimmed source wheel.

const here = (path) => new URL(`../${path}`, self.location).href;

export async function startPython(build, report) {
  report("Starting Python", 0.55); // the page now loads its scripts, beside all that follows
  const { loadPyodide } = await import(here(`${build.pyodide}pyodide.mjs`));
  const pyodide = await loadPyodide({ env: { PANEL_CDN_ROOT: here(build.panel) } });
  const { micropip, others } = await (await fetch(here("wheels/list.json"))).json();
  await pyodide.loadPackage(here(micropip));
  const wheels = pyodide.toPy([...others, build.files.wheel.url].map(here));
  await pyodide.pyimport("micropip").install.callKwargs(wheels, { deps: false });
  return pyodide;
}
