import { button, h, put } from "./dom.js";
import { t, translateErrors } from "./i18n.js";

/** A line that reports on one task at a time: its progress, then its message or its error. */
export class Status {
  element = h("div.fc-status", { "aria-live": "polite" });
  #running;

  say(...content) {
    put(this.element, content.length > 0 && h("p.fc-note", {}, content));
  }

  fail(message, ...actions) {
    put(this.element, h("p.fc-error", { role: "alert" }, h("span", {}, translateErrors(message)), actions));
  }

  stop() {
    this.#running?.abort();
  }

  /** Stops the task, and says nothing of it. */
  clear() {
    this.stop();
    this.#running = null;
    this.say();
  }

  get busy() {
    return Boolean(this.#running) && !this.#running.signal.aborted;
  }

  /** Stops the task before, and runs `task(signal, progress)`. What it returns is shown as its message. */
  async run(label, task, { stoppable = false } = {}) {
    this.stop();
    const controller = (this.#running = new AbortController());
    const text = h("span", {}, label);
    const bar = h("progress", { "aria-label": t("Progress") });
    put(this.element, h("p.fc-busy", {}, text, bar, stoppable && button(t("Stop"), () => controller.abort())));
    const progress = (label, done, total) => {
      text.textContent = `${label} ${t("{done} of {total}", { done, total })}`;
      bar.value = done / Math.max(total, 1);
    };
    let finish;
    try {
      const message = await task(controller.signal, progress);
      finish = () => this.say(...[message ?? []].flat());
    } catch (error) {
      finish = () => (controller.signal.aborted ? this.say(t("Stopped.")) : this.fail(error.message));
    }
    if (this.#running !== controller) return;
    this.#running = null;
    finish();
  }
}
