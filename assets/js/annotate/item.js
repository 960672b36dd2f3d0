// The item being annotated: its claim, and either the evidence view or, with the suggestion hidden, its bare sources.
import { button, h, put } from "../dom.js";
import { sentencesOf } from "../evidence/sentences.js";
import { SourceView } from "../evidence/source.js";
import { EvidenceView } from "../evidence/view.js";
import { Status } from "../status.js";
import { store } from "./store.js";
import { suggest } from "./suggestions.js";

export class ItemView {
  suggestion = null; // the one on the screen
  sentenceCount = null;
  #marks;
  #onShown;
  #views = [];
  #evidence = null;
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
    return this.#evidence?.numbered[number - 1];
  }

  refresh() {
    for (const view of this.#views) view.refresh();
  }

  close() {
    this.#status.stop();
    this.#evidence?.close();
  }

  #open(item, stored) {
    put(this.#retry);
    this.#status.run("Asking the model…", async (signal) => {
      const request = await store.request(item);
      const known = stored ?? item.suggestion;
      const language = known?.language ?? item.language;
      // A failure to split is shown by the source itself.
      Promise.all(request.sources.map((source) => sentencesOf(source, language))).then(
        (lists) => (this.sentenceCount = lists.flat().length),
        () => {},
      );
      if (this.hidden || !known) this.#showSources(request.sources, language); // the work can go on without the model
      try {
        const suggestion = known ?? (await suggest(item.key));
        if (!this.hidden && !signal.aborted) this.#showSuggestion(request, suggestion);
      } catch (error) {
        put(
          this.#retry,
          button("Try again", () => this.#open(item, stored)),
        );
        throw error;
      }
    });
  }

  #showSources(sources, language) {
    this.#views = sources.map((source, index) => new SourceView({ source, index, language, marks: this.#marks }));
    this.#views.forEach((view, index) => view.update(null, [], index < 3));
    const note = this.hidden && h("p.fc-note", {}, "The model's suggestion is hidden until you answer.");
    put(
      this.#body,
      note,
      this.#views.map(({ element }) => element),
    );
  }

  #showSuggestion(request, suggestion) {
    this.#evidence = new EvidenceView(request, suggestion, { marks: this.#marks });
    this.#views = [this.#evidence];
    this.suggestion = suggestion;
    put(this.#body, h("h4", {}, "The model's suggestion"), this.#evidence.element);
    this.#onShown();
  }
}
