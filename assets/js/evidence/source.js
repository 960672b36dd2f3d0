// One source in the evidence view: its text beside its chart, with one selection shared between them.
import { drawAttention } from "../charts/attention.js";
import { Chart } from "../charts/plot.js";
import { button, fold, h, link, put, unfold } from "../dom.js";
import { t } from "../i18n.js";
import { bareSpan, mostAttended, overlap } from "../spans.js";
import { Status } from "../status.js";
import { STANCES, VERDICTS, day, likeliest, percent, place, sourceName } from "../words.js";
import { sentencesOf } from "./sentences.js";
import { SourceText } from "./text.js";
import { badge, findingBadge } from "./verdict.js";

const flag = (element, name, value) => (value ? element.setAttribute(name, value) : element.removeAttribute(name));

export class SourceView {
  element;
  #options;
  #rows = [];
  #all = [];
  #selected;
  #text;
  #chart;
  #drawn = {};
  #title = h("span.fc-row");
  #about = h("span.fc-muted");
  #opened;
  #progress = h("div.fc-place");
  #switch = button("", () => this.#options.onSwitch(this.#selected, this.#progress));
  #mark = button("", () => this.#options.marks.toggle(this.#selected));
  #figure = h("div.fc-stack");

  /**
   * `onSwitch(span, place)` turns a sentence off or on, and reports in `place`. `marks` ({get, toggle}) lets sentences
   * be marked as evidence, and `numberOf(sentence)` numbers those that were not read.
   */
  constructor(options) {
    this.#options = options; // {source, index, language, onSwitch, marks, numberOf}
    this.index = options.index;
  }

  /** `rows` are this source's evidence. With no `result`, nothing of the model's is shown. */
  update(result, rows, open) {
    const { source, index } = this.#options;
    this.#rows = rows;
    this.#selected ??= mostAttended(rows);
    const date = result?.date ?? source.date;
    const isRead = rows.some(({ off }) => !off);
    put(
      this.#title,
      h("b", {}, link(sourceName(result?.name ?? source.name ?? `Source ${index + 1}`), source.url)),
      date && h("time.fc-muted", { datetime: date }, day(date)),
      result && (isRead ? findingBadge(result) : h("span.fc-muted", {}, t("Nothing on this claim"))),
    );
    this.element ??= fold(this.#title, () => this.#build(), open);
    this.refresh();
  }

  /** Opens the source, and gives the focus to the sentence at `span` or else to the selected one. */
  async focus(span, point = false) {
    unfold(this.element);
    await this.#opened;
    if (point) this.#selected = this.#rowAt(span) ?? this.#all.find((sentence) => overlap(sentence, span));
    this.refresh();
    this.#text.focus(span, point);
  }

  get focused() {
    const sentence = this.#text?.focused;
    return sentence ? bareSpan(sentence) : null;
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
      onPick: (sentence) => this.#select(sentence),
      onSpace: marks && ((sentence) => marks.toggle(sentence)),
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
    this.#opened = status.run(t("Opening the source…"), async () => {
      this.#all = (await sentencesOf(source, language)).map((span) => ({ ...span, source: index }));
      this.refresh();
      // A view is built before it joins the page, and can only scroll once it has.
      requestAnimationFrame(() => this.#selected && this.#text.goTo(this.#selected));
    });
    const selection = h("div.fc-selection", { "aria-live": "polite" }, this.#about, this.#mark, this.#switch);
    const text = h("div.fc-stack", {}, this.#text.element, selection, this.#progress, status.element);
    return h("div.fc-split", {}, text, this.#figure);
  }

  #decorate(element, sentence) {
    const row = this.#rowAt(sentence);
    const marks = this.#options.marks?.get();
    flag(element, "data-number", row?.number ?? this.#options.numberOf?.(sentence));
    flag(element, "data-off", row?.off);
    flag(element, "title", row && !row.off && `${t("Attention")} ${percent(row.attention)}`);
    flag(element, "aria-current", this.#selected && overlap(sentence, this.#selected));
    flag(element, "aria-pressed", marks && String(marks.some((mark) => overlap(mark, sentence))));
    flag(element, "data-mark", marks && t("evidence"));
    element.style.setProperty("--shade", row && !row.off ? 0.14 + 0.86 * row.attention : 0);
  }

  #describeSelection() {
    const row = this.#rowAt(this.#selected);
    const read = row && !row.off;
    const { onSwitch, marks } = this.#options;
    this.#switch.hidden = !this.#selected || !onSwitch;
    this.#switch.textContent = read ? t("Switch off") : row ? t("Switch on") : t("Add to the sentences read");
    this.#mark.hidden = !this.#selected || !marks;
    const isMarked = this.#selected && marks?.get().some((mark) => overlap(mark, this.#selected));
    this.#mark.textContent = isMarked ? t("Unmark") : t("Mark as evidence");
    if (marks && !(this.#selected && onSwitch)) return put(this.#about, t("Select a sentence to mark it as evidence."));
    if (!this.#selected) return put(this.#about, t("Nothing here was read. Select a sentence to add it."));
    const alone = read && row.stance && likeliest(row.stance);
    const facts = [
      row ? t("Sentence {n}", { n: row.number }) : t("Not read"),
      place(row ?? this.#selected),
      read && t("attention {share}", { share: percent(row.attention) }),
      read && t("retrieval {score}", { score: row.retrieval.score.toFixed(2) }),
      alone && `${t("Alone")}: ${VERDICTS[alone].name} ${percent(row.stance[alone])}`.toLowerCase(),
    ];
    put(this.#about, facts.filter(Boolean).join(" · "));
  }
}
