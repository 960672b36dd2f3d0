// The draft as its writer wrote it, with the words that fail marked.
import { arrowKeys, centre, h, put } from "../dom.js";
import { marked } from "../evidence/claim.js";
import { t } from "../i18n.js";
import { isWaiting } from "./job.js";

/** @typedef {import("./job.js").Sentence} Sentence */

const HASHES = /(?<=^|\n)#{1,6}[ \t]+$/;

/** @type {Record<string, string>} */
export const REASONS = {
  heading: t("Not checked: a heading or a lead-in."),
  question: t("Not checked: a question."),
  aside: t("Not checked: it is about the text itself."),
  courtesy: t("Not checked: a greeting or a courtesy."),
  advice: t("Not checked: advice."),
  opinion: t("Not checked: an opinion."),
};

export class DraftText {
  element = h("div.fc-text.fc-draft", { role: "group", "aria-label": t("Reviewed draft") });
  /** @type {{span: HTMLElement, check: HTMLElement | false, drawn?: Sentence}[]} */
  #parts;
  /** @type {number | null} */
  #selected = null;

  /**
   * @param {Sentence[]} sentences
   * @param {(index: number) => void} onPick
   * @param {(index: number) => void} onCheck for a sentence that was left unchecked
   */
  constructor(sentences, onPick, onCheck) {
    this.#parts = sentences.map(({ gap, text, skipped }, index) => {
      const span = h("span.fc-sentence", {
        role: "button",
        tabindex: index ? -1 : 0,
        "data-kind": HASHES.test(gap) ? "heading" : text.startsWith("|") ? "row" : null,
        onclick: () => onPick(index),
      });
      // Its label is drawn by the style sheet, so that copying the draft copies nothing else.
      const labels = { "aria-label": t("Check it anyway"), title: t("Check it anyway"), "data-label": t("check") };
      const check = skipped && h("button.fc-anyway", { ...labels, tabindex: -1, onclick: () => onCheck(index) });
      return { span, check };
    });
    const gap = (/** @type {number} */ index) => sentences[index].gap.replace(HASHES, "").replace(/\r\n?/g, "\n");
    put(
      this.element,
      this.#parts.map(({ span, check }, index) => [gap(index), span, check]),
    );
    arrowKeys(this.element, ".fc-sentence");
  }

  /**
   * @param {Sentence[]} sentences
   * @param {number | null} selected
   */
  show(sentences, selected) {
    this.#parts.forEach((part, index) => {
      const sentence = sentences[index];
      if (sentence === part.drawn) return;
      part.drawn = sentence;
      put(part.span, marked(sentence.text, sentence.spans));
      part.span.dataset.status = isWaiting(sentence) ? "waiting" : sentence.status;
      part.span.title = REASONS[sentence.skipped] ?? "";
      if (part.check) part.check.hidden = !sentence.skipped;
    });
    if (selected === null || selected === this.#selected) return;
    const [before, now] = [this.#parts[this.#selected ?? 0].span, this.#parts[selected].span];
    Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
    Object.assign(now, { ariaCurrent: "true", tabIndex: 0 });
    this.#selected = selected;
    centre(now, this.element);
  }

  /** @param {number} index */
  focus(index) {
    this.#parts[index].span.focus({ preventScroll: true });
  }
}
