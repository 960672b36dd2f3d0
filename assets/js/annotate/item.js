// The item being annotated: its claim, and either the evidence view or, with the suggestion hidden, its bare sources.
import { button, h, put } from "../dom.js";
import { faults } from "../evidence/claim.js";
import { sentencesOf } from "../evidence/sentences.js";
import { SourceView } from "../evidence/source.js";
import { EvidenceView } from "../evidence/view.js";
import { t } from "../i18n.js";
import { overlap } from "../spans.js";
import { Status } from "../status.js";
import { store } from "./store.js";
import { suggest } from "./suggestions.js";

const NUMBER_KEYS = 9;

export class ItemView {
  suggestion = null; // the one on the screen
  sentenceCount = null;
  #marks;
  #onShown;
  #views = [];
  #evidence = null;
  #sentences = []; // of each source
  #numbered = []; // with the suggestion hidden
  #closed = false;
  #status = new Status();
  #body = h("div.fc-stack");
  #retry = h("div");

  /** `stored` is the suggestion that an earlier answer was given beside. `onShown` is called when one appears. */
  constructor(item, { hidden, stored, marks, onShown }) {
    Object.assign(this, { key: item.key, hidden });
    [this.#marks, this.#onShown] = [marks, onShown];
    this.element = h("div.fc-stack", {}, this.#status.element, this.#retry, this.#body);
    this.#open(item, stored);
  }

  /** The sentence that carries a number, if any does. */
  numbered(number) {
    return (this.#evidence?.numbered ?? this.#numbered)[number - 1];
  }

  /** Puts the focus in the source after the one that has it. */
  enterNextSource() {
    const views = this.#sourceViews;
    const next = views[(views.findIndex((view) => view.focused) + 1) % views.length];
    if (!next) return;
    this.#number(next.index);
    next.focus();
  }

  get #sourceViews() {
    return this.#evidence?.sources ?? this.#views;
  }

  /** The model's numbers would give its choice away, so these just count from the start of a source. */
  #number(first) {
    if (!this.hidden) return;
    const sentences = this.#sentences.flatMap((list, source) =>
      source < first ? [] : list.slice(0, NUMBER_KEYS).map((span) => ({ ...span, source })),
    );
    this.#numbered = sentences.slice(0, NUMBER_KEYS);
    this.refresh();
  }

  refresh() {
    for (const view of this.#views) view.refresh();
  }

  close() {
    this.#closed = true;
    this.#status.stop();
    this.#evidence?.close();
  }

  #open(item, stored) {
    put(this.#retry);
    this.#status.run(t("Asking the model…"), async (signal) => {
      const request = await store.request(item);
      if (signal.aborted) return;
      const known = stored ?? item.suggestion;
      const language = known?.language ?? item.language;
      // A failure to split is shown by the source itself.
      Promise.all(request.sources.map((source) => sentencesOf(source, language))).then(
        (lists) => {
          [this.#sentences, this.sentenceCount] = [lists, lists.flat().length];
          if (!this.#closed) this.#number(0);
        },
        () => {},
      );
      if (this.hidden || !known) this.#showSources(request.sources, language); // the work can go on without the model
      try {
        const suggestion = known ?? (await suggest(item.key));
        if (this.hidden) return;
        await this.#doneTyping();
        if (!signal.aborted) this.#showSuggestion(request, suggestion);
      } catch (error) {
        put(
          this.#retry,
          button(t("Try again"), () => this.#open(item, stored)),
        );
        throw error;
      }
    });
  }

  /** If a search box were taken away in mid-word, the next letters would be verdicts. */
  async #doneTyping() {
    while (this.#body.contains(document.activeElement) && document.activeElement.matches("input")) {
      await new Promise((resolve) => setTimeout(resolve, 250));
    }
  }

  #showSources(sources, language) {
    const numberOf = (sentence) => this.#numbered.findIndex((span) => overlap(span, sentence)) + 1 || undefined;
    const options = { language, numberOf, marks: this.#marks };
    this.#views = sources.map((source, index) => new SourceView({ source, index, ...options }));
    this.#views.forEach((view, index) => view.update(null, [], index < 3));
    const note = this.hidden && h("p.fc-note", {}, t("The model's suggestion is hidden until you answer."));
    put(
      this.#body,
      note,
      this.#views.map(({ element }) => element),
    );
  }

  #showSuggestion(request, suggestion) {
    const focused = this.#sourceViews.find((view) => view.focused)?.focused;
    this.#evidence = new EvidenceView(request, suggestion, { marks: this.#marks });
    this.#views = [this.#evidence];
    this.suggestion = suggestion;
    const title = h("h4", {}, t("The model's suggestion"));
    put(this.#body, title, faults(request.claim, suggestion.spans), this.#evidence.element);
    if (focused) this.#evidence.sources.find(({ index }) => index === focused.source).focus(focused);
    this.#onShown();
  }
}
