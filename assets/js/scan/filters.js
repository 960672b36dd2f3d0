// Narrows a scan's ranked list to one speaker, or to one verdict.
import { field, h, put, select } from "../dom.js";
import { t } from "../i18n.js";
import { VERDICTS } from "../words.js";

/** @typedef {{speaker: string | null, verdict: string | null}} Sentence */

const UNVERIFIED = "unverified";

export class Filters {
  #speaker;
  #verdict;
  #speakerField;
  #verdictField;

  /** @param {() => void} onChange */
  constructor(onChange) {
    const verdicts = Object.entries(VERDICTS).map(([verdict, { name }]) => [name, verdict]);
    this.#speaker = select([[t("Everyone"), ""]], "", onChange);
    this.#verdict = select([[t("Any verdict"), ""], ...verdicts, [t("Not verified"), UNVERIFIED]], "", onChange);
    this.#speakerField = field(t("Speaker"), this.#speaker);
    this.#verdictField = field(t("Verdict"), this.#verdict);
    this.element = put(h("div.fc-row.fc-filters"), this.#speakerField, this.#verdictField);
  }

  /**
   * Offers what there is to choose from. Speakers are only added, so that a menu that is open stays open.
   * @param {Sentence[]} sentences
   */
  offer(sentences) {
    const speakers = new Set(sentences.map(({ speaker }) => speaker));
    for (const { value } of this.#speaker.options) speakers.delete(value);
    for (const speaker of speakers) if (speaker) this.#speaker.append(h("option", { value: speaker }, speaker));
    this.#speakerField.hidden = this.#speaker.options.length < 2;
    this.#verdictField.hidden = !sentences.some(({ verdict }) => verdict);
  }

  /** @param {Sentence} sentence */
  passes({ speaker, verdict }) {
    return ["", speaker].includes(this.#speaker.value) && ["", verdict ?? UNVERIFIED].includes(this.#verdict.value);
  }
}
