// Works through a list of items: shows one, records what the annotator says, and moves on.
import { bringIntoView, button, h, put } from "../dom.js";
import { badge } from "../evidence/verdict.js";
import { slicer, toggled } from "../spans.js";
import { VERDICTS, count } from "../words.js";
import { BLANK, independent, isAnswered, isBlank, judgement } from "./answers.js";
import { AnswerForm } from "./form.js";
import { ItemView } from "./item.js";
import { store } from "./store.js";
import { prefetch } from "./suggestions.js";

const AHEAD = 2;

const worthiness = (worthy) => (worthy ? "worth checking" : "not worth checking");

export class Bench {
  #keys = [];
  #key = null; // null once every item is done
  #mode = {};
  #view = null;
  #heading = h("div.fc-stack.fc-item-heading", { "aria-live": "polite" });
  #others = h("div");
  #body = h("div.fc-stack");
  #form = new AnswerForm({
    agree: () => this.#agree(),
    verdict: (verdict) => this.#conclude({ verdict }),
    worthy: (worthy) => this.#worthy(worthy),
    note: (note) => this.#record({ note }),
    skip: () => this.#go(this.#keys[this.#keys.indexOf(this.#key) + 1] ?? this.#open()[0] ?? null),
    back: () => this.#back(),
    mark: (number) => this.#mark(this.#view.numbered(number)),
    enterSource: () => this.#body.querySelector("details[open] .fc-sentence[tabindex='0']")?.focus(),
  });
  #work = h("div.fc-bench", {}, this.#form.element, h("div.fc-stack", {}, this.#others, this.#body));
  element = h("div.fc-stack", {}, this.#heading, this.#work);

  constructor() {
    addEventListener("keydown", (event) => {
      const finished =
        this.#key === null && this.#heading.checkVisibility() && !event.target.closest?.("input, select, textarea");
      if (finished && event.key.toLowerCase() === "b") this.#back();
      else this.#form.press(event);
    });
  }

  /** `mode` is {annotator, hidden, settling}. With `restart`, it goes to the first open item. */
  show(keys, mode, restart) {
    [this.#keys, this.#mode] = [keys, mode];
    if (restart || !keys.includes(this.#key)) this.#key = keys.find((key) => !this.#isDone(key)) ?? null;
    this.#render();
  }

  focus() {
    this.#form.element.focus({ preventScroll: true });
  }

  get #item() {
    return store.items.get(this.#key);
  }

  get #answer() {
    return store.answer(this.#mode.annotator, this.#key) ?? BLANK;
  }

  #isDone(key) {
    const answer = store.answer(this.#mode.annotator, key);
    return this.#mode.settling ? Boolean(answer?.settled) : isAnswered(store.items.get(key), answer);
  }

  /** The items that are not done, starting after this one and ending with it. */
  #open() {
    const next = this.#keys.indexOf(this.#key) + 1;
    return [...this.#keys.slice(next), ...this.#keys.slice(0, next)].filter((key) => !this.#isDone(key));
  }

  #back() {
    this.#go(this.#key === null ? this.#keys.at(-1) : (this.#keys[this.#keys.indexOf(this.#key) - 1] ?? this.#key));
  }

  #go(key) {
    this.#key = key;
    this.#render();
    this.focus();
    bringIntoView(this.#heading);
  }

  #record(change) {
    const { annotator, settling } = this.#mode;
    const before = this.#answer;
    const answer = { ...before, ...change, annotator, key: this.#key };
    if (!("note" in change)) {
      Object.assign(answer, {
        suggestion: this.#view.suggestion ?? before.suggestion ?? this.#item.suggestion,
        suggestion_visible: Boolean(this.#view.suggestion),
        answered_at: new Date().toISOString(),
        sentence_count: this.#view.sentenceCount ?? before.sentence_count,
        before_settling: before.before_settling ?? (settling ? judgement(before) : null),
      });
    }
    store.write([["answers", answer]]);
  }

  /** Records the answer and moves on, unless it has just uncovered the suggestion. */
  #conclude(change) {
    const uncovers = this.#view.hidden;
    this.#record({ ...change, settled: this.#answer.settled || this.#mode.settling });
    this.#go(uncovers ? this.#key : (this.#open()[0] ?? null));
  }

  #agree() {
    const { verdict, worthiness } = this.#view.suggestion;
    this.#conclude({ verdict, worthy: this.#answer.worthy ?? worthiness.worthy });
  }

  #worthy(worthy) {
    if (this.#item.sourceKeys.length) this.#record({ worthy: this.#answer.worthy === worthy ? null : worthy });
    else this.#conclude({ worthy });
  }

  #mark(span) {
    if (span) this.#record({ evidence: toggled(this.#answer.evidence, span) });
  }

  #render() {
    const item = this.#item;
    const hidden = Boolean(item && this.#mode.hidden && !isAnswered(item, this.#answer));
    const same = item && this.#view?.key === item.key && this.#view.hidden === hidden;
    this.#work.hidden = !item;
    if (same) this.#view.refresh();
    else this.#replaceView(item, hidden);
    this.#renderHeading(item);
    if (!item) return;
    this.#renderForm();
    this.#renderOthers(item);
  }

  #replaceView(item, hidden) {
    this.#view?.close();
    const marks = { get: () => this.#answer.evidence, toggle: (span) => this.#mark(span) };
    this.#view =
      item && new ItemView(item, { hidden, stored: this.#answer.suggestion, marks, onShown: () => this.#renderForm() });
    put(this.#body, this.#view?.element);
    if (item) prefetch([item.key, ...this.#open().slice(0, AHEAD)].map((key) => store.items.get(key)));
  }

  #renderHeading(item) {
    const position = `${this.#mode.settling ? "Disagreement" : "Item"} ${this.#keys.indexOf(this.#key) + 1} of ${this.#keys.length}`;
    const facts = item && [position, item.id !== null && `id ${item.id}`, this.#isDone(item.key) && "✓ answered"];
    const heading = item
      ? h(
          "div",
          {},
          h("p.fc-muted", {}, facts.filter(Boolean).join(" · ")),
          h("blockquote.fc-claim", {}, item.claim),
          item.context && h("p.fc-muted", {}, `Context: ${item.context}`),
        )
      : h(
          "div.fc-empty",
          {},
          h("h2", {}, `All done: ${count(this.#keys.length, "item")}`),
          h("p", {}, "Export your work to keep a copy or to train on it."),
          button([h("kbd", {}, "B"), "Back to the last item"], () => this.#back()),
        );
    if (!heading.isEqualNode(this.#heading.firstChild)) put(this.#heading, heading); // a screen reader announces each change
  }

  #renderForm() {
    const { suggestion } = this.#view;
    const worthy = this.#answer.worthy === null || !suggestion?.verdict;
    const suggested =
      suggestion &&
      [VERDICTS[suggestion.verdict]?.name, worthy && worthiness(suggestion.worthiness.worthy)]
        .filter(Boolean)
        .join(", ");
    this.#form.show(this.#answer, {
      suggested,
      hasSources: this.#item.sourceKeys.length > 0,
      done: this.#isDone(this.#key),
    });
  }

  /** Everyone's first answer, shown only while settling so that it sways nobody before. */
  async #renderOthers(item) {
    if (!this.#mode.settling) return put(this.#others);
    const slices = (await store.request(item)).sources.map(({ text }) => slicer(text));
    if (item.key !== this.#key) return;
    const answers = [...store.answers.values()].flatMap((byKey) => byKey.get(item.key) ?? []).map(independent);
    const describe = ({ annotator, verdict, worthy, evidence, note }) =>
      h(
        "div.fc-stack",
        {},
        h("p.fc-row", {}, h("b", {}, annotator), verdict && badge(verdict), worthy !== null && worthiness(worthy)),
        evidence.map(({ source, start, end }) => h("q", {}, slices[source](start, end))),
        note && h("p.fc-muted", {}, `Note: ${note}`),
      );
    const given = answers.filter((answer) => !isBlank(answer));
    put(
      this.#others,
      h("section.fc-card.fc-others", {}, h("h3", {}, "The answers given"), h("div.fc-pair", {}, given.map(describe))),
    );
  }
}
