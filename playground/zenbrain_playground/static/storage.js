// The shelf in IndexedDB. Under "entry:ID" is a small record; "database:ID" and "checkpoint:ID"
// are its large parts, which are written only when they change.

const LARGE = ["database", "checkpoint"];
let connection;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

async function transact(mode, use) {
  connection ??= new Promise((resolve, reject) => {
    // Several sites may share an origin, as on GitHub Pages.
    const opening = indexedDB.open(`zenbrain-playground:${new URL(".", location).pathname}`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("saved");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await connection).transaction("saved", mode);
  const result = use(transaction.objectStore("saved"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return result?.();
}

// The first release kept one scenario, under "work" and "database". It becomes an entry.
function adoptReleasedWork() {
  return transact("readwrite", (store) => {
    const work = store.get("work");
    store.get("database").onsuccess = ({ target: { result: database } }) => {
      if (!work.result) return;
      const entry = { ...work.result, id: newId(), name: "My work", listed: true, at: Date.now() };
      store.put(entry, `entry:${entry.id}`);
      store.put(database ?? "", `database:${entry.id}`);
      store.delete("work");
      store.delete("database");
    };
  });
}

// The latest comes first.
function listEntries() {
  return transact("readonly", (store) => {
    const all = store.getAll(IDBKeyRange.bound("entry:", "entry;"));
    return () => all.result.sort((one, other) => other.at - one.at);
  });
}

function readEntry(id) {
  return transact("readonly", (store) => {
    const [entry, ...large] = ["entry", ...LARGE].map((part) => store.get(`${part}:${id}`));
    const [database, checkpoint] = large;
    return () =>
      entry.result && {
        ...entry.result,
        database: database.result ?? "",
        checkpoint: checkpoint.result ?? "",
      };
  });
}

// The check and the write are one transaction. If another tab has changed the entry since this one
// read it, this tab's work becomes a new entry. Gives the fields that the write has set.
function writeEntry(whole, changed) {
  return transact("readwrite", (store) => {
    const set = { id: whole.id, name: whole.name, revision: newId(), at: Date.now() };
    store.get(`entry:${whole.id}`).onsuccess = ({ target: { result: old } }) => {
      const forks = old && old.revision !== whole.revision;
      if (old) set.name = forks ? `${old.name} (another tab)` : old.name;
      if (forks) set.id = newId();
      const { database, checkpoint, ...entry } = { ...whole, ...set };
      store.put(entry, `entry:${set.id}`);
      for (const part of LARGE) {
        if (!old || forks || part in changed) store.put(whole[part], `${part}:${set.id}`);
      }
    };
    return () => set;
  });
}

// For what is no part of the work itself, such as its name.
function amendEntry(id, fields) {
  return transact("readwrite", (store) => {
    store.get(`entry:${id}`).onsuccess = ({ target: { result: old } }) => {
      if (old) store.put({ ...old, ...fields }, `entry:${id}`);
    };
  });
}

function deleteEntry(id) {
  return transact("readwrite", (store) => {
    for (const part of ["entry", ...LARGE]) store.delete(`${part}:${id}`);
  });
}

// A browser that blocks storage throws. The value then lasts only for the visit.
function kept(area, name, value) {
  try {
    const key = name === "theme" ? "zenbrain-theme" : `zenbrain-${name}:${location.pathname}`;
    if (value !== undefined) window[area].setItem(key, value);
    return window[area].getItem(key) ?? "";
  } catch {
    return "";
  }
}
