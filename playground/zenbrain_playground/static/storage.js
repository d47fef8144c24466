// The saved work in IndexedDB: "work" is {line, revision}, and "database" the file under it.

let connection;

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
  return result();
}

function readSaved() {
  return transact("readonly", (store) => {
    const [work, database] = [store.get("work"), store.get("database")];
    return () => work.result && { ...work.result, database: database.result ?? "" };
  });
}

// The check and the write are one transaction, so of two tabs only one can win.
// Gives the new revision, or nothing if `mayReplace` refused the one that is there.
function writeSaved(line, database, mayReplace) {
  return transact("readwrite", (store) => {
    let revision;
    store.get("work").onsuccess = ({ target: { result: old } }) => {
      if (old && !mayReplace(old.revision)) return;
      revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
      store.put({ line, revision }, "work");
      if (database !== undefined || !old) store.put(database ?? "", "database");
    };
    return () => revision;
  });
}
