// The visitor's scenarios. Whatever replaces the one on the page becomes a new entry, whose `before`
// is the entry that it replaced: that is where Undo leads once the new one has nothing left to undo.

const FRAGMENT = "#s=";

// `ask` sends one request. Only one of these functions runs at a time, as part of a turn.
function makeShelf({ page, ask, busy }) {
  const dialog = page.querySelector(".shelf");
  const blank = (name) => ({ id: newId(), name, database: "", checkpoint: "" });
  let entry = { ...blank("The example"), line: page.dataset.example };
  const unsaved = new Map(); // what the browser refused to store, for the rest of this visit
  let writes = Promise.resolve();

  // Work that can't be saved goes into the address, where it too survives a reload.
  function showSaved(isSaved) {
    page.querySelector("[data-banner=unsaved]").hidden = isSaved;
    const fragment = isSaved || entry.database ? "" : FRAGMENT + entry.line;
    if (location.hash === fragment || (!fragment && !location.hash.startsWith(FRAGMENT))) return;
    history.replaceState(null, "", location.pathname + location.search + fragment);
  }

  function save(one, changed = {}) {
    Object.assign(one, changed);
    writes = writes.then(async () => {
      try {
        Object.assign(one, await writeEntry(one, unsaved.has(one.id) ? one : changed));
        unsaved.delete(one.id);
      } catch {
        unsaved.set(one.id, one);
      }
      if (one !== entry) return;
      kept("sessionStorage", "entry", one.id);
      showSaved(!unsaved.has(one.id));
    });
    return busy(writes);
  }

  async function note({ work, shelve }, { isFirst = false } = {}) {
    if (shelve) {
      if (!entry.revision && !isFirst) save(entry);
      await writes;
      const { name, listed, retry } = shelve;
      // Answering an import's question again replaces the last attempt.
      if (!retry) entry = { ...blank(name), listed, before: isFirst ? undefined : entry.id };
    }
    if (work) save(entry, { ...work, listed: entry.listed || work.touched });
  }

  async function open(id, fields = {}) {
    await writes;
    const found = unsaved.get(id) ?? (await readEntry(id).catch(() => undefined));
    if (!found) return { notice: { text: "That is no longer on the shelf.", is_error: true } };
    const { line, database, checkpoint } = found;
    const answer = await ask({ action: "open_saved", line, database, checkpoint });
    if (answer.notice.is_error) return answer;
    entry = Object.assign(found, fields);
    await amendEntry(id, { ...fields, at: Date.now() }).catch(() => {});
    kept("sessionStorage", "entry", id);
    showSaved(!unsaved.has(id));
    return answer;
  }

  // Gives the answer, with these words in place of the usual ones.
  async function move(id, words, fields) {
    const answer = await open(id, fields);
    if (!answer.notice.is_error) answer.notice.text = `${words} This is “${entry.name}”.`;
    return answer;
  }

  async function openLink(options) {
    const answer = await ask({ action: "open_link", line: location.hash.slice(FRAGMENT.length) });
    await note(answer, options);
    return answer;
  }

  async function list() {
    await writes;
    const stored = await listEntries().catch(() => []);
    const all = new Map([entry, ...stored, ...unsaved.values()].map((one) => [one.id, one]));
    const shown = [...all.values()].filter((one) => one.listed || one.id === entry.id);
    const rows = shown.map(({ id, name, summary, at }) => {
      const row = dialog.querySelector("template").content.firstElementChild.cloneNode(true);
      const when = at && new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const isOpen = id === entry.id;
      row.dataset.id = id;
      if (isOpen) row.setAttribute("aria-current", "true");
      row.querySelector("input").value = name;
      row.querySelector(".hint").textContent = [isOpen && "Open now", summary, when]
        .filter(Boolean)
        .join(" · ");
      for (const button of row.querySelectorAll("button")) button.disabled = isOpen;
      return row;
    });
    dialog.querySelector("ul").replaceChildren(...rows);
  }

  return {
    note,
    list,
    openLink,
    open: (id) => move(id, "Taken from the shelf."),
    canGoBack: () => Boolean(entry.before),
    // Redo returns to the entry that Undo left, unless something was done here since.
    canGoOn: () => Boolean(entry.after) && entry.after.line === entry.line,
    async goBack() {
      await writes;
      const earlier = unsaved.get(entry.before) ?? (await readEntry(entry.before).catch(() => {}));
      return move(entry.before, "Undone.", { after: { id: entry.id, line: earlier?.line } });
    },
    goOn: () => move(entry.after.id, "Done again."),
    async rename(id, name) {
      if (id === entry.id) await save(entry, { name, listed: true });
      await amendEntry(id, { name }).catch(() => {});
      if (id === entry.id) entry.name = name;
    },
    async discard(id) {
      unsaved.delete(id);
      await deleteEntry(id).catch(() => {});
      await list();
    },
    // A tab comes back to its own entry, and a new tab to the latest.
    async start() {
      await adoptReleasedWork().catch(() => {});
      const entries = await listEntries().catch(() => []);
      const last = entries.find(({ id }) => id === kept("sessionStorage", "entry")) ?? entries[0];
      let refusal;
      if (location.hash.startsWith(FRAGMENT)) {
        const answer = await openLink({ isFirst: true });
        if (!answer.notice.is_error) return save(entry, { before: last?.id }).then(() => answer);
        refusal = answer;
      }
      const answer = last && (await open(last.id));
      return refusal ?? answer;
    },
  };
}
