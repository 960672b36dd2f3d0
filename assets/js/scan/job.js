// One scan: its input, what has come back so far, and the calls that bring the rest.
import { stream } from "../api.js";
import { findOnWikipedia } from "../sources.js";

const STAGES = { scored: "Scored", verified: "Verified" };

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

  /** Follows the server's steps through whatever is left. */
  async advance(signal, progress, onChange) {
    let [before, paused] = [0, true];
    while (paused) {
      let last;
      for await (last of this.#steps({}, signal)) {
        if (last.stage !== "ranked") progress(STAGES[last.stage], before + last.done, before + last.total);
        onChange();
      }
      [before, paused] = [before + last?.done, last?.paused];
    }
  }

  async verifyOne(index, { wikipedia }, signal) {
    const { request } = this.claim(index);
    const articles = wikipedia ? await findOnWikipedia(request.claim, request.language, signal) : [];
    for await (const _ of this.#steps({ only: [index] }, signal, articles));
  }

  /** The server keeps nothing, so it is told what is known. It needs no evidence for that. */
  async *#steps({ only }, signal, articles = []) {
    const earlier = this.sentences.map((sentence) => ({ ...sentence, sources: [], evidence: [] }));
    const { text, options, threshold } = this;
    const values = { ...options, text, sources: [...this.sources, ...articles], threshold, earlier, only };
    for await (const step of stream("scan", values, signal)) {
      [this.language, this.genre, this.total] = [step.language, step.genre, step.length];
      step.ranks.forEach((rank, index) => (this.sentences[index] = { ...this.sentences[index], rank }));
      for (const [key, sentence] of Object.entries(step.sentences)) {
        const index = Number(key);
        if (this.sentences[index]?.verdict && !only) continue; // the user got there first
        [this.sentences[index], this.#contexts[index]] = [sentence, step.asked[key][1]];
        this.#articles.set(index, articles);
      }
      yield step;
    }
  }
}
