// Plays a sleep over the chart: one short scene for each kind of change.

const SCENE_MS = 1700;
const LIFT_MS = 900;

function forecastsOf(sky) {
  const curves = [...sky.querySelectorAll(".curve[data-id]")];
  const points = (curve) => [...curve.querySelector(".forecast").points].map(({ x, y }) => [x, y]);
  return new Map(curves.map((curve) => [curve.dataset.id, points(curve)]));
}

// The drawn points stay the true ones. The animation only leads up to them.
function lift(curve, before) {
  const line = curve.querySelector(".forecast");
  const old = (x) => before.reduce((best, one) => (Math.abs(one[0] - x) < Math.abs(best[0] - x) ? one : best))[1];
  const make = (name) => document.createElementNS(line.namespaceURI, name);
  const from = [...line.points].map(({ x }) => `${x},${old(x)}`).join(" ");
  const [ghost, rise] = [make("polyline"), make("animate")];
  ghost.setAttribute("points", from);
  ghost.classList.add("ghost");
  const settings = { attributeName: "points", from, to: line.getAttribute("points") };
  for (const [name, value] of Object.entries({ ...settings, begin: "indefinite", dur: `${LIFT_MS}ms` })) {
    rise.setAttribute(name, value);
  }
  line.after(ghost);
  line.append(rise);
  rise.beginElement();
}

function makeNight(sky) {
  const box = sky.querySelector(".scene");
  let timer;

  function clear() {
    for (const one of sky.querySelectorAll(".ghost, animate")) one.remove();
    for (const one of sky.querySelectorAll("[data-lit]")) delete one.dataset.lit;
  }

  function end() {
    if (box.hidden) return;
    clearTimeout(timer);
    clear();
    box.hidden = true;
    delete sky.dataset.scene;
  }

  function play([scene, ...later], before) {
    if (!scene || matchMedia("(prefers-reduced-motion: reduce)").matches) return end();
    clear();
    box.hidden = false;
    sky.dataset.scene = scene.action;
    box.querySelector("b").textContent = scene.caption;
    box.querySelector("span").textContent = scene.why;
    for (const one of sky.querySelectorAll("[data-id]")) {
      if (![one.dataset.id, one.dataset.origin].some((id) => scene.ids.includes(id))) continue;
      one.dataset.lit = "";
      const old = one.matches(".curve") && before.get(one.dataset.id);
      if (old && scene.action === "replayed") lift(one, old);
    }
    timer = setTimeout(play, SCENE_MS, later, before);
  }

  return { play, end };
}
