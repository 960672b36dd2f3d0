// The files, links and extra texts beside a text box. They are read at once, and kept in the browser as text.
import { call, callWithFile } from "./api.js";
import { button, fileButton, h, link, put } from "./dom.js";
import { t } from "./i18n.js";
import settings from "./settings.js";
import { Status } from "./status.js";
import { count } from "./words.js";

// With or without its scheme. A word such as "3.5" or "e.g." is none.
const LINK = /^(https?:\/\/\S+|([\p{L}\d-]+\.)+(\p{L}{2,}|\d+(?=[:/]\S*[a-z]))([:/?#]\S*)?)$/iu;

/** The links in a text that holds nothing else. */
function linksIn(text) {
  const words = text.split(/[\s<>]+/, settings.maxSources + 3).filter(Boolean);
  const links = words.map((word) => word.replace(/[,;]$/, ""));
  return links.every((word) => LINK.test(word)) ? links : [];
}

const abortOf = (signal) => new Promise((resolve) => signal?.addEventListener("abort", resolve, { once: true }));

export class SourcePicker {
  #sources = [];
  #single;
  #onChange;
  #collected = [];
  #reading = Promise.resolve();
  #links = new Set(); // those being read, or waiting to be
  #cleared = new AbortController();
  #status = new Status();
  #chips = h("ul.fc-chips");
  #texts = h("div.fc-stack");
  #address = h("input", { type: "url", placeholder: "https://…", "aria-label": t("Link") });

  /** With `single`, it holds one document at most. */
  constructor({ single = false, onChange = () => {} } = {}) {
    [this.#single, this.#onChange] = [single, onChange];
    this.#address.addEventListener("keydown", (event) => event.key === "Enter" && this.#addLink());
    const addFiles = (files) => this.#read(files.map((file) => () => callWithFile("read_file", file)));
    this.element = h(
      "div.fc-stack.fc-picker",
      { oninput: onChange },
      this.#texts,
      this.#chips,
      h(
        "div.fc-row",
        {},
        fileButton(single ? t("Open a file") : t("Add files"), addFiles, { multiple: single ? null : "" }),
        !single && button(t("Add another text"), () => this.#addText()),
        h(
          "span.fc-link",
          {},
          this.#address,
          button(single ? t("Open link") : t("Add link"), () => this.#addLink()),
        ),
      ),
      this.#status.element,
    );
  }

  /** Everything added so far, without the text box. A link that is not read yet is a text. */
  get added() {
    const texts = [...this.#texts.querySelectorAll("textarea"), this.#address].map(({ value }) => ({ text: value }));
    return [...texts.filter(({ text }) => text.trim()), ...this.#sources];
  }

  /** Whatever is still being read is dropped. */
  set added(sources) {
    this.#cleared.abort();
    [this.#cleared, this.#reading, this.#links] = [new AbortController(), Promise.resolve(), new Set()];
    this.#status.clear();
    this.#address.value = "";
    put(this.#texts);
    this.#show(sources);
  }

  /** Whether the sources differ from those that were last collected. */
  get changed() {
    const now = this.added;
    return now.length !== this.#collected.length || now.some(({ text }, i) => text !== this.#collected[i].text);
  }

  /** Replaces the sources that `stale` picks with `found`. */
  swap(stale, found) {
    this.#show([...this.#sources.filter((source) => !stale(source)), ...found]);
  }

  /**
   * Every source, the text box's first. It waits for files being read, takes a link that was typed but not added, and
   * fetches each pasted text that holds only links.
   */
  async collect(pasted, signal) {
    this.#addLink();
    await Promise.race([this.#reading, abortOf(signal)]);
    signal?.throwIfAborted();
    if (this.#address.value.trim()) throw new Error(t("The link could not be read. Correct it or clear it."));
    this.#collected = this.added;
    const given = [...(pasted?.trim() ? [{ text: pasted }] : []), ...this.#collected];
    const wanted = given.flatMap((source) => {
      const urls = source.name ? [] : linksIn(source.text);
      return urls.length ? urls : source;
    });
    if (wanted.length > settings.maxSources)
      throw new Error(t("The limit is {n} sources.", { n: settings.maxSources }));
    const sources = [];
    for (const one of wanted)
      sources.push(typeof one === "string" ? await call("read_link", { url: one }, signal) : one);
    return sources;
  }

  #addLink() {
    const [url, links] = [this.#address.value.trim(), this.#links];
    if (!url || links.has(url)) return;
    const read = async (signal) => {
      const source = await call("read_link", { url }, signal);
      if (this.#address.value.trim() === url) this.#address.value = "";
      return source;
    };
    links.add(url);
    this.#reading = this.#read([read], { stoppable: true }).then(() => links.delete(url));
  }

  /** Reads in order, after whatever is being read. One bad file does not stop the others. */
  #read(readers, options) {
    const cleared = this.#cleared.signal;
    const task = async (signal) => {
      const errors = [];
      for (const read of readers) {
        const source = await read(signal).catch((error) => void errors.push(error.message));
        signal.throwIfAborted();
        if (source) this.#show(this.#single ? [source] : [...this.#sources, source]);
      }
      if (errors.length) throw new Error(errors.join("\n"));
    };
    const run = () => cleared.aborted || this.#status.run(t("Reading…"), task, options);
    return (this.#reading = this.#reading.then(run));
  }

  #addText() {
    const box = h("textarea", {
      rows: 4,
      "aria-label": t("Another source"),
      placeholder: t("Paste another source, or a link"),
    });
    const remove = () => {
      row.remove();
      this.#onChange();
    };
    const row = h("div.fc-extra", {}, box, button("✕", remove, { "aria-label": t("Remove this source") }));
    this.#texts.append(row);
    box.focus();
  }

  #show(sources) {
    this.#sources = sources;
    const chip = (source) => {
      const name = source.name ?? t("Pasted text");
      const remove = () => this.swap((other) => other === source, []);
      return h(
        "li",
        {},
        h("span.fc-name", {}, link(name, source.url)),
        h("span.fc-muted", {}, count(source.text.split(/\s+/).length, "word")),
        button("✕", remove, { "aria-label": t("Remove {name}", { name }) }),
      );
    };
    put(this.#chips, sources.map(chip));
    this.#onChange();
  }
}

export async function findOnWikipedia(claim, language, signal) {
  const { sources } = await call("wikipedia", { claim, language }, signal);
  if (!sources.length) throw new Error(t("Wikipedia has no article on this claim's names and key terms."));
  return sources.map((source) => ({ ...source, wikipedia: true }));
}
