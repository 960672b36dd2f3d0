// The queue and the answers: in memory for speed, in IndexedDB to last, and shared with this browser's other tabs.
//
// item:   {key, position, queued, id, claim, context, language, genre, sourceKeys, method, suggestion}
// answer: {annotator, key, verdict, worthy, evidence, note, suggestion, suggestion_visible, ...} (see answers.js)
import { NAME, keyOf, readAll, readOne, readRevision, transact } from "./database.js";
import { itemKey, sourceKeys } from "./keys.js";
import { asAnswer, asSuggestion } from "./upgrade.js";

const RECENT_SOURCES = 24;

/** Firefox throws here when storage is blocked, and every tab of the page imports this file. */
function openChannel() {
  try {
    return new BroadcastChannel(NAME);
  } catch {
    return null;
  }
}

/** Whether the page is inside another site's, where a browser may drop its storage without a word. */
export const framed = (() => {
  try {
    return top.location.origin !== location.origin;
  } catch {
    return true;
  }
})();

const person = (name) => name.trim().replace(/\s+/g, " ").normalize().toLowerCase();

class Store extends EventTarget {
  items = new Map();
  answers = new Map(); // annotator → item's key → answer
  settings = new Map();
  failure = null; // why the last save failed, until one succeeds
  #unsaved = []; // [store, record, whether it is to be deleted], oldest first
  #saving; // reads and saves take turns
  #waiting = false; // whether a save is due to start
  #announcing = false;
  #recent = new Map();
  #position = 0;
  #revision = null; // of the database, as far as memory has it
  #tabs = openChannel();

  constructor() {
    super();
    this.ready = this.#saving = this.#catchUp().catch((error) => this.#report(error));
    // A channel connects some time after it is made, and misses what is said until then. So a new tab asks.
    this.#tabs?.addEventListener("message", ({ data }) => this.#inTurn(() => this.#hear(data)));
    this.#tabs?.postMessage("hello");
    document.addEventListener("visibilitychange", () => this.#inTurn(() => this.#catchUp())); // it may have slept
    addEventListener("beforeunload", (event) => {
      if (this.failure && this.#unsaved.length && !framed) event.preventDefault();
    });
  }

  answer(annotator, key) {
    return this.answers.get(annotator)?.get(key);
  }

  answersTo(key) {
    return [...this.answers.values()].flatMap((byKey) => byKey.get(key) ?? []);
  }

  /** A name as it is spelled in `names`, if it is there in any case or spacing. */
  spelling(name, names = [...this.answers.keys()]) {
    return this.answers.has(name) ? name : (names.find((other) => person(other) === person(name)) ?? name.trim());
  }

  /** Stores the item for a request, or adds to what is known of it. `fresh` is whether it has joined the queue. */
  add({ id = null, request, finding = null }, queued) {
    const { claim, sources, context = null, language = null, genre = null, retriever, reader, k, ensemble } = request;
    const key = this.#keyFor(itemKey(request), id);
    const known = this.items.get(key);
    const suggestion = asSuggestion(finding?.changes?.original ?? finding, sources.length); // the model's own
    const fresh = queued && (!known?.queued || (framed && Boolean(known.handed)));
    const place = { position: ++this.#position, queued, handed: false };
    if (!known) {
      const stored = sources.map((source) => ({ key: sourceKeys(source).whole, source }));
      const method = { retriever, reader, k, ensemble };
      const item = { key, ...place, id, claim, context, language, genre, method, suggestion };
      this.write([
        ["items", { ...item, sourceKeys: stored.map(({ key }) => key) }],
        ...stored.map((record) => ["sources", record]),
      ]);
    } else if (fresh || (known.id === null && id !== null) || (suggestion && !known.suggestion)) {
      const more = { ...(fresh && place), id: known.id ?? id, suggestion: known.suggestion ?? suggestion };
      this.write([["items", { ...known, ...more }]]);
    }
    return { key, fresh };
  }

  /** Rows with one text are one item, unless their ids differ. */
  #keyFor(text, id) {
    const first = this.items.get(text)?.id ?? id;
    return id !== null && (String(first) !== String(id) || this.items.has(`${text}:${id}`)) ? `${text}:${id}` : text;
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
      this.#inTurn(() => this.#flush());
    }
    this.#changed();
    return this.#saving;
  }

  /** Settles when all that was written has been saved, or has failed. */
  get saved() {
    return this.#saving;
  }

  async clear() {
    await this.#saving;
    const revision = await transact((store) => ["items", "answers", "sources"].forEach((name) => store(name).clear()));
    this.#unsaved = [];
    this.#tabs?.postMessage({ revision });
    await this.#inTurn(() => this.#catchUp());
  }

  #inTurn(step) {
    return (this.#saving = this.#saving.then(step).catch((error) => this.#report(error)));
  }

  async #flush() {
    this.#waiting = false;
    const records = [...this.#unsaved];
    if (!records.length) return;
    const revision = await transact((store) => {
      const sources = new Set(); // written once each
      for (const [name, record, gone] of records) {
        if (gone) {
          store(name).delete(keyOf(name, record));
          sources.delete(record.key);
        } else if (name !== "sources" || sources.size < sources.add(record.key).size) store(name).put(record);
      }
    });
    this.#unsaved.splice(0, records.length);
    this.#tabs?.postMessage({ revision, records: records.filter(([name]) => name !== "sources") });
    if (this.failure) this.#report(null);
    if (this.#follows(revision)) this.#revision = revision;
    else await this.#catchUp();
  }

  #follows(revision) {
    return this.#revision !== null && revision === this.#revision + 1;
  }

  async #hear(message) {
    if (message === "hello") return this.#tabs.postMessage({ revision: this.#revision });
    if (!message.records || !this.#follows(message.revision)) return this.#catchUp();
    this.#revision = message.revision;
    this.#remember([...message.records, ...this.#unsaved]);
    this.#changed();
  }

  async #catchUp() {
    if ((await readRevision()) === this.#revision) return;
    const { revision, records } = await readAll();
    this.#revision = revision;
    this.items.clear();
    this.answers.clear();
    this.#remember([...records, ...this.#unsaved]);
    this.#changed();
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
    for (const [name, record, gone] of records) {
      const { key, annotator } = record;
      if (name === "settings") this.settings.set(key, record.value);
      if (name === "items" && gone) this.items.delete(key);
      else if (name === "items") {
        this.items.set(key, { ...record, suggestion: asSuggestion(record.suggestion, record.sourceKeys.length) });
        this.#position = Math.max(this.#position, record.position);
      }
      if (name === "answers") {
        const byKey = this.answers.get(annotator) ?? new Map();
        if (gone) byKey.delete(key);
        else byKey.set(key, asAnswer(record, this.items.get(key)?.sourceKeys.length ?? 0));
        if (byKey.size) this.answers.set(annotator, byKey);
        else this.answers.delete(annotator);
      }
    }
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

export const annotator = () => store.settings.get("annotator") ?? "";

/** Adds {id, request, finding} entries to the queue, and says how many were new. */
export async function enqueue(entries) {
  await store.ready;
  const fresh = entries.filter((entry) => store.add(entry, true).fresh).length;
  // Asks the browser not to drop the database when its disk is short.
  if (!framed) navigator.storage?.persist?.().catch(() => {});
  await store.saved;
  return fresh;
}

export const allItems = () => [...store.items.values()].sort((a, b) => a.position - b.position);

/** An annotator's items in the order given: the queue, and whatever else they have answered. */
export const itemsOf = (annotator) => allItems().filter((item) => item.queued || store.answer(annotator, item.key));
