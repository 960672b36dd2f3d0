// Works through a list of items: shows one, records what the annotator says, and moves on.
import { bringIntoView, button, h, put } from "../dom.js";
import { t } from "../i18n.js";
import { toggled } from "../spans.js";
import { VERDICTS, count } from "../words.js";
import { BLANK, isAnswered, judgement, suggestionFor } from "./answers.js";
import { ClaimWords } from "./failing.js";
import { AnswerForm } from "./form.js";
import { ItemView } from "./item.js";
import { othersCard, worthiness } from "./others.js";
import { store } from "./store.js";
import { prefetch } from "./suggestions.js";
import { QUESTIONS, team } from "./team.js";

const AHEAD = 2;

/** Leaves an element alone if it has this content already: a screen reader announces each change. */
function update(element, content) {
  if (!content?.isEqualNode(element.firstChild)) put(element, content);
}

export class Bench {
  #keys = [];
  #key = null; // null once every item is done
  #mode = {};
  #view = null;
  #heading = h("div", { "aria-live": "polite" });
  #claim = new ClaimWords((spans) => this.#record({ spans }, { draft: true }));
  #context = h("p.fc-muted");
  #about = h("div", { "aria-live": "polite" }, this.#claim.element, this.#context);
  #others = h("div");
  #body = h("div.fc-stack");
  #form = new AnswerForm({
    agree: () => this.#agree(),
    verdict: (verdict) => this.#verdict(verdict),
    worthy: (worthy) => this.#worthy(worthy),
    note: (note) => this.#save({ ...this.#mine, note }),
    skip: () => this.#go(this.#keys[this.#keys.indexOf(this.#key) + 1] ?? this.#open()[0] ?? null),
    back: () => this.#back(),
    mark: (number) => this.#mark(this.#view.numbered(number)),
    keepMarks: () => this.#conclude({ evidence: this.#answer.evidence }),
    confirmWords: () => this.#confirmWords(),
    enterSource: () => this.#view.enterNextSource(),
    enterClaim: () => this.#claim.focus(),
  });
  #work = h("div.fc-bench", {}, this.#form.element, h("div.fc-stack", {}, this.#others, this.#body));
  element = h("div.fc-stack", {}, h("div.fc-item-heading", {}, this.#heading, this.#about), this.#work);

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

  get #mine() {
    return store.answer(this.#mode.annotator, this.#key) ?? BLANK;
  }

  /** The answer on the screen. */
  get #answer() {
    return this.#mode.settling ? team.draft(this.#key, this.#mine) : this.#mine;
  }

  /** The questions that want settling. */
  get #asked() {
    return this.#mode.settling ? team.open(this.#key) : [];
  }

  /** The failing words on the screen: the person's or, until they are judged, the model's. */
  get #spans() {
    const suggested = this.#mode.settling || this.#answer.verdict === "supported" ? [] : this.#view.suggestion?.spans;
    return this.#answer.spans ?? (suggested ?? []).map(({ start, end, verdict }) => ({ start, end, verdict }));
  }

  #isDone(key) {
    if (this.#mode.settling) return !team.open(key).length;
    return isAnswered(store.items.get(key), store.answer(this.#mode.annotator, key));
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

  #save(answer) {
    const { annotator } = this.#mode;
    store.write([["answers", { ...answer, annotator, key: this.#key, changed_at: new Date().toISOString() }]]);
  }

  /** A `draft` is one mark of perhaps several, which does not settle a dispute over them yet. */
  #record(change, { draft = false } = {}) {
    const [item, before, asked, { suggestion }] = [this.#item, this.#mine, this.#asked, this.#view];
    const answer = {
      ...this.#answer,
      ...change,
      suggestion: suggestion ?? suggestionFor(item, before),
      suggestion_visible: Boolean(suggestion),
      answered_at: new Date().toISOString(),
      sentence_count: this.#view.sentenceCount ?? before.sentence_count,
      before_settling: before.before_settling ?? (this.#mode.settling ? judgement(before) : null),
    };
    if (answer.before_settling) {
      const decided = Object.keys(change).filter((name) => !draft || !asked.includes(name));
      answer.settled_fields = [...new Set([...before.settled_fields, ...decided])];
      if (this.#mode.settling) answer.settled = asked.every((name) => decided.includes(name));
    } else if (!suggestion && !(isAnswered(item, before) && answer.suggestion)) {
      answer.blind = isAnswered(item, answer) ? judgement(answer) : null;
    }
    this.#save(answer);
  }

  /** Records the answer and moves on, unless it has just uncovered the suggestion, or more is left to settle. */
  #conclude(change) {
    const uncovers = this.#view.hidden && !this.#mode.settling;
    this.#record(change);
    this.#go(uncovers || this.#asked.length ? this.#key : (this.#open()[0] ?? null));
  }

  #agree() {
    const { verdict, worthiness } = this.#view.suggestion;
    this.#verdict(verdict, { worthy: this.#answer.worthy ?? worthiness.worthy });
  }

  #verdict(verdict, more) {
    const noneFail = verdict === "supported" && (this.#answer.spans || this.#asked.includes("spans"));
    this.#conclude({ verdict, ...(noneFail && { spans: [] }), ...more });
  }

  #worthy(worthy) {
    if (this.#mode.settling || !this.#item.sourceKeys.length) this.#conclude({ worthy });
    else this.#record({ worthy: this.#answer.worthy === worthy ? null : worthy });
  }

  #mark(span) {
    if (span) this.#record({ evidence: toggled(this.#answer.evidence, span) }, { draft: true });
  }

  #confirmWords() {
    if (this.#mode.settling) this.#conclude({ spans: this.#spans });
    else this.#record({ spans: this.#answer.spans ? null : this.#spans });
  }

  #render() {
    const item = this.#item;
    const hidden = Boolean(item && this.#mode.hidden && (this.#mode.settling || !isAnswered(item, this.#mine)));
    const same = item && this.#view?.key === item.key && this.#view.hidden === hidden;
    this.#work.hidden = this.#about.hidden = !item;
    if (same) this.#view.refresh();
    else this.#replaceView(item, hidden);
    update(this.#heading, item ? this.#facts(item) : this.#finished());
    if (!item) return;
    this.#renderAnswer();
    this.#renderOthers(item);
  }

  #replaceView(item, hidden) {
    this.#view?.close();
    const marks = { get: () => this.#answer.evidence, toggle: (span) => this.#mark(span) };
    const onShown = () => this.#renderAnswer();
    this.#view = item && new ItemView(item, { hidden, stored: this.#mine.suggestion, marks, onShown });
    put(this.#body, this.#view?.element);
    put(this.#others);
    put(this.#context, item?.context && t("Context: {context}", { context: item.context }));
    if (item) prefetch([item.key, ...this.#open().slice(0, AHEAD)].map((key) => store.items.get(key)));
  }

  #facts(item) {
    const place = { n: this.#keys.indexOf(this.#key) + 1, total: this.#keys.length };
    const [position, done] = this.#mode.settling
      ? [t("Disagreement {n} of {total}", place), t("✓ settled")]
      : [t("Item {n} of {total}", place), t("✓ answered")];
    const facts = [position, item.id !== null && `id ${item.id}`, this.#isDone(item.key) && done];
    const questions = this.#asked.map((name) => QUESTIONS[name].toLowerCase()).join(", ");
    const asked = questions && h("b.fc-asked", {}, t("To settle: {questions}", { questions }));
    return h("p.fc-row.fc-muted", {}, h("span", {}, facts.filter(Boolean).join(" · ")), asked);
  }

  #finished() {
    const items = count(this.#keys.length, "item");
    return h(
      "div.fc-empty",
      {},
      h("h2", {}, this.#mode.settling ? t("All settled: {items}", { items }) : t("All done: {items}", { items })),
      h("p", {}, t("Export your work to keep a copy or to train on it.")),
      button([h("kbd", {}, "B"), t("Back to the last item")], () => this.#back()),
    );
  }

  #renderAnswer() {
    const [item, answer, spans, { suggestion }] = [this.#item, this.#answer, this.#spans, this.#view];
    const worthy = answer.worthy === null || !suggestion?.verdict;
    const suggested =
      suggestion &&
      [VERDICTS[suggestion.verdict]?.name, worthy && worthiness(suggestion.worthiness.worthy)]
        .filter(Boolean)
        .join(", ");
    const hasSources = item.sourceKeys.length > 0;
    const canFail = hasSources && answer.verdict !== "supported";
    this.#claim.show(item.claim, spans, { editable: canFail, suggested: !answer.spans });
    const [done, asked, { settling }] = [this.#isDone(this.#key), this.#asked, this.#mode];
    this.#form.show(answer, { suggested, hasSources, canFail, anyFail: spans.length > 0, done, settling, asked });
  }

  async #renderOthers(item) {
    const card = this.#mode.settling && (await othersCard(item, this.#asked, (change) => this.#conclude(change)));
    if (item.key === this.#key) update(this.#others, card || null);
  }
}
