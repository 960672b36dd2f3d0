// A review's results: the counts, the marked draft, and the selected sentence beside the source's own words.
import { sendButton } from "../annotate/send.js";
import { Detail } from "../detail.js";
import { button, h, put } from "../dom.js";
import { csvButton, reportButton, saveJson } from "../downloads.js";
import { t } from "../i18n.js";
import { mostAttended } from "../spans.js";
import { Status } from "../status.js";
import { throttled } from "../throttle.js";
import { place, sourceName, wording } from "../words.js";
import { DraftText, REASONS } from "./draft.js";
import { isProblem } from "./job.js";

/** @typedef {import("./job.js").Sentence} Sentence */

/** @param {Record<string, number>} counts */
function tally({ supported, contradicted, unbacked, unchecked }) {
  /** @type {(n: number, verdict: string, words: string) => HTMLElement} */
  const key = (n, verdict, words) => h(n ? "mark.fc-fails" : "span", { "data-verdict": verdict }, words);
  return [
    t("{n} supported", { n: supported }),
    key(contradicted, "refuted", t("{n} contradicted", { n: contradicted })),
    key(unbacked, "not_enough_evidence", t("{n} unbacked", { n: unbacked })),
    t("{n} not checked", { n: unchecked }),
  ].map((part, i) => [i > 0 && " · ", h("span", {}, part)]);
}

/**
 * The sentence that counted most in each source that decided. If none did, the nearest that was read.
 * @param {Sentence} sentence
 */
function sourceWords({ status, deciding, evidence, sources }) {
  /** @type {Sentence[]} */
  const read = deciding.flatMap(
    (/** @type {number} */ n) => mostAttended(evidence.filter((/** @type {Sentence} */ row) => row.source === n)) ?? [],
  );
  const quote = (/** @type {Sentence} */ row) => {
    const name = [sourceName(sources[row.source].name), place(row)].filter(Boolean).join(" · ");
    const label = status === "unbacked" ? t("The nearest words in {name}", { name }) : t("{name} says", { name });
    return [h("h4", {}, label), h("blockquote", { lang: sources[row.source].language }, wording(row))];
  };
  return h("section.fc-says", {}, read.length ? read.map(quote) : h("p", {}, t("No source has anything on this.")));
}

export class ReviewView {
  #job;
  #onRest;
  #draft;
  /** @type {number | null} */
  #selected = null;
  /** @type {Sentence | null} The sentence as the detail pane has it. */
  #shown = null;
  #counts = h("h2.fc-counts");
  #detail = new Detail();
  #status = new Status();
  #next = button([t("Next problem"), " ", h("kbd", { "aria-hidden": "true" }, "N")], () => this.#step(1), {
    "aria-keyshortcuts": "N",
  });
  #closed = new AbortController();
  refresh = throttled(() => this.#render());

  /**
   * @param {import("./job.js").ReviewJob} job
   * @param {() => void} onRest
   */
  constructor(job, onRest) {
    this.#job = job;
    this.#onRest = onRest;
    this.#draft = new DraftText(
      job.sentences,
      (index) => this.#select(index),
      (index) => this.#check(index),
    );
    this.#draft.element.lang = job.language;
    const downloads = [
      reportButton(t("Download review report"), "review", () => job.result()),
      csvButton(t("Download CSV"), "review", () => job.result().sentences),
      button(t("Download review JSON"), () => saveJson("review", job.result())),
      sendButton(() => this.#problems().map((index) => job.item(index)), t("Send the problems to Annotate")),
    ];
    this.#detail.say(h("div.fc-empty", {}, h("p", {}, t("Select a sentence to see what the sources say."))));
    const top = [h("div.fc-row.fc-spread", {}, this.#counts, this.#next), h("div.fc-row", {}, downloads)];
    const draft = h("section.fc-card.fc-pinned", {}, this.#draft.element);
    this.element = h(
      "div.fc-stack",
      {},
      h("section.fc-card", {}, top),
      h("div.fc-master.fc-halves", {}, draft, this.#detail.element),
    );
    addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#closed.signal });
  }

  /** Selects the first problem, unless the user has chosen a sentence. */
  finish() {
    this.#selected ??= this.#problems()[0] ?? null;
    this.#render();
  }

  close() {
    this.#closed.abort();
    this.#detail.say();
  }

  #problems() {
    return [...this.#job.sentences.keys()].filter((index) => isProblem(this.#job.sentences[index]));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || isTyping);
    if (event.key?.toLowerCase() === "n" && isPlain && this.element.checkVisibility())
      this.#step(event.shiftKey ? -1 : 1);
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const problems = direction > 0 ? this.#problems() : this.#problems().reverse();
    const index = problems.find((other) => (other - (this.#selected ?? -1)) * direction > 0) ?? problems[0];
    if (index === undefined) return;
    this.#select(index);
    this.#draft.focus(index);
  }

  /** @param {number} index */
  #select(index) {
    if (index !== this.#selected) this.#status = new Status(); // a check that is under way goes on
    this.#selected = index;
    this.#render();
    this.#detail.reveal();
  }

  /** @param {number} index */
  #check(index) {
    this.#select(index);
    this.#status.run(t("Checking…"), async (/** @type {AbortSignal} */ signal) => {
      await this.#job.verifyOne(index, {}, signal);
      this.#render();
      this.#onRest();
    });
  }

  #render() {
    const { sentences, counts } = this.#job;
    put(this.#counts, tally(counts));
    this.#next.disabled = !sentences.some(isProblem);
    this.#draft.show(sentences, this.#selected);
    if (this.#selected !== null && sentences[this.#selected] !== this.#shown) this.#showDetail(this.#selected);
  }

  /** @param {number} index */
  #showDetail(index) {
    const job = this.#job;
    const sentence = job.sentences[index];
    const { line, verdict, skipped, read_as } = sentence;
    const check = skipped ? t("Check it anyway") : t("Verify this sentence");
    this.#shown = sentence;
    const says = h("div", {}, verdict && sourceWords(sentence));
    /** @type {(finding: object) => void} */
    const onChange = (finding) =>
      this.#status.run(t("Recomputing…"), async (/** @type {AbortSignal} */ signal) => {
        await job.edit(index, finding, signal);
        if (index === this.#selected) this.#shown = job.sentences[index];
        put(says, sourceWords(job.sentences[index]));
        this.#render();
      });
    this.#detail.show(job.claim(index), {
      label: [t("Line {n}", { n: line }), place(sentence)].filter(Boolean).join(" · "),
      notes: [
        says,
        skipped && h("p.fc-note", {}, REASONS[skipped]),
        read_as && h("p.fc-muted", {}, t("Read as: {claim}", { claim: read_as })),
        this.#status.element,
      ],
      actions: [!verdict && button(check, () => this.#check(index))],
      item: job.item(index),
      onChange,
    });
  }
}
