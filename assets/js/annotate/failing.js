// The claim, with each word as a switch: sound, contradicted, or not backed.
import { h, put } from "../dom.js";
import { t } from "../i18n.js";

/** @typedef {{start: number, end: number, verdict: string}} Span */

const WORD = /([\p{L}\p{N}\p{S}%](?:\S*[\p{L}\p{M}\p{N}\p{S}%])?)/u;
const CYCLE = ["", "refuted", "not_enough_evidence"];

/** @type {Record<string, string>} */
const MEANINGS = { refuted: t("Contradicted by the sources"), not_enough_evidence: t("Not backed by the sources") };

export class ClaimWords {
  element = h("blockquote.fc-claim.fc-words");
  /** @type {(Span & {element: HTMLElement})[]} */
  #words = [];
  #claim = "";
  #last = 0; // the word that was switched last
  #editable = false;
  #onChange;

  /** @param {(spans: Span[]) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {string} claim
   * @param {Span[]} spans
   * @param {{editable: boolean, suggested: boolean}} state
   */
  show(claim, spans, { editable, suggested }) {
    if (claim !== this.#claim) this.#build(claim);
    this.#editable = editable;
    this.element.toggleAttribute("data-suggested", suggested);
    for (const word of this.#words) {
      word.verdict = spans.find(({ start, end }) => start < word.end && word.start < end)?.verdict ?? "";
      word.element.dataset.verdict = word.verdict;
      word.element.classList.toggle("fc-fails", Boolean(word.verdict));
      word.element.title = MEANINGS[word.verdict] ?? "";
      word.element.role = editable ? "button" : null;
      word.element.ariaPressed = editable ? String(Boolean(word.verdict)) : null;
    }
  }

  focus() {
    if (this.#editable) (this.#words.find(({ verdict }) => verdict) ?? this.#words[0])?.element.focus();
  }

  /** @param {string} claim */
  #build(claim) {
    [this.#claim, this.#words, this.#last] = [claim, [], 0];
    let end = 0;
    const parts = claim.split(WORD).map((text, i) => {
      const start = end;
      end += Array.from(text).length;
      if (i % 2 === 0) return text;
      const index = this.#words.length;
      const onclick = (/** @type {MouseEvent} */ event) => this.#switch(index, event.shiftKey);
      const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#press(index, event);
      const element = h("span.fc-word", { tabindex: -1, onclick, onkeydown }, text);
      this.#words.push({ start, end, verdict: "", element });
      return element;
    });
    put(this.element, parts);
  }

  /**
   * @param {number} index
   * @param {KeyboardEvent} event
   */
  #press(index, event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (step) this.#words[index + step]?.element.focus();
    else this.#switch(index, event.shiftKey);
  }

  /**
   * @param {number} index
   * @param {boolean} extend whether all the words since the last one are made like it
   */
  #switch(index, extend) {
    if (!this.#editable) return;
    const from = extend ? this.#last : index;
    const verdict = CYCLE[(CYCLE.indexOf(this.#words[from].verdict) + (extend ? 0 : 1)) % CYCLE.length];
    for (const word of this.#words.slice(Math.min(from, index), Math.max(from, index) + 1)) word.verdict = verdict;
    this.#last = index;
    /** @type {Span[]} */
    const runs = [];
    for (const { start, end, verdict } of this.#words) {
      const run = runs.at(-1);
      if (run?.verdict === verdict) run.end = end;
      else runs.push({ start, end, verdict });
    }
    this.#onChange(runs.filter((run) => run.verdict));
  }
}
