// One scan: its input, what has come back so far, and the calls that bring the rest.
import { call, stream } from "../api.js";
import { findOnWikipedia } from "../sources.js";

const CLAIMS_PER_CALL = 32; // then the scan goes to the back of the queue, and other visitors' scans get a turn

export class ScanJob {
  sentences = [];
  total = null;
  threshold = null; // the user's, or null for the ensemble's own
  #contexts = [];
  #articles = new Map(); // by sentence

  constructor(text, sources, options) {
    Object.assign(this, { text, sources, options });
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

  /** The indexes of the worthy sentences, best first. */
  ranked() {
    const score = (index) => this.sentences[index].worthiness.score;
    return [...this.sentences.keys()].filter((index) => this.isWorthy(index)).sort((a, b) => score(b) - score(a));
  }

  unverified() {
    return this.sources.length ? this.ranked().filter((index) => !this.sentences[index].verdict) : [];
  }

  /** The JSON of `FactChecker.scan`. */
  result() {
    return { language: this.language, genre: this.genre, sentences: this.sentences.map((_, index) => this.at(index)) };
  }

  /** A sentence as a lone claim: what would be asked to verify it, and what is known. */
  claim(index) {
    const { text, start, end, speaker, location, ...finding } = this.at(index);
    const sources = [...this.sources, ...(this.#articles.get(index) ?? [])];
    const request = {
      ...this.options,
      claim: text,
      sources,
      context: this.#contexts[index],
      language: finding.language,
      genre: this.genre,
    };
    return { request, finding: { ...finding, claim: text } };
  }

  /** Does whatever is left: scores first, then verdicts, the most worthy first. */
  async advance(signal, progress, onChange) {
    const { language, genre, ensemble, ...method } = this.options;
    const document = { text: this.text, language, genre };
    if (this.sentences.length !== this.total) {
      const parts = stream("score", { ...document, ensemble, start: this.sentences.length }, signal);
      for await (const { sentences, contexts, ...about } of parts) {
        Object.assign(this, about);
        this.sentences.push(...sentences);
        this.#contexts.push(...contexts);
        progress("Scored", this.sentences.length, this.total);
        onChange();
      }
    }
    const waiting = this.unverified();
    let done = 0;
    while (done < waiting.length) {
      progress("Verified", done, waiting.length);
      const scored = waiting.slice(done, done + CLAIMS_PER_CALL).map((index) => [index, this.sentences[index]]);
      for await (const { index, sentence } of stream(
        "verify_scanned",
        { ...document, ...method, sources: this.sources, scored },
        signal,
      )) {
        if (!this.sentences[index].verdict) this.sentences[index] = sentence; // the user may have got there first
        progress("Verified", ++done, waiting.length);
        onChange();
      }
    }
  }

  async verifyOne(index, { wikipedia }, signal) {
    const { request } = this.claim(index);
    const articles = wikipedia ? await findOnWikipedia(request.claim, request.language, signal) : [];
    const found = await call("verify", { ...request, sources: [...this.sources, ...articles] }, signal);
    const { verdict, probabilities, sources, evidence, models } = found;
    this.#articles.set(index, articles);
    this.sentences[index] = { ...this.sentences[index], verdict, probabilities, sources, evidence, models };
  }
}
