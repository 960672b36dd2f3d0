// The queue and the answers: in memory for speed, in IndexedDB to last, and shared with this browser's other tabs.
//
// item:   {key, position, queued, id, claim, context, language, genre, sourceKeys, method, suggestion}
// answer: {annotator, key, verdict, worthy, evidence, note, suggestion, suggestion_visible, ...} (see answers.js)
import { NAME, readAll, readOne, transact } from "./database.js";
import { itemKey, sourceKeys } from "./keys.js";

const RECENT_SOURCES = 24;

class Store extends EventTarget {
  items = new Map();
  answers = new Map(); // annotator → item's key → answer
  settings = new Map();
  failure = null; // why the last save failed, until one succeeds
  #unsaved = []; // [store, record] pairs, oldest first
  #saving = Promise.resolve();
  #waiting = false; // whether a save is due to start
  #announcing = false;
  #recent = new Map();
  #position = 0;
  #tabs = new BroadcastChannel(NAME);

  constructor() {
    super();
    this.ready = this.#load().catch((error) => this.#report(error));
    this.#tabs.onmessage = async ({ data }) => {
      await this.ready;
      if (data === "cleared") this.#forget();
      else this.#remember(data);
      this.#changed();
    };
    addEventListener("beforeunload", (event) => this.failure && this.#unsaved.length && event.preventDefault());
  }

  answer(annotator, key) {
    return this.answers.get(annotator)?.get(key);
  }

  /** An item for a request, new or as already known, and the records that would store it. */
  prepare({ id = null, request, finding = null }, queued) {
    const { claim, sources, context = null, language = null, genre = null, retriever, reader, k, ensemble } = request;
    const key = itemKey(request);
    const known = this.items.get(key);
    const position = ++this.#position;
    if (known) return { key, records: queued && !known.queued ? [["items", { ...known, queued, position }]] : [] };
    const stored = sources.map((source) => ({ key: sourceKeys(source).whole, source }));
    const method = { retriever, reader, k, ensemble };
    const item = { key, position, queued, id, claim, context, language, genre, method, suggestion: finding };
    return {
      key,
      records: [
        ["items", { ...item, sourceKeys: stored.map(({ key }) => key) }],
        ...stored.map((record) => ["sources", record]),
      ],
    };
  }

  /** What to ask the server about an item. */
  async request({ claim, context, language, genre, method, sourceKeys }) {
    return {
      claim,
      context,
      language,
      genre,
      ...method,
      sources: await Promise.all(sourceKeys.map((key) => this.#source(key))),
    };
  }

  /** Takes effect at once. What cannot be saved stays in memory, for the export and for the next try. */
  write(records) {
    this.#remember(records);
    for (const record of records) this.#unsaved.push(record);
    if (!this.#waiting) {
      // Writes made together, such as an import's thousands, share one transaction.
      this.#waiting = true;
      this.#saving = this.#saving.then(() => this.#flush());
    }
    this.#changed();
    return this.#saving;
  }

  async clear() {
    await this.#saving;
    await transact((store) => ["items", "answers", "sources"].forEach((name) => store(name).clear()));
    this.#forget();
    this.#tabs.postMessage("cleared");
    this.#changed();
  }

  async #flush() {
    this.#waiting = false;
    const records = [...this.#unsaved];
    if (!records.length) return;
    try {
      const sources = new Set(); // written once each
      await transact((store) => {
        for (const [name, record] of records) {
          if (name !== "sources" || sources.size < sources.add(record.key).size) store(name).put(record);
        }
      });
    } catch (error) {
      return this.#report(error);
    }
    this.#unsaved.splice(0, records.length);
    this.#tabs.postMessage(records.filter(([name]) => name !== "sources"));
    if (this.failure) this.#report(null);
  }

  async #load() {
    for (const name of ["settings", "items", "answers"])
      this.#remember((await readAll(name)).map((record) => [name, record]));
  }

  async #source(key) {
    const unsaved = () => this.#unsaved.find(([name, record]) => name === "sources" && record.key === key)?.[1];
    const source = this.#recent.get(key) ?? (unsaved() ?? (await readOne("sources", key))).source;
    this.#recent.delete(key);
    this.#recent.set(key, source);
    if (this.#recent.size > RECENT_SOURCES) this.#recent.delete(this.#recent.keys().next().value);
    return source;
  }

  #remember(records) {
    for (const [name, record] of records) {
      if (name === "settings") this.settings.set(record.key, record.value);
      if (name === "items") {
        this.items.set(record.key, record);
        this.#position = Math.max(this.#position, record.position);
      }
      if (name === "answers") {
        if (!this.answers.has(record.annotator)) this.answers.set(record.annotator, new Map());
        this.answers.get(record.annotator).set(record.key, record);
      }
    }
  }

  #forget() {
    this.items.clear();
    this.answers.clear();
    this.#unsaved = [];
  }

  #report(failure) {
    this.failure = failure;
    this.#changed();
  }

  #changed() {
    if (this.#announcing) return;
    this.#announcing = true;
    queueMicrotask(() => {
      this.#announcing = false;
      this.dispatchEvent(new Event("change"));
    });
  }
}

export const store = new Store();

export const setting = (key, value) => store.write([["settings", { key, value }]]);

/** Adds {id, request, finding} entries to the queue, and says how many were new. */
export async function enqueue(entries) {
  await store.ready;
  const fresh = new Map();
  for (const entry of entries) {
    const { key, records } = store.prepare(entry, true);
    if (records.length && !fresh.has(key)) fresh.set(key, records);
  }
  navigator.storage?.persist?.(); // asks the browser not to drop the database when its disk is short
  await store.write([...fresh.values()].flat());
  return fresh.size;
}

/** An annotator's items in the order given: the queue, and whatever else they have answered. */
export const itemsOf = (annotator) =>
  [...store.items.values()]
    .filter((item) => item.queued || store.answer(annotator, item.key))
    .sort((a, b) => a.position - b.position);
