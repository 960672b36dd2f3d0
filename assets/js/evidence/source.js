// One source in the evidence view: its text beside its chart, with one selection shared between them.
import { drawAttention } from "../charts/attention.js";
import { Chart } from "../charts/plot.js";
import { button, fold, h, link, put } from "../dom.js";
import { mostAttended, overlap } from "../spans.js";
import { Status } from "../status.js";
import { STANCES, VERDICTS, likeliest, percent, place } from "../words.js";
import { sentencesOf } from "./sentences.js";
import { SourceText } from "./text.js";
import { badge } from "./verdict.js";

const flag = (element, name, value) => (value ? element.setAttribute(name, value) : element.removeAttribute(name));

export class SourceView {
  #options;
  #rows = [];
  #all = [];
  #selected;
  #text;
  #chart;
  #drawn = {};
  #title = h("span.fc-row");
  #about = h("span.fc-muted");
  #switch = button("", () => this.#options.onSwitch(this.#selected));
  #figure = h("div.fc-stack");

  /** `onSwitch(span)` turns a sentence off or on. With `marks`, picking a sentence also marks it as evidence. */
  constructor(options) {
    this.#options = options; // {source, index, language, onSwitch, marks}
  }

  /** `rows` are this source's evidence. With no `result`, nothing of the model's is shown. */
  update(result, rows, open) {
    const { source, index } = this.#options;
    this.#rows = rows;
    this.#selected ??= mostAttended(rows);
    const name = result?.name ?? source.name ?? `Source ${index + 1}`;
    put(this.#title, h("b", {}, link(name, source.url)), result && badge(result.verdict, result.probabilities));
    this.element ??= fold(this.#title, () => this.#build(), open);
    this.refresh();
  }

  refresh() {
    if (!this.#text) return;
    const marks = this.#options.marks?.get().filter((span) => span.source === this.#options.index) ?? [];
    this.#text.show(this.#all, [...this.#rows, ...marks]);
    this.#describeSelection();
    this.#figure.hidden = !this.#rows.length;
    const [rows, selected] = [this.#rows, this.#rows.indexOf(this.#rowAt(this.#selected))];
    if (!rows.length || (rows === this.#drawn.rows && selected === this.#drawn.selected)) return;
    this.#drawn = { rows, selected };
    drawAttention(this.#chart, rows, selected);
  }

  #rowAt(span) {
    return span && this.#rows.find((row) => overlap(row, span));
  }

  #select(span) {
    this.#selected = span;
    this.refresh();
    this.#text.goTo(span);
  }

  #build() {
    const { source, index, language, marks } = this.#options;
    const status = new Status();
    this.#chart = new Chart((row) => this.#select(this.#rows[row]));
    this.#text = new SourceText(source.text, {
      decorate: (element, sentence) => this.#decorate(element, sentence),
      onPick: (sentence) => {
        marks?.toggle(sentence);
        this.#select(sentence);
      },
    });
    put(
      this.#figure,
      this.#chart.element,
      h(
        "p.fc-legend",
        {},
        STANCES.map((stance) => badge(stance)),
      ),
    );
    this.refresh();
    status.run("Opening the source…", async () => {
      this.#all = (await sentencesOf(source, language)).map((span) => ({ ...span, source: index }));
      this.refresh();
      // A view is built before it joins the page, and can only scroll once it has.
      requestAnimationFrame(() => this.#selected && this.#text.goTo(this.#selected));
    });
    const selection = h("div.fc-selection", { "aria-live": "polite" }, this.#about, this.#switch);
    return h("div.fc-split", {}, h("div.fc-stack", {}, this.#text.element, selection, status.element), this.#figure);
  }

  #decorate(element, sentence) {
    const row = this.#rowAt(sentence);
    const marks = this.#options.marks?.get();
    flag(element, "data-number", row?.number);
    flag(element, "data-off", row?.off);
    flag(element, "title", row && !row.off && `Attention ${percent(row.attention)}`);
    flag(element, "aria-current", this.#selected && overlap(sentence, this.#selected));
    flag(element, "aria-pressed", marks && String(marks.some((mark) => overlap(mark, sentence))));
    element.style.setProperty("--shade", row && !row.off ? 0.14 + 0.86 * row.attention : 0);
  }

  #describeSelection() {
    const row = this.#rowAt(this.#selected);
    const read = row && !row.off;
    const { onSwitch, marks } = this.#options;
    this.#switch.hidden = !this.#selected || !onSwitch;
    this.#switch.textContent = read ? "Switch off" : row ? "Switch on" : "Add to the sentences read";
    if (!this.#selected || !onSwitch) {
      return put(
        this.#about,
        marks ? "Select a sentence to mark it as evidence." : "Nothing here was read. Select a sentence to add it.",
      );
    }
    const alone = read && row.stance && likeliest(row.stance);
    const facts = [
      row ? `Sentence ${row.number}` : "Not read",
      place(row ?? this.#selected),
      read && `attention ${percent(row.attention)}`,
      read && `retrieval ${row.retrieval.score.toFixed(2)}`,
      alone && `alone: ${VERDICTS[alone].name.toLowerCase()} ${percent(row.stance[alone])}`,
    ];
    put(this.#about, facts.filter(Boolean).join(" · "));
  }
}
