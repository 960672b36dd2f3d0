// One review. It offers the server what the review before it found, and the server says what still holds.
import { call } from "../api.js";
import { t } from "../i18n.js";
import { withLibrary } from "../library.js";
import { brief, Job } from "../scan/job.js";

/** @typedef {any} Sentence the JSON of a ReviewedSentence */

/** @param {Sentence} sentence */
export const isProblem = ({ status }) => status === "contradicted" || status === "unbacked";

/** @param {Sentence} sentence */
export const isWaiting = ({ verdict, skipped }) => !verdict && !skipped;

export class ReviewJob extends Job {
  /** @type {Sentence[]} */
  #before;

  /**
   * @param {object} text
   * @param {object[]} sources
   * @param {object} options
   * @param {ReviewJob} [before]
   */
  constructor(text, sources, options, before) {
    super("review", text, sources, options);
    this.#before = before?.sentences ?? [];
  }

  /** To be shown: every sentence is there. */
  get ready() {
    return Object.keys(this.sentences).length === this.total;
  }

  /** The label of the button that does what is left, if anything is. */
  get rest() {
    return this.sentences.some(isWaiting) && t("Continue the review");
  }

  get counts() {
    /** @type {Record<string, number>} */
    const counts = { supported: 0, contradicted: 0, unbacked: 0, unchecked: 0 };
    for (const { status } of this.sentences) counts[status] += 1;
    return counts;
  }

  /** The JSON of `FactChecker.review`. */
  result() {
    return { ...super.result(), counts: this.counts };
  }

  known() {
    if (this.ready) this.#before = this.sentences;
    return { earlier: this.#before.map(brief) };
  }

  /**
   * A verdict that still holds comes back as it was sent, without its evidence.
   * @param {number} index
   * @param {Sentence} sentence
   */
  keep(index, sentence) {
    const isBrief = sentence.verdict && !sentence.sources.length;
    const own =
      isBrief && this.#before.find(({ verdict, fingerprint }) => verdict && fingerprint === sentence.fingerprint);
    const { sources, evidence, changes } = own || sentence;
    super.keep(index, { ...sentence, sources, evidence, changes });
  }

  /**
   * An item for Annotate, which has no draft around it. A reworded sentence goes as it was read, to be verified there.
   * @param {number} index
   */
  item(index) {
    const { request, finding } = this.claim(index);
    return {
      request: withLibrary(request, finding),
      finding: this.sentences[index].read_as ? null : (finding.changes?.original ?? finding),
    };
  }

  /**
   * Takes the verdict that the user got by changing the sentences read.
   * @param {number} index
   * @param {Record<string, any>} edited
   * @param {AbortSignal} signal
   */
  async edit(index, { changes, ...finding }, signal) {
    const sentence = await call("review_edit", { sentence: brief(this.sentences[index]), finding }, signal);
    this.sentences[index] = { ...sentence, changes };
  }
}
