// The scanned text, each sentence shaded by its score. In a long one, blocks out of sight are not laid out.
import { arrowKeys, centre, h } from "../dom.js";
import { t } from "../i18n.js";
import { slicer } from "../spans.js";
import { percent } from "../words.js";

const BLOCK = 40; // sentences
const LONG = 3000;
const MAX_GAP = 200; // characters; more than this between sentences is not worth showing

export class ShadedText {
  #job;
  #slice;
  #spans = [];
  #selected = null;
  element = h("div.fc-text.fc-shaded", { role: "group", "aria-label": t("Scanned text") });

  constructor(job, onPick) {
    [this.#job, this.#slice] = [job, slicer(job.text.text)];
    this.element.toggleAttribute("data-long", job.total > LONG);
    arrowKeys(this.element, ".fc-sentence");
    this.element.addEventListener(
      "click",
      ({ target }) => target.matches(".fc-sentence") && onPick(this.#spans.indexOf(target)),
    );
  }

  show(selected) {
    while (this.#spans.length < this.#job.sentences.length) this.#append(this.#spans.length);
    this.#spans.forEach((span, index) => span.toggleAttribute("data-worthy", this.#job.isWorthy(index)));
    if (selected === this.#selected) return;
    const [before, now] = [this.#spans[this.#selected ?? 0], this.#spans[selected]];
    Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
    Object.assign(now, { ariaCurrent: "true", tabIndex: 0 });
    this.#selected = selected;
    centre(now, this.element);
    requestAnimationFrame(() => requestAnimationFrame(() => centre(now, this.element))); // once its block has its true height
  }

  #append(index) {
    const [sentence, previous] = [this.#job.sentences[index], this.#job.sentences[index - 1]];
    const gap =
      previous && sentence.start - previous.end < MAX_GAP ? this.#slice(previous.end, sentence.start) : "\n\n";
    const newSpeaker = sentence.speaker !== (previous?.speaker ?? null);
    const apart = this.#job.genre === "tweets" || /\n\s*\n/.test(gap);
    if (newSpeaker || apart || this.element.lastChild.childElementCount > BLOCK) this.element.append(h("p"));
    const { score } = sentence.worthiness;
    const attributes = {
      role: "button",
      tabindex: index ? -1 : 0,
      title: t("Score {share}", { share: percent(score) }),
      style: `--shade: ${score.toFixed(2)}`,
    };
    const span = h("span.fc-sentence", attributes, sentence.text);
    if (newSpeaker && sentence.speaker) this.element.lastChild.append(h("b.fc-speaker", {}, sentence.speaker));
    this.element.lastChild.append(span, " ");
    this.#spans.push(span);
  }
}
