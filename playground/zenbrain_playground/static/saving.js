// Decides when this tab's work is saved. It never replaces work that it hasn't seen, unless asked.

const FRAGMENT = "#s=";
const REASONS = {
  link: "This came from a link. Your own saved work is untouched.",
  tab: "Another tab has saved other work, so this tab’s is not being saved.",
  unreadable: "Your saved work can’t be opened here. It is untouched, and this is not being saved.",
  unavailable: "This browser can’t save your work. Use Share to keep it.",
};

function makeSaver({ banner, send, showNotice }) {
  const work = { line: "", database: "" };
  let seen; // the revision that this tab's work grew from
  let storedDatabase = "";
  let held = null; // why nothing is being saved
  let opening = false;
  let writes = Promise.resolve();

  // Work that isn't saved goes into the address, where it too survives a reload.
  function hold(reason) {
    held = reason;
    banner.hidden = !reason;
    banner.dataset.reason = reason ?? "";
    banner.querySelector("p").textContent = REASONS[reason] ?? "";
    const fragment = reason && work.line && !work.database ? FRAGMENT + work.line : "";
    if (location.hash === fragment || (!fragment && !location.hash.startsWith(FRAGMENT))) return;
    history.replaceState(null, "", location.pathname + location.search + fragment);
  }

  function save({ asked = false } = {}) {
    return (writes = writes.then(async () => {
      if (held && held !== "unavailable" && !asked) return hold(held);
      const [line, database] = [work.line || banner.dataset.example, work.database];
      const changed = asked || database !== storedDatabase ? database : undefined;
      try {
        const revision = await writeSaved(line, changed, (found) => asked || found === seen);
        if (revision) [seen, storedDatabase] = [revision, database];
        hold(revision ? null : "tab");
      } catch {
        hold("unavailable");
      }
    }));
  }

  async function open(request) {
    await writes;
    opening = true;
    const { notice } = await send(request);
    opening = false;
    return notice;
  }

  async function openSaved() {
    const saved = await readSaved().catch(() => undefined);
    if (!saved) return hold(null);
    const { line, database, revision } = saved;
    if ((await open({ action: "open_saved", line, database })).is_error) return hold("unreadable");
    [seen, storedDatabase] = [revision, database];
    hold(null);
  }

  // Gives the notice if the link was refused.
  async function openLink() {
    const line = location.hash.slice(FRAGMENT.length);
    const notice = await open({ action: "open_link", line });
    if (notice.is_error) return notice;
    work.line ||= line;
    const saved = await readSaved().catch(() => undefined);
    if (saved && saved.line !== work.line) return hold("link");
    [seen, held] = [saved?.revision, null];
    await save();
  }

  return {
    openSaved,
    keep: () => save({ asked: true }),
    changed(latest) {
      Object.assign(work, latest);
      return opening ? undefined : save();
    },
    async follow() {
      if (location.hash.startsWith(FRAGMENT)) {
        if (await openLink()) hold(held);
      } else if (held === "link") await openSaved(); // the browser's Back button
    },
    async start() {
      if (!location.hash.startsWith(FRAGMENT)) return openSaved();
      const refusal = await openLink();
      if (!refusal) return;
      await openSaved();
      showNotice(refusal);
    },
  };
}
