// The files, links and extra texts beside a text box. They are read at once, and kept in the browser as text.
import { call, callWithFile } from "./api.js";
import { button, fileButton, h, link, put } from "./dom.js";
import settings from "./settings.js";
import { Status } from "./status.js";
import { count } from "./words.js";

const ONLY_LINKS = /^\s*(https?:\/\/\S+\s*)+$/i;

export class SourcePicker {
  #sources = [];
  #single;
  #reading = Promise.resolve();
  #status = new Status();
  #chips = h("ul.fc-chips");
  #texts = h("div.fc-stack");
  #address = h("input", { type: "url", placeholder: "https://…", "aria-label": "Link" });

  /** With `single`, it holds one document at most. */
  constructor({ single = false } = {}) {
    this.#single = single;
    this.#address.addEventListener("keydown", (event) => event.key === "Enter" && this.#addLink());
    const addFiles = (files) => this.#read(files.map((file) => () => callWithFile("read_file", file)));
    this.element = h(
      "div.fc-stack.fc-picker",
      {},
      this.#texts,
      this.#chips,
      h(
        "div.fc-row",
        {},
        fileButton(single ? "Open a file" : "Add files", addFiles, { multiple: single ? null : "" }),
        !single && button("Add another text", () => this.#addText()),
        h(
          "span.fc-link",
          {},
          this.#address,
          button(single ? "Open link" : "Add link", () => this.#addLink()),
        ),
      ),
      this.#status.element,
    );
  }

  /** Everything added so far, without the text box. */
  get added() {
    const texts = [...this.#texts.querySelectorAll("textarea")].map(({ value }) => ({ text: value }));
    return [...texts.filter(({ text }) => text.trim()), ...this.#sources];
  }

  set added(sources) {
    put(this.#texts);
    this.#status.say();
    this.#show(sources);
  }

  /** Replaces the sources that `stale` picks with `found`. */
  swap(stale, found) {
    this.#show([...this.#sources.filter((source) => !stale(source)), ...found]);
  }

  /** Every source, the text box's first. It waits for files being read, and takes a link that was typed but not added. */
  async collect(pasted) {
    await this.#reading;
    await this.#addLink();
    if (this.#address.value.trim()) throw new Error("The link could not be read. Correct it or clear it.");
    if (!pasted?.trim()) return this.added;
    if (!ONLY_LINKS.test(pasted)) return [{ text: pasted }, ...this.added];
    const urls = pasted.trim().split(/\s+/);
    if (urls.length > settings.maxSources) throw new Error(`The limit is ${settings.maxSources} sources.`);
    const pages = [];
    for (const url of urls) pages.push(await call("read_link", { url }));
    return [...pages, ...this.added];
  }

  #addLink() {
    const url = this.#address.value.trim();
    if (!url) return;
    return this.#read([
      async () => {
        if (this.#address.value.trim() !== url) return null; // an earlier press already read it
        const source = await call("read_link", { url });
        if (this.#address.value.trim() === url) this.#address.value = "";
        return source;
      },
    ]);
  }

  /** Reads in order, after whatever is being read. One bad file does not stop the others. */
  #read(readers) {
    const task = async () => {
      const errors = [];
      for (const read of readers) {
        const source = await read().catch((error) => void errors.push(error.message));
        if (source) this.#show(this.#single ? [source] : [...this.#sources, source]);
      }
      if (errors.length) throw new Error(errors.join("\n"));
    };
    return (this.#reading = this.#reading.then(() => this.#status.run("Reading…", task)));
  }

  #addText() {
    const box = h("textarea", { rows: 4, "aria-label": "Another source", placeholder: "Paste another source" });
    const row = h(
      "div.fc-extra",
      {},
      box,
      button("✕", () => row.remove(), { "aria-label": "Remove this source" }),
    );
    this.#texts.append(row);
    box.focus();
  }

  #show(sources) {
    this.#sources = sources;
    const chip = (source) => {
      const name = source.name ?? "Pasted text";
      const remove = () => this.swap((other) => other === source, []);
      return h(
        "li",
        {},
        h("span.fc-name", {}, link(name, source.url)),
        h("span.fc-muted", {}, count(source.text.split(/\s+/).length, "word")),
        button("✕", remove, { "aria-label": `Remove ${name}` }),
      );
    };
    put(this.#chips, sources.map(chip));
  }
}

export async function findOnWikipedia(claim, language, signal) {
  const { sources } = await call("wikipedia", { claim, language }, signal);
  if (!sources.length) throw new Error("Wikipedia has no article on this claim's names and key terms.");
  return sources.map((source) => ({ ...source, wikipedia: true }));
}
