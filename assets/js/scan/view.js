// A scan's results: threshold, timeline, ranked list, shaded text and the selected sentence.
import { sendButton } from "../annotate/send.js";
import { Chart } from "../charts/plot.js";
import { drawTimeline } from "../charts/timeline.js";
import { Detail } from "../detail.js";
import { button, h } from "../dom.js";
import { csvButton, reportButton, saveJson } from "../downloads.js";
import { badge } from "../evidence/verdict.js";
import { PickList } from "../list.js";
import { Status } from "../status.js";
import { throttled } from "../throttle.js";
import { choiceName, count, percent, place } from "../words.js";
import { ShadedText } from "./shaded.js";

export class ScanView {
  #job;
  #selected = null;
  #shown = null; // the sentence as the detail pane has it
  #summary = h("h2");
  #about = h("p.fc-muted");
  #slider = h("input", { type: "range", min: 0, max: 100, "aria-label": "Threshold" });
  #percent = h("b");
  #timeline = new Chart((index) => this.select(index));
  #list = new PickList(
    "Ranked sentences",
    (index) => this.#describe(index),
    (index) => this.select(index),
  );
  #text;
  #detail = new Detail();
  #status = new Status();
  refresh = throttled(() => this.#render());

  /** `onThreshold` is called when the user has moved it. */
  constructor(job, onThreshold) {
    this.#job = job;
    this.#text = new ShadedText(job, (index) => this.select(index));
    this.#slider.addEventListener("input", () => {
      job.threshold = this.#slider.value / 100;
      this.#percent.textContent = percent(job.threshold);
      if (this.#selected !== null) this.#detail.view.setWorthiness(job.at(this.#selected).worthiness);
      this.refresh();
      onThreshold();
    });
    const threshold = h("label.fc-threshold", {}, "Threshold", this.#slider, this.#percent);
    const downloads = [
      csvButton("Download CSV", "scan", () => job.result().sentences),
      button("Download scan JSON", () => saveJson("scan", job.result())),
      reportButton("Download scan report", "scan", () => job.result(), () => [this.#about.textContent]),
      sendButton(() => job.ranked().map((index) => job.claim(index)), "Send the ranked list to Annotate"),
    ];
    const pane = (title, ...content) => h("section.fc-card", {}, h("h3", {}, title), content);
    const key = h("p.fc-muted", {}, "A stronger shade is a higher score. Underlined sentences reach the threshold.");
    this.#detail.say(h("div.fc-empty", {}, h("p", {}, "Select a sentence to see why it scored as it did.")));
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
      h(
        "div.fc-master",
        {},
        h("div.fc-stack", {}, pane("Ranked", this.#list.element), pane("Text", this.#text.element, key)),
        this.#detail.element,
      ),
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
  selectBest() {
    this.#selected ??= this.#job.ranked()[0] ?? null;
    this.#render();
  }

  close() {
    this.#detail.say();
  }

  #describe(index) {
    const sentence = this.#job.sentences[index];
    const below = [
      place(sentence) && h("span.fc-muted", {}, place(sentence)),
      sentence.verdict && badge(sentence.verdict),
    ];
    return [
      h("b.fc-score", {}, percent(sentence.worthiness.score)),
      h("div", {}, h("p", {}, sentence.text), h("p.fc-row", {}, below)),
    ];
  }

  #render() {
    const job = this.#job;
    const ranked = job.ranked();
    const threshold = job.at(0).worthiness.threshold;
    const origin = (option) => `${choiceName(option, job[option])} (${job.options[option] ? "chosen" : "detected"})`;
    const unscored = job.total - job.sentences.length;
    this.#summary.textContent = `${ranked.length.toLocaleString("en")} of ${count(job.sentences.length, job.genre === "tweets" ? "tweet" : "sentence")} worth checking`;
    this.#about.textContent = [
      job.text.name,
      origin("genre"),
      origin("language"),
      unscored && `${unscored.toLocaleString("en")} not scored yet`,
    ]
      .filter(Boolean)
      .join(" · ");
    this.#slider.value = Math.round(threshold * 100);
    this.#percent.textContent = percent(threshold);
    this.#list.show(ranked, this.#selected);
    this.#text.show(this.#selected);
    drawTimeline(this.#timeline, job.sentences, job.total, ranked, this.#selected);
    if (this.#selected !== null && job.sentences[this.#selected] !== this.#shown) this.#showDetail(this.#selected);
  }

  #showDetail(index) {
    const job = this.#job;
    const sentence = (this.#shown = job.sentences[index]);
    const verify = (label, wikipedia) => () =>
      this.#status.run(label, async (signal) => {
        await job.verifyOne(index, { wikipedia }, signal);
        this.#render();
      });
    this.#detail.show(job.claim(index), {
      label: [`Sentence ${index + 1}`, place(sentence)].filter(Boolean).join(" · "),
      actions: [
        job.sources.length > 0 && !sentence.verdict && button("Verify this sentence", verify("Checking…", false)),
        button("Find sources on Wikipedia", verify("Searching Wikipedia…", true)),
      ],
      notes: this.#status.element,
      explained: true,
    });
  }
}
