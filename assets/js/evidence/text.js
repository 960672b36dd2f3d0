// A source's text, sentence by sentence. A long one shows what was read and folds the rest, so any size stays fast.
import { arrowKeys, button, centre, h, put } from "../dom.js";
import { t } from "../i18n.js";
import { bareSpan, overlap, slicer, spanKey } from "../spans.js";
import { count } from "../words.js";

const SHORT = 60; // sentences; a source up to this long is shown whole
const AROUND = 2;
const MORE = 30;
const MAX_FOUND = 50;
const HEADING_SIGN = /(^|\n)#{1,6} +$/;
const FIGURE = /^\P{L}*\d\P{L}*\p{L}{0,2}$/u;

export class SourceText {
  #slice;
  #decorate;
  #onPick;
  #onSpace;
  #pointed = null;
  #all = [];
  #pinned = [];
  #sentences = [];
  #unfolded = new Set();
  #elements = new Map();
  #pane = h("div.fc-text", { role: "group", "aria-label": t("Source text") });
  #query = h("input", {
    type: "search",
    placeholder: t("Find in this source"),
    "aria-label": t("Find in this source"),
  });
  #found = h("span.fc-muted", { "aria-live": "polite" });
  #search = h("div.fc-row", { hidden: "" }, this.#query, this.#found);
  element = h("div.fc-stack", {}, this.#search, this.#pane);

  /** `decorate(element, sentence)` shades and labels a sentence. */
  constructor(text, { decorate, onPick, onSpace }) {
    [this.#slice, this.#decorate, this.#onPick, this.#onSpace] = [slicer(text), decorate, onPick, onSpace];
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
    const kept = pinned
      .filter((span, i) => !pinned.slice(0, i).some((other) => overlap(span, other)))
      .map((span) => ({ ...all.find((other) => overlap(span, other)), ...bareSpan(span) }));
    const isHeader = ({ table, cells }) => table && !cells; // drawn from the table's columns
    const rest = all.filter((span) => !isHeader(span) && !kept.some((other) => overlap(span, other)));
    this.#sentences = [...kept, ...rest].sort((a, b) => a.start - b.start);
    if (all.length) {
      for (const span of kept) this.#unfoldAround(span);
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

  /** Unfolds the sentence at `span` and gives it the focus. With `point`, the span's own words are marked. */
  focus(span, point = false) {
    if (span) {
      this.#pointed = point ? span : null;
      this.#unfoldAround(span);
      this.#render();
    }
    const element = (span && this.#elementAt(span)) ?? this.#pane.querySelector(".fc-sentence[tabindex='0']");
    if (!element) return;
    centre(element, this.#pane);
    (element.querySelector("mark") ?? element).scrollIntoView({ block: "nearest", inline: "nearest" });
    element.focus({ preventScroll: true });
  }

  get focused() {
    return [...this.#elements].find(([, element]) => element === document.activeElement)?.[0] ?? null;
  }

  #unfoldAround(span) {
    const at = this.#sentences.findIndex((sentence) => overlap(sentence, span));
    if (at >= 0) this.#unfold(at - AROUND, at + AROUND + 1);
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
    const cut = found.length > MAX_FOUND ? `; ${t("showing the first {n}", { n: MAX_FOUND })}` : "";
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

  /** Whether any of the words that were pointed at are between these offsets. */
  #isPointed(start, end) {
    return Boolean(this.#pointed) && this.#pointed.start < end && start < this.#pointed.end;
  }

  #words({ start, end }) {
    if (!this.#isPointed(start, end)) return this.#slice(start, end);
    const [from, to] = [Math.max(start, this.#pointed.start), Math.min(end, this.#pointed.end)];
    return [this.#slice(start, from), h("mark", {}, this.#slice(from, to)), this.#slice(to, end)];
  }

  #element(sentence, isFound) {
    const attributes = {
      "data-kind": sentence.kind,
      "data-found": isFound ? "" : null,
      onclick: () => this.#onPick(sentence),
      onkeydown: ({ key }) => key === " " && this.#onSpace?.(sentence),
    };
    const cell = ([text, start, end]) =>
      h(
        "td",
        { "data-figure": FIGURE.test(text) ? "" : null },
        this.#isPointed(start, end) ? h("mark", {}, text) : text,
      );
    return sentence.cells
      ? h("tr.fc-sentence", attributes, sentence.cells.map(cell))
      : h("span.fc-sentence", { role: "button", ...attributes }, this.#words(sentence));
  }

  /** The text between two sentences, without a table's rules or a heading's sign. */
  #between(before, sentence, afterFold) {
    if (!this.#all.length) return h("span.fc-between", {}, before && "\n");
    const from = before?.table?.end ?? before?.end ?? 0;
    const text = this.#slice(from, Math.max(from, sentence.table?.start ?? sentence.start)).replace(HEADING_SIGN, "$1");
    const opened = afterFold || !before || before.cells ? text.trimStart() : text;
    const close = ["title", "heading"].includes(before?.kind) ? opened.replace(/\n\s*\n/, "\n") : opened;
    return h("span.fc-between", {}, sentence.cells ? close.trimEnd() : close);
  }

  #render() {
    const [focused, found] = [this.focused, this.#matches()];
    const children = [];
    let next = 0; // the first sentence that is neither shown nor folded yet
    let body; // of the table that is being drawn
    this.#elements.clear();
    this.#sentences.forEach((sentence, i) => {
      if (this.#all.length && !this.#unfolded.has(sentence.start) && !found.has(sentence)) return;
      const [before, afterFold] = [this.#sentences[i - 1], i > next];
      const element = this.#element(sentence, found.has(sentence));
      this.#elements.set(sentence, element);
      if (sentence.cells && before?.cells && before.table === sentence.table && !afterFold) body.append(element);
      else {
        children.push(afterFold && this.#foldButton(next, i), this.#between(before, sentence, afterFold));
        children.push(sentence.cells ? grid(sentence, (body = h("tbody", {}, element))) : element);
      }
      next = i + 1;
    });
    const top = this.#pane.scrollTop;
    put(this.#pane, children, next < this.#sentences.length && this.#foldButton(next, this.#sentences.length));
    this.#pane.scrollTop = top;
    this.repaint();
    if (focused) this.#elementAt(focused)?.focus({ preventScroll: true });
  }
}

/** The table that a row begins. */
function grid({ table, cells }, body) {
  const heading = (name, i) => h("th", { scope: "col", "data-figure": FIGURE.test(cells[i][0]) ? "" : null }, name);
  const head = table.columns.some(Boolean) && h("thead", {}, h("tr", {}, table.columns.map(heading)));
  return h("div.fc-grid", {}, h("table", {}, head, body));
}
