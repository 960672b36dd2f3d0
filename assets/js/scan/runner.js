// Runs the jobs of Scan or Review, one at a time, and holds the view of the last one that got results.
import { button, h, put } from "../dom.js";
import { Status } from "../status.js";

/** @typedef {{element: HTMLElement, refresh(): void, finish(): void, close(): void}} View */
/** @typedef {import("./job.js").Job & {ready: boolean, rest: string | false}} Job */

/** @template {Job} J */
export class Runner {
  /** @type {J | undefined} The job that is shown. */
  job;
  /** @type {View | undefined} */
  #view;
  #label;
  #makeView;
  #status = new Status();
  #rest = h("div");
  #result = h("div.fc-stack.fc-result");
  #element = h("div.fc-stack.fc-runner", {}, this.#status.element, this.#rest, this.#result);

  /**
   * @param {string} label
   * @param {(job: J, onRest: () => void) => View} makeView calls `onRest` when the work that is left has changed
   */
  constructor(label, makeView) {
    this.#label = label;
    this.#makeView = makeView;
  }

  /** @param {HTMLElement} element */
  mount(element) {
    put(this.#result, ...element.children);
    put(element, this.#element);
  }

  /**
   * A job takes the place of the one before only when it has something to show, so a refusal loses nothing.
   * @param {(signal: AbortSignal) => Promise<J>} prepare
   */
  async run(prepare) {
    put(this.#rest);
    /** @type {(signal: AbortSignal, progress: Function) => Promise<void>} */
    const task = async (signal, progress) => {
      const job = await prepare(signal);
      await job.advance(signal, progress, () => job.ready && this.#show(job));
    };
    await this.#status.run(this.#label, task, { stoppable: true });
    if (!this.#status.busy) this.#view?.finish();
    this.#offerRest();
  }

  /** @param {J} job */
  #show(job) {
    if (job === this.job) return this.#view?.refresh();
    this.#view?.close();
    this.job = job;
    this.#view = this.#makeView(job, () => this.#offerRest());
    put(this.#result, this.#view.element);
    this.#element.dataset.shown = "";
    this.#view.refresh();
    this.#element.scrollIntoView({ block: "start" });
  }

  /** After Stop, an error or a lower threshold, the work that is left waits for a click. */
  #offerRest() {
    const { job } = this;
    if (job && !this.#status.busy) put(this.#rest, job.rest && button(job.rest, () => this.run(async () => job)));
  }
}
