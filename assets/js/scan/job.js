// A scan or a review: its input, and what the server's steps have brought so far.
import { stream } from "../api.js";
import { t } from "../i18n.js";
import { findOnWikipedia } from "../sources.js";

/** A sentence without its bulk. The server keeps nothing, so each call tells it what is known. */
export const brief = ({ changes, ...sentence }) => ({ ...sentence, sources: [], evidence: [] });

export class Job {
  sentences = [];
  total = null;
  #call;
  #asked = []; // each sentence's claim and context, as `verify` takes them
  #articles = new Map(); // by sentence

  constructor(call, text, sources, options) {
    this.#call = call;
    this.text = text;
    this.sources = sources;
    this.options = options;
  }

  /** The call's arguments, apart from the text, sources and options. */
  known() {
    return { earlier: this.sentences.map(brief) };
  }

  at(index) {
    return this.sentences[index];
  }

  /** The JSON of `FactChecker.scan`. */
  result() {
    return { language: this.language, genre: this.genre, sentences: this.sentences.map((_, index) => this.at(index)) };
  }

  /** A sentence as a lone claim: what would be asked to verify it, and what is known. */
  claim(index) {
    const { text, start, end, speaker, location, rank, ...finding } = this.at(index);
    const sources = [...this.sources, ...(this.#articles.get(index) ?? [])];
    const [claim, context] = this.#asked[index];
    const request = { ...this.options, claim, sources, context, language: finding.language, genre: this.genre };
    return { request, finding: { ...finding, claim: text } };
  }

  /** Follows the server's steps through whatever is left. */
  async advance(signal, progress, onChange) {
    let [before, paused] = [0, true];
    while (paused) {
      let last;
      for await (last of this.#steps(signal)) {
        if (last.stage === "verified") progress(t("Verified"), before + last.done, before + last.total);
        else if (!before) progress(t("Scored"), last.done, last.total);
        onChange();
      }
      [before, paused] = [before + last?.done, last?.paused];
    }
  }

  async verifyOne(index, { wikipedia = false }, signal) {
    const { request } = this.claim(index);
    const articles = wikipedia ? await findOnWikipedia(request.claim, request.language, signal) : [];
    for await (const _ of this.#steps(signal, [index], articles));
  }

  /** Keeps a sentence that a step brought. */
  keep(index, sentence) {
    this.sentences[index] = sentence;
  }

  async *#steps(signal, only = null, articles = []) {
    const values = { ...this.options, ...this.known(), text: this.text, sources: [...this.sources, ...articles], only };
    for await (const step of stream(this.#call, values, signal)) {
      this.language = step.language;
      this.genre = step.genre;
      this.total = step.length;
      this.verifies = step.verifies;
      step.ranks.forEach((rank, index) => (this.sentences[index].rank = rank));
      for (const [key, sentence] of Object.entries(step.sentences)) {
        const [index, before] = [Number(key), this.sentences[key]];
        if (before?.verdict && !only) continue; // the user got there first
        this.keep(index, { ...sentence, rank: before?.rank ?? sentence.rank });
        this.#asked[index] = step.asked[key];
        this.#articles.set(index, articles);
      }
      yield step;
    }
  }
}

export class ScanJob extends Job {
  threshold = null; // the user's, or null for the ensemble's own
  ready = true; // to be shown, from its first step

  constructor(text, sources, options) {
    super("scan", text, sources, options);
  }

  known() {
    return { ...super.known(), threshold: this.threshold };
  }

  /** A sentence under the user's threshold. No model runs. */
  at(index) {
    const { threshold } = this;
    const sentence = this.sentences[index];
    if (threshold === null) return sentence;
    return {
      ...sentence,
      worthiness: { ...sentence.worthiness, threshold, worthy: sentence.worthiness.score >= threshold },
    };
  }

  isWorthy(index) {
    const { score, worthy } = this.sentences[index].worthiness;
    return this.threshold === null ? worthy : score >= this.threshold;
  }

  /** The claims worth checking, best first. Each is the indexes of the sentences that make it, the best scored first. */
  ranked() {
    const score = (index) => this.sentences[index].worthiness.score;
    const bestFirst = [...this.sentences.keys()].sort((a, b) => score(b) - score(a));
    const claims = Map.groupBy(bestFirst, (index) => this.sentences[index].rank ?? -1 - index);
    return [...claims.values()].filter(([best]) => this.isWorthy(best) || this.sentences[best].earlier_checks.length > 0);
  }

  /** The label of the button that does what is left, if anything is. */
  get rest() {
    if (this.sentences.length < this.total || this.sentences.some(({ rank }) => !rank)) return t("Continue the scan");
    const n = this.verifies ? this.ranked().filter(([best]) => !this.sentences[best].verdict).length : 0;
    return n > 0 && (n === 1 ? t("Verify 1 more claim") : t("Verify {n} more claims", { n }));
  }

  /** Takes the verdict that the user got by changing the sentences read. */
  edit(index, { claim, changes, ...finding }) {
    this.sentences[index] = { ...this.sentences[index], ...finding, changes };
  }
}
