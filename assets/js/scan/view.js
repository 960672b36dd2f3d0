// A scan's results: threshold, timeline, ranked list, shaded text and the selected sentence.
import { sendButton } from "../annotate/send.js";
import { Chart } from "../charts/plot.js";
import { drawTimeline } from "../charts/timeline.js";
import { Detail } from "../detail.js";
import { button, h } from "../dom.js";
import { csvButton, reportButton, saveJson } from "../downloads.js";
import { marked } from "../evidence/claim.js";
import { findingBadge } from "../evidence/verdict.js";
import { t } from "../i18n.js";
import { PickList } from "../list.js";
import { Status } from "../status.js";
import { throttled } from "../throttle.js";
import { choiceName, count, percent, place } from "../words.js";
import { Filters } from "./filters.js";
import { ShadedText } from "./shaded.js";

export class ScanView {
  #job;
  #selected = null;
  #shown = null; // the sentence as the detail pane has it
  #summary = h("h2");
  #about = h("p.fc-muted");
  #slider = h("input", { type: "range", min: 0, max: 100, "aria-label": t("Threshold") });
  #percent = h("b");
  #timeline = new Chart((index) => this.select(index));
  #list = new PickList(
    t("Ranked claims"),
    (index) => this.#describe(index),
    (index) => this.select(index),
  );
  #listed = new Map(); // from the sentence that stands for a claim in the list, to all that make it
  #heading = h("h3");
  #filters = new Filters(() => this.#render());
  #onRest;
  #text;
  #detail = new Detail();
  #status = new Status();
  refresh = throttled(() => this.#render());

  /** `onRest` is called when the work that is left has changed. */
  constructor(job, onRest) {
    this.#job = job;
    this.#onRest = onRest;
    this.#text = new ShadedText(job, (index) => this.select(index));
    this.#slider.addEventListener("input", () => {
      job.threshold = this.#slider.value / 100;
      this.#percent.textContent = percent(job.threshold);
      if (this.#selected !== null) this.#detail.view.setWorthiness(job.at(this.#selected).worthiness);
      this.refresh();
      onRest();
    });
    const threshold = h("label.fc-threshold", {}, t("Threshold"), this.#slider, this.#percent);
    const listed = () => [...this.#listed.keys()].map((index) => job.claim(index));
    const downloads = [
      csvButton(t("Download CSV"), "scan", () => job.result().sentences),
      button(t("Download scan JSON"), () => saveJson("scan", job.result())),
      reportButton(
        t("Download scan report"),
        "scan",
        () => job.result(),
        () => [this.#about.textContent],
      ),
      sendButton(listed, t("Send the ranked list to Annotate")),
    ];
    const heading = h("div.fc-row.fc-spread", {}, this.#heading, this.#filters.element);
    const key = h("p.fc-muted", {}, t("A stronger shade is a higher score. Underlined sentences reach the threshold."));
    const panes = [
      h("section.fc-card.fc-ranked", {}, heading, this.#list.element),
      h("section.fc-card", {}, h("h3", {}, t("Text")), this.#text.element, key),
    ];
    this.#detail.say(h("div.fc-empty", {}, h("p", {}, t("Select a sentence to see why it scored as it did."))));
    this.element = h(
      "div.fc-stack",
      {},
      h(
        "section.fc-card",
        {},
        h("div.fc-row.fc-spread", {}, h("div", {}, this.#summary, this.#about), threshold),
        this.#timeline.element,
        h("div.fc-row", {}, downloads),
      ),
      h("div.fc-master.fc-halves", {}, h("div.fc-stack", {}, panes), this.#detail.element),
    );
  }

  select(index) {
    this.#status.stop();
    this.#status = new Status();
    this.#selected = index;
    this.#render();
    this.#detail.reveal();
  }

  /** Selects the best sentence, unless the user has chosen one. */
  finish() {
    this.#selected ??= this.#job.ranked()[0]?.[0] ?? null;
    this.#render();
  }

  close() {
    this.#detail.say();
  }

  /** How often a claim was made, and by whom. */
  #repeats(said) {
    if (said.length < 2) return null;
    const bySpeaker = Map.groupBy(said, (index) => this.#job.sentences[index].speaker);
    bySpeaker.delete(null);
    const names = [...bySpeaker].map(([name, own]) => (bySpeaker.size > 1 ? `${name} (${own.length})` : name));
    const values = { n: said.length, names: names.join(", ") };
    return names.length ? t("Said {n} times, by {names}", values) : t("Said {n} times", values);
  }

  #describe(index) {
    const sentence = this.#job.sentences[index];
    const origin = this.#repeats(this.#listed.get(index)) ?? place(sentence);
    const below = [
      h("span.fc-muted", {}, [percent(sentence.worthiness.score), origin].filter(Boolean).join(" · ")),
      sentence.verdict && findingBadge(sentence),
      sentence.earlier_checks.length > 0 && h("b.fc-rating", {}, t("Checked before")),
    ];
    return [
      h("b.fc-rank", {}, String(sentence.rank ?? "")),
      h("div", {}, h("p", {}, marked(sentence.text, sentence.spans)), h("p.fc-row", {}, below)),
    ];
  }

  #render() {
    const job = this.#job;
    const claims = job.ranked();
    const threshold = job.at(0).worthiness.threshold;
    const origin = (option) => {
      const name = choiceName(option, job[option]);
      return job.options[option] ? t("{name} (chosen)", { name }) : t("{name} (detected)", { name });
    };
    const unscored = job.total - job.sentences.length;
    const n = job.sentences.filter((_, index) => job.isWorthy(index)).length;
    const all = job.genre === "tweets" ? count(job.sentences.length, "tweet") : count(job.sentences.length, "sentence");
    this.#summary.textContent = t("{n} of {all} worth checking", { n, all });
    this.#about.textContent = [
      job.text.name,
      origin("genre"),
      origin("language"),
      unscored && t("{n} not scored yet", { n: unscored }),
    ]
      .filter(Boolean)
      .join(" · ");
    this.#slider.value = Math.round(threshold * 100);
    this.#percent.textContent = percent(threshold);

    this.#filters.offer(job.sentences);
    const passing = claims.map((said) => said.filter((index) => this.#filters.passes(job.sentences[index])));
    this.#listed = new Map(passing.flatMap(([first], i) => (first === undefined ? [] : [[first, claims[i]]])));
    const listed = count(claims.length, "claim");
    const isNarrowed = this.#listed.size < claims.length;
    this.#heading.textContent = isNarrowed ? t("{done} of {total}", { done: this.#listed.size, total: listed }) : listed;
    const row = [...this.#listed].find(([, said]) => said.includes(this.#selected))?.[0] ?? null;
    this.#list.show([...this.#listed.keys()], row);
    this.#text.show(this.#selected);
    drawTimeline(this.#timeline, job.sentences, job.total, passing.flat(), this.#selected);
    if (this.#selected !== null && job.sentences[this.#selected] !== this.#shown) this.#showDetail(this.#selected);
  }

  /** The places where the selected claim was made, to step through. */
  #occurrences(selected) {
    const { sentences } = this.#job;
    const { rank } = sentences[selected];
    const said = [...sentences.keys()].filter((index) => rank && sentences[index].rank === rank);
    if (said.length < 2) return null;
    const go = (index) =>
      button([index + 1, place(sentences[index])].filter(Boolean).join(" · "), () => this.select(index), {
        title: sentences[index].text,
        "aria-current": index === selected ? "true" : null,
      });
    return h("div.fc-row.fc-repeats", {}, h("span.fc-muted", {}, `${this.#repeats(said)}:`), said.map(go));
  }

  #showDetail(index) {
    const job = this.#job;
    const sentence = (this.#shown = job.sentences[index]);
    const verify = (label, wikipedia) => () =>
      this.#status.run(label, async (signal) => {
        await job.verifyOne(index, { wikipedia }, signal);
        this.#render();
        this.#onRest();
      });
    this.#detail.show(job.claim(index), {
      label: [t("Sentence {n}", { n: index + 1 }), place(sentence)].filter(Boolean).join(" · "),
      actions: [
        job.verifies && !sentence.verdict && button(t("Verify this sentence"), verify(t("Checking…"), false)),
        button(t("Find sources on Wikipedia"), verify(t("Searching Wikipedia…"), true)),
      ],
      notes: [this.#occurrences(index), this.#status.element],
      explained: true,
      onChange: (finding) => {
        job.edit(index, finding);
        this.#shown = job.sentences[index];
        this.#render();
      },
    });
  }
}
