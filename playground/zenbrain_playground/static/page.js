// The browser's side of the Playground component: it sends actions and shows what Python answers.

const TICK_MS = 350;
const DOUBLE_CLICK_MS = 500;
const REFRESH_MS = 4000;
const TOAST_MS = 6000;

export function render({ model, el }) {
  el.innerHTML = model.skeleton;
  const page = el.firstElementChild;
  const find = (selector) => page.querySelector(selector);
  const tabs = [...page.querySelectorAll("[role=tab]")];
  const plots = [...page.querySelectorAll("[data-plot]")];
  const isDashboard = "dashboard" in page.dataset;
  for (const plot of plots) plot.append(model.get_child(plot.dataset.plot));

  let tasks = 0;
  async function busy(promise) {
    page.toggleAttribute("data-busy", ++tasks > 0);
    try {
      return await promise;
    } finally {
      page.toggleAttribute("data-busy", --tasks > 0);
    }
  }

  let state;
  const night = makeNight(find(".sky"));
  const line = makeLine({
    model,
    onAnswer(answer) {
      const before = answer.slept && forecastsOf(find(".sky"));
      if (answer.regions) show(answer);
      if (answer.slept) night.play(answer.slept, before);
      if (answer.guesses) kept("localStorage", "guesses", answer.guesses);
      if (answer.file) saveFile(answer.file);
      if (answer.handout) handOut(answer.handout, find(".handout"));
    },
    onLost: () => (find("[data-banner=offline]").hidden = false),
    beforeReload: () => kept("sessionStorage", "drafts", JSON.stringify(drafts())),
  });
  const shelf = makeShelf({ page, ask: line.ask, busy });

  // Everything that the visitor does takes its turn here, so nothing overtakes or is merged.
  let queue = Promise.resolve();
  let turns = 0;
  function inTurn(task, control) {
    turns += 1;
    const place = control?.closest(".card")?.querySelector("[data-notice]");
    const done = queue.then(task).then((answer) => {
      if (answer) showNotice(answer.notice, place);
      find("[data-action=undo]").setAttribute("aria-disabled", !state.undo && !shelf.canGoBack());
      find("[data-action=redo]").setAttribute("aria-disabled", !state.redo && !shelf.canGoOn());
      return answer;
    });
    queue = done.catch(reportError);
    return busy(done);
  }

  async function carryOut(request) {
    if (request.action === "undo" && !state.undo && shelf.canGoBack()) return shelf.goBack();
    if (request.action === "redo" && shelf.canGoOn()) return shelf.goOn();
    const answer = await line.ask(request);
    await shelf.note(answer);
    return answer;
  }

  const send = (request, control) => inTurn(() => carryOut(request), control);

  let toastTimer;
  function showNotice({ text, is_error }, place) {
    if (!place?.isConnected) place = find("[data-notice='*']");
    for (const other of page.querySelectorAll("[data-notice]")) {
      other.textContent = other === place ? text : "";
      other.classList.toggle("error", other === place && is_error);
    }
    // An answer that lies outside the window is repeated inside it.
    requestAnimationFrame(() => {
      const [toast, { top, bottom }] = [find(".toast"), place.getBoundingClientRect()];
      toast.hidden = !text || (top >= 0 && bottom <= innerHeight);
      toast.textContent = toast.hidden ? "" : text;
      clearTimeout(toastTimer);
      toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
    });
  }

  function show(answer) {
    night.end();
    state = answer.state;
    const focused = page.getRootNode().activeElement;
    const around = focused?.closest("[data-region][tabindex]");
    const lastMessage = find(".messages > :last-child");
    for (const [name, html] of Object.entries(answer.regions)) {
      const wanted = document.createElement("template");
      wanted.innerHTML = name === "view" ? `<div data-key="${state.view}">${html}</div>` : html;
      morphChildren(find(`[data-region=${name}]`), wanted.content);
    }
    if (find(".messages > :last-child") !== lastMessage) find(".messages")?.scrollTo(0, 1e9);
    // The keyboard must not be thrown back to the top when its button goes.
    if (around && (!focused.isConnected || focused.disabled)) around.focus({ preventScroll: true });
    for (const tab of tabs) {
      const open = tab.dataset.view === state.tab;
      tab.setAttribute("aria-selected", open);
      tab.tabIndex = open ? 0 : -1;
    }
    find("#panel").setAttribute("aria-labelledby", `tab-${state.tab}`);
    find("[data-change=nightly]").checked = state.nightly;
    find("#query").placeholder = state.question;
    for (const plot of plots) plot.hidden = plot.dataset.plot !== state.plot;
    find("[data-banner=copy]").hidden = !state.copy;
    page.toggleAttribute("data-past", state.past);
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
      const answer = send({ action: "tick", more: lastTick === turns ? "yes" : "" });
      lastTick = turns;
      if ((await answer).notice.is_error) return setPlaying(false);
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
    }
  }

  // While Python is busy with one day, the slider moves on. Only its latest day is asked for.
  let wantedDay;
  function lookBack(day) {
    const isWaiting = wantedDay !== undefined;
    wantedDay = day;
    setPlaying(false);
    if (isWaiting) return;
    inTurn(() => {
      const request = { action: "look_back", day: wantedDay };
      wantedDay = undefined;
      return carryOut(request);
    });
  }

  const darkSystem = matchMedia("(prefers-color-scheme: dark)");
  const announceTheme = () => dispatchEvent(new Event("zenbrain-theme")); // for the map's canvas
  function switchTheme() {
    const { style } = document.documentElement;
    const system = darkSystem.matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
    kept("localStorage", "theme", style.colorScheme);
    announceTheme();
  }
  darkSystem.addEventListener("change", announceTheme);

  const entryOf = (control) => control.closest("li").dataset.id;
  const local = {
    play,
    skip: night.end,
    theme: switchTheme,
    choose({ dataset }) {
      Object.assign(find("[type=file]").dataset, { for: dataset.for, most: dataset.most });
      find("[type=file]").click();
    },
    close: (control) => control.closest("dialog").close(),
    shelf: () => inTurn(() => shelf.list().then(() => find(".shelf").showModal())),
    take(control) {
      setPlaying(false);
      find(".shelf").close();
      inTurn(() => shelf.open(entryOf(control)));
    },
    discard(control) {
      if (control.textContent === "Delete") control.textContent = "Delete for good";
      else inTurn(() => shelf.discard(entryOf(control)));
    },
  };

  async function sendFile(input) {
    const reading = uploadRequest(input);
    const [wait, result] = [find("[data-banner=importing]"), find("[data-region=imported]")];
    const isImport = input.dataset.for === "import_file";
    wait.hidden = !isImport;
    if (isImport) wait.scrollIntoView({ block: "nearest" });
    const { notice } = await inTurn(async () => carryOut(await reading));
    wait.hidden = true;
    if (isImport && !notice.is_error) result.focus();
  }

  function closeMenu() {
    const menu = find(".menu[open]");
    if (menu?.matches(":focus-within")) menu.firstElementChild.focus();
    menu?.removeAttribute("open");
  }

  // After a click on a `data-once` control, something else may slide under the pointer.
  let guarded;
  function isSecondHalf({ detail, timeStamp, clientX, clientY }, control) {
    if (!detail) return false; // the keyboard
    const isNear = guarded && Math.hypot(clientX - guarded.clientX, clientY - guarded.clientY) < 8;
    if (isNear && timeStamp - guarded.timeStamp < DOUBLE_CLICK_MS) return true;
    const isOnce = "once" in control.dataset || control.dataset.local === "discard";
    guarded = isOnce && { timeStamp, clientX, clientY };
    return false;
  }

  page.addEventListener("click", async (event) => {
    if (!event.target.closest(".menu summary")) closeMenu();
    const control = event.target.closest("[data-action]:not(form), [data-local]");
    if (!control || isSecondHalf(event, control)) return;
    if (control.dataset.local) return local[control.dataset.local](control);
    const { action, view } = control.dataset;
    if (["undo", "redo", "reset", "clear", "open_lesson", "open_story"].includes(action)) {
      setPlaying(false);
    }
    const leavesView = action === "open_lesson";
    const isBelow = control.closest(".depth");
    await send({ ...control.dataset }, leavesView ? null : control);
    if (leavesView) find(".timeline").scrollIntoView({ block: "nearest" });
    else if (view && !isBelow) find(".depth").scrollIntoView({ block: "start" });
    else if (action === "open_day") find("[data-part=day]")?.scrollIntoView({ block: "nearest" });
  });

  async function submit(form, fields) {
    const box = form.elements[form.dataset.clears];
    if (box && box.value === fields[box.name]) box.value = "";
    delete form.dataset.typing;
    const { notice } = await send({ action: form.dataset.action, ...fields }, form);
    if (box && notice.is_error && !box.value) box.value = fields[box.name];
    if (form.querySelector("textarea") && !notice.is_error) form.reset();
  }

  page.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target, Object.fromEntries(new FormData(event.target)));
  });

  page.addEventListener("input", ({ target }) => {
    if ("drags" in target.dataset) lookBack(target.value);
    else if (target.matches("form textarea")) target.form.dataset.typing = "";
  });

  page.addEventListener("change", ({ target }) => {
    if (target.type === "file") {
      setPlaying(false);
      if (target.files.length) sendFile(target);
    } else if (target.dataset.change) {
      send({ action: target.dataset.change, on: target.checked ? "yes" : "" }, target);
    } else if ("renames" in target.dataset) {
      inTurn(() => shelf.rename(entryOf(target), target.value.trim() || "Unnamed"));
    } else if ("submits" in target.dataset) {
      target.form.requestSubmit();
    }
  });

  page.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenu(), night.end();
    const index = tabs.indexOf(event.target);
    const next = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
    if (index < 0 || next === undefined) return;
    event.preventDefault();
    tabs.at(next % tabs.length).focus();
    tabs.at(next % tabs.length).click();
  });

  page.addEventListener("pointermove", (event) => showReadout(event, find(".readout")));
  addEventListener("zenbrain-select", ({ detail }) => send({ action: "select", id: detail }));

  // What is being typed, for the page that loads once the server is back.
  const boxOf = (action) => find(`form[data-action=${action}] [name=text]`);
  function drafts() {
    const texts = ["remember", "recall", "say", "edit"].map((one) => [one, boxOf(one)?.value]);
    return { view: state.view, id: boxOf("edit")?.form.elements.id.value, texts };
  }

  async function restoreDrafts() {
    const { view, id, texts } = JSON.parse(kept("sessionStorage", "drafts") || "{}");
    if (!texts) return;
    kept("sessionStorage", "drafts", "");
    await send(id ? { action: "select", id, view } : { action: "show", view });
    for (const [action, text] of texts) {
      const box = boxOf(action);
      if (!box || !text || box.value === text) continue;
      box.value = text;
      box.closest("details")?.setAttribute("open", "");
    }
  }

  // What was done on the site's first screen while Python was loading. See shell/early.js.
  function catchUp(early) {
    const { actions, root } = early;
    early.focus = (id) => find(`#${id}`)?.focus();
    for (const box of root.querySelectorAll("#text, #query")) find(`#${box.id}`).value = box.value;
    find(`[name=kind][value=${root.querySelector("[name=kind]:checked").value}]`).checked = true;
    for (const { request, fields, file, local: name } of actions) {
      if (name) local[name]();
      else if (file) sendFile(file);
      else if (fields) submit(find(`form[data-action=${request.action}]`), fields);
      // The first screen shows the example, so its ids mean nothing in other work.
      else if (!request.id || state.example) send(request);
    }
  }

  async function start() {
    line.watch();
    const guesses = kept("localStorage", "guesses");
    if (guesses) await send({ action: "recall_guesses", guesses });
    await inTurn(isDashboard ? () => {} : shelf.start);
    await restoreDrafts();
    if (isDashboard) {
      const refresh = () => (queue = queue.then(() => line.ask({ action: "refresh" })));
      setInterval(() => document.hidden || tasks || state.copy || refresh(), REFRESH_MS);
    } else {
      addEventListener("hashchange", () => {
        setPlaying(false);
        if (location.hash.startsWith(FRAGMENT)) inTurn(() => shelf.openLink());
      });
    }
    if (window.zenbrainEarly) catchUp(window.zenbrainEarly);
    document.body.dataset.ready = "";
  }

  document.documentElement.style.colorScheme = kept("localStorage", "theme");
  show(JSON.parse(model.opening));
  let started;
  model.on("after_render", () => (started ??= start()));
}
