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
  opened.catch(() => (opened = null)); // storage that was blocked may be allowed later
  return opened;
}

export const readOne = async (store, key) => settled((await open()).transaction(store).objectStore(store).get(key));

// Every save counts itself in this setting, so that a tab can tell when it has missed another's.
const REVISION = "revision";

export const readRevision = async () => (await readOne("settings", REVISION))?.value ?? 0;

/** All but the sources, as of one moment: [store, record] pairs, and their revision. */
export async function readAll() {
  const names = ["settings", "items", "answers"];
  const transaction = (await open()).transaction(names);
  const lists = await Promise.all(names.map((name) => settled(transaction.objectStore(name).getAll())));
  const revision = lists[0].find(({ key }) => key === REVISION)?.value ?? 0;
  return { revision, records: names.flatMap((name, i) => lists[i].map((record) => [name, record])) };
}

export const keyOf = (store, record) => (store === "answers" ? [record.annotator, record.key] : record.key);

/** Runs `change(stores)` in one transaction, and gives its revision when it is on the disk. */
export async function transact(change) {
  const transaction = (await open()).transaction(Object.keys(STORES), "readwrite", { durability: "strict" });
  const store = (name) => transaction.objectStore(name);
  return new Promise((resolve, reject) => {
    transaction.onabort = () => reject(transaction.error ?? new Error("The browser cancelled the save."));
    change(store);
    store("settings").get(REVISION).onsuccess = ({ target }) => {
      const value = (target.result?.value ?? 0) + 1;
      store("settings").put({ key: REVISION, value });
      transaction.oncomplete = () => resolve(value);
    };
  });
}
