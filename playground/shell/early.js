// Keeps what the visitor does on the first screen, for the app to carry out once Python is up.
"use strict";

{
  const root = document.getElementById("first-screen").shadowRoot;
  const actions = [];
  window.zenbrainEarly = { root, actions };

  const keep = (action) => {
    const count = actions.push(action);
    document.getElementById("waiting").textContent =
      count === 1 ? "That will happen in a moment." : `Your ${count} actions will happen in a moment.`;
  };

  root.addEventListener("click", ({ target, detail }) => {
    const control = target.closest("[data-action]:not(form), [data-local]");
    if (!control || (detail > 1 && "once" in control.dataset)) return;
    root.querySelector(".menu").open = false;
    const { local, most } = control.dataset;
    if (local !== "choose") return keep(local ? { local } : { request: { ...control.dataset } });
    const file = Object.assign(document.createElement("input"), { type: "file" });
    Object.assign(file.dataset, { for: control.dataset.for, most });
    file.onchange = () => keep({ file });
    file.click();
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    keep({ request: { action: form.dataset.action }, fields: Object.fromEntries(new FormData(form)) });
    if (form.dataset.clears) form.elements[form.dataset.clears].value = "";
  });

  root.addEventListener("change", ({ target }) => {
    const { change, drags } = target.dataset;
    if (change) keep({ request: { action: change, on: target.checked ? "yes" : "" } });
    if (drags !== undefined) keep({ request: { action: "look_back", day: target.value } });
  });
}
