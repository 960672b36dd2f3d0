// A source's text, sentence by sentence. A long one shows what was read and folds the rest, so any size stays fast.
import { arrowKeys, button, centre, h, put } from "../dom.js";
import { overlap, slicer, spanKey } from "../spans.js";
import { count } from "../words.js";

const SHORT = 60; // sentences; a source up to this long is shown whole
const AROUND = 2;
const MORE = 30;
const MAX_FOUND = 50;

export class SourceText {
  #slice;
  #decorate;
  #onPick;
  #all = [];
  #pinned = [];
  #sentences = [];
  #unfolded = new Set();
  #elements = new Map();
  #pane = h("div.fc-text", { role: "group", "aria-label": "Source text" });
  #query = h("input", { type: "search", placeholder: "Find in this source", "aria-label": "Find in this source" });
  #found = h("span.fc-muted", { "aria-live": "polite" });
  #search = h("div.fc-row", { hidden: "" }, this.#query, this.#found);
  element = h("div.fc-stack", {}, this.#search, this.#pane);

  /** `decorate(element, sentence)` shades and labels a sentence. */
  constructor(text, { decorate, onPick }) {
    [this.#slice, this.#decorate, this.#onPick] = [slicer(text), decorate, onPick];
    arrowKeys(this.#pane, ".fc-sentence");
    this.#query.addEventListener("input", () => {
      this.#render();
      const first = this.#pane.querySelector("[data-found]");
      if (first) centre(first, this.#pane);
    });
  }

  /** `pinned` sentences are always shown, and take the place of any of `all` that they overlap. */
  show(all, pinned) {
    const same = (a, b) => a.map(spanKey).join() === b.map(spanKey).join();
    if (all === this.#all && same(pinned, this.#pinned)) return this.repaint();
    [this.#all, this.#pinned] = [all, pinned];
    const kept = pinned.filter((span, i) => !pinned.slice(0, i).some((other) => overlap(span, other)));
    const rest = all.filter((span) => !kept.some((other) => overlap(span, other)));
    this.#sentences = [...kept, ...rest].sort((a, b) => a.start - b.start);
    if (all.length) {
      for (const span of kept) {
        const at = this.#sentences.indexOf(span);
        this.#unfold(at - AROUND, at + AROUND + 1);
      }
      if (all.length <= SHORT || !kept.length) this.#unfold(0, SHORT);
    }
    this.#search.hidden = all.length <= SHORT;
    this.#render();
  }

  repaint() {
    for (const [sentence, element] of this.#elements) this.#decorate(element, sentence);
    const stop = this.#pane.querySelector("[aria-current]") ?? this.#pane.querySelector(".fc-sentence");
    for (const element of this.#elements.values()) element.tabIndex = element === stop ? 0 : -1;
  }

  goTo(span) {
    const element = this.#elementAt(span);
    if (element) centre(element, this.#pane);
  }

  #elementAt(span) {
    return [...this.#elements].find(([sentence]) => overlap(sentence, span))?.[1];
  }

  #unfold(from, to) {
    for (const sentence of this.#sentences.slice(Math.max(0, from), to)) this.#unfolded.add(sentence.start);
  }

  #matches() {
    const query = this.#query.value.trim().toLowerCase();
    const text = (sentence) => this.#slice(sentence.start, sentence.end).replace(/\s+/g, " ").toLowerCase();
    const found = query ? this.#sentences.filter((sentence) => text(sentence).includes(query)) : [];
    const cut = found.length > MAX_FOUND ? `; showing the first ${MAX_FOUND}` : "";
    this.#found.textContent = query && count(found.length, "sentence") + cut;
    return new Set(found.slice(0, MAX_FOUND));
  }

  #foldButton(from, to) {
    return button(
      `⋯ ${count(to - from, "more sentence")}`,
      () => {
        if (from > 0) this.#unfold(from, Math.min(to, from + MORE));
        if (to < this.#sentences.length) this.#unfold(Math.max(from, to - MORE), to);
        this.#render();
        this.#elements.get(this.#sentences[from > 0 ? from : to - 1])?.focus();
      },
      { "data-fold": "" },
    );
  }

  #render() {
    const focused = [...this.#elements].find(([, element]) => element === document.activeElement)?.[0];
    const [found, pinned] = [this.#matches(), new Set(this.#pinned)];
    const children = [];
    let next = 0; // the first sentence that is neither shown nor folded yet
    this.#elements.clear();
    this.#sentences.forEach((sentence, i) => {
      if (!this.#unfolded.has(sentence.start) && !found.has(sentence) && !pinned.has(sentence)) return;
      const between = this.#all.length ? this.#slice(this.#sentences[i - 1]?.end ?? 0, sentence.start) : "\n";
      children.push(
        i > next && this.#foldButton(next, i),
        h("span.fc-between", {}, i > next || !i ? between.trimStart() : between),
      );
      const attributes = {
        role: "button",
        "data-found": found.has(sentence) ? "" : null,
        onclick: () => this.#onPick(sentence),
      };
      const element = h("span.fc-sentence", attributes, this.#slice(sentence.start, sentence.end));
      this.#elements.set(sentence, element);
      children.push(element);
      next = i + 1;
    });
    const top = this.#pane.scrollTop;
    put(this.#pane, children, next < this.#sentences.length && this.#foldButton(next, this.#sentences.length));
    this.#pane.scrollTop = top;
    this.repaint();
    if (focused) this.#elementAt(focused)?.focus({ preventScroll: true });
  }
}
