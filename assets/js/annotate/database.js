// IndexedDB, as promises. Each source is stored once, however many items share it.

const STORES = { items: "key", answers: ["annotator", "key"], sources: "key", settings: "key" };

// Where the server asks for a login, people who share a browser each get their own.
export const NAME = ["factcheck", window.gradio_config?.username].filter(Boolean).join(":");

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opened;

function open() {
  opened ??= (async () => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      for (const [name, keyPath] of Object.entries(STORES)) request.result.createObjectStore(name, { keyPath });
    };
    const database = await settled(request);
    database.onclose = () => (opened = null);
    return database;
  })();
  return opened;
}

export const readAll = async (store) => settled((await open()).transaction(store).objectStore(store).getAll());

export const readOne = async (store, key) => settled((await open()).transaction(store).objectStore(store).get(key));

/** Runs `change(stores)` in one transaction, and settles when it is on the disk. */
export async function transact(change) {
  const transaction = (await open()).transaction(Object.keys(STORES), "readwrite", { durability: "strict" });
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("The browser cancelled the save."));
    change((name) => transaction.objectStore(name));
  });
}
