// The browser's side of the Playground component: it sends actions and shows what Python answers.

const TICK_MS = 350;
const THEME = "zenbrain-theme";

export function render({ model, el }) {
  el.innerHTML = model.skeleton;
  const page = el.firstElementChild;
  const find = (selector) => page.querySelector(selector);
  const tabs = [...page.querySelectorAll("[role=tab]")];

  const explorer = find("[data-part=explorer]");
  explorer.append(model.get_child("explorer"));

  let tasks = 0;
  async function busy(promise) {
    page.toggleAttribute("data-busy", ++tasks > 0);
    try {
      return await promise;
    } finally {
      page.toggleAttribute("data-busy", --tasks > 0);
    }
  }

  // Python answers each request once, in order.
  const waiting = [];
  let sent = 0;
  function send(request, control) {
    sent += 1;
    const line = control?.closest(".card")?.querySelector("[data-notice]");
    model.send_msg(request);
    return busy(new Promise((resolve) => waiting.push({ resolve, line })));
  }

  model.on("msg:custom", (json) => {
    const answer = JSON.parse(json);
    const { resolve, line } = waiting.shift();
    if (answer.regions) show(answer);
    showNotice(answer.notice, line);
    if (answer.work) busy(saver.changed(answer.work));
    if (answer.handout) handOut(answer.handout, find("dialog"));
    resolve(answer);
  });

  function showNotice({ text, is_error }, line) {
    line ??= find("[data-notice='*']");
    for (const other of page.querySelectorAll("[data-notice]")) {
      other.textContent = other === line ? text : "";
      other.classList.toggle("error", other === line && is_error);
    }
  }

  function show({ regions, state }) {
    const focused = page.getRootNode().activeElement;
    const around = focused?.closest("[data-region][tabindex]");
    for (const [name, html] of Object.entries(regions)) {
      const wanted = document.createElement("template");
      wanted.innerHTML = name === "view" ? `<div data-key="${state.view}">${html}</div>` : html;
      morphChildren(find(`[data-region=${name}]`), wanted.content);
    }
    // The keyboard must not be thrown back to the top when its button goes.
    if (around && (!focused.isConnected || focused.disabled)) around.focus({ preventScroll: true });
    for (const tab of tabs) {
      const open = tab.dataset.view === state.view;
      tab.setAttribute("aria-selected", open);
      tab.tabIndex = open ? 0 : -1;
    }
    find("#view").setAttribute("aria-labelledby", `tab-${state.view}`);
    find("[data-action=undo]").setAttribute("aria-disabled", !state.undo);
    find("[data-change=nightly]").checked = state.nightly;
    explorer.hidden = !state.exploring;
    find("[data-banner=copy]").hidden = !state.copy;
  }

  let run = null; // an object for each time that Play is pressed
  function setPlaying(on) {
    run = on ? {} : null;
    page.toggleAttribute("data-playing", on);
    find("[data-local=play] span").textContent = on ? "Pause" : "Play";
  }

  async function play() {
    setPlaying(!run);
    let lastTick;
    for (const mine = run; mine && mine === run; ) {
      const answer = send({ action: "tick", more: lastTick === sent ? "yes" : "" });
      lastTick = sent;
      if ((await answer).notice.is_error) return setPlaying(false);
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
    }
  }

  function switchTheme() {
    const { style } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
    quietly(() => localStorage.setItem(THEME, style.colorScheme));
  }

  const saver = makeSaver({ banner: find("[data-banner=unsaved]"), send, showNotice });
  const local = {
    play,
    theme: switchTheme,
    choose({ dataset }) {
      Object.assign(find("[type=file]").dataset, { for: dataset.for, most: dataset.most });
      find("[type=file]").click();
    },
    close: () => find("dialog").close(),
    keep: () => busy(saver.keep()),
    saved: () => busy(saver.openSaved()),
  };

  async function sendFile(request) {
    if (request.action === "upload") return send(request);
    const [wait, result] = [find("[data-banner=importing]"), find("[data-region=imported]")];
    wait.hidden = false;
    wait.scrollIntoView({ block: "nearest" });
    const { notice } = await send(request);
    wait.hidden = true;
    if (!notice.is_error) result.focus();
  }

  function closeMenu() {
    const menu = find(".menu[open]");
    if (menu?.matches(":focus-within")) menu.firstElementChild.focus();
    menu?.removeAttribute("open");
  }

  page.addEventListener("click", async ({ target }) => {
    if (!target.closest(".menu summary")) closeMenu();
    const control = target.closest("[data-action]:not(form), [data-local]");
    if (!control) return;
    if (control.dataset.local) return local[control.dataset.local](control);
    const { action, view } = control.dataset;
    if (["undo", "reset", "clear", "open_lesson"].includes(action)) setPlaying(false);
    const leavesView = action === "open_lesson";
    await send({ ...control.dataset }, leavesView ? null : control);
    if (leavesView) find(".timeline").scrollIntoView({ block: "nearest" });
    else if (view && !control.closest(".depth")) find(".depth").scrollIntoView({ block: "start" });
  });

  page.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const fields = Object.fromEntries(new FormData(form));
    const box = form.elements[form.dataset.clears];
    if (box) box.value = "";
    const { notice } = await send({ action: form.dataset.action, ...fields }, form);
    if (box && notice.is_error && !box.value) box.value = fields[box.name];
  });

  page.addEventListener("change", ({ target }) => {
    if (target.type === "file") {
      setPlaying(false);
      if (target.files.length) busy(uploadRequest(target).then(sendFile));
    } else if (target.dataset.change) {
      send({ action: target.dataset.change, on: target.checked ? "yes" : "" }, target);
    } else if ("submits" in target.dataset) {
      target.form.requestSubmit();
    }
  });

  page.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenu();
    const index = tabs.indexOf(event.target);
    const next = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
    if (index < 0 || next === undefined) return;
    event.preventDefault();
    tabs.at(next % tabs.length).focus();
    tabs.at(next % tabs.length).click();
  });

  page.addEventListener("pointermove", (event) => showReadout(event, find(".readout")));

  quietly(() => (document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? ""));
  show(JSON.parse(model.opening));
  let started;
  model.on("after_render", () => {
    started ??= (async () => {
      if (!("dashboard" in page.dataset)) {
        await busy(saver.start());
        addEventListener("hashchange", () => (setPlaying(false), busy(saver.follow())));
      }
      document.body.dataset.ready = "";
    })();
  });
}

// A browser that blocks storage throws. The theme then lasts only for the visit.
function quietly(use) {
  try {
    use();
  } catch {}
}
