// The browser's side of the Playground component: it sends actions and shows what Python answers.

export function render({ model, el }) {
  el.innerHTML = model.skeleton;
  const page = el.firstElementChild;
  for (const slot of page.querySelectorAll("[data-chart]")) {
    slot.append(model.get_child(slot.dataset.chart));
  }

  let sent = model.screen.answered;
  const showBusy = () => page.toggleAttribute("data-busy", model.screen.answered < sent);
  // Texts taken out of their boxes, by request, to be put back if Python refuses them.
  const taken = new Map();

  function send(request) {
    sent += 1;
    showBusy();
    model.send_msg(request);
  }

  function show() {
    const { regions, notice, answered } = model.screen;
    for (const region of page.querySelectorAll("[data-region]")) {
      const wanted = document.createElement("template");
      wanted.innerHTML = regions[region.dataset.region];
      morphChildren(region, wanted.content);
    }
    for (const line of page.querySelectorAll("[data-notice]")) {
      const here = line.dataset.notice.split(" ").includes(notice.action);
      line.textContent = here ? notice.text : "";
      line.classList.toggle("error", here && notice.is_error);
    }
    const { box, text } = taken.get(answered) ?? {};
    if (box && notice.is_error && !box.value) box.value = text;
    taken.delete(answered);
    showBusy();
  }

  page.addEventListener("click", (event) => {
    const control = event.target.closest("[data-action]:not(form)");
    if (control) send({ ...control.dataset });
  });

  page.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    send({ action: form.dataset.action, ...Object.fromEntries(new FormData(form)) });
    const box = form.elements[form.dataset.clears];
    if (box) {
      taken.set(sent, { box, text: box.value });
      box.value = "";
    }
  });

  model.on("screen", show);
  model.on("after_render", () => requestAnimationFrame(() => (document.body.dataset.ready = "")));
  show();
}

// Updating in place keeps the focus, an opened list and a click that is halfway done.
function morphChildren(parent, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, index) => {
    const rest = [...parent.childNodes].slice(index);
    const match = rest.findIndex(
      (old) => old.nodeName === child.nodeName && old.dataset?.key === child.dataset?.key,
    );
    // Only a keyed element is worth looking ahead for.
    if (match === 0 || (match > 0 && child.dataset?.key)) {
      rest.slice(0, match).forEach((old) => old.remove());
      morph(rest[match], child);
    } else {
      parent.insertBefore(child, rest[0] ?? null);
    }
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function morph(node, wanted) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}
