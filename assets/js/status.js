import { button, h, put } from "./dom.js";

const SLOW = " The server is busy, or is loading a model. The first download of one takes a few minutes.";

/** A line that reports on one task at a time: its progress, then its message or its error. */
export class Status {
  element = h("div.fc-status", { "aria-live": "polite" });
  #running;

  say(...content) {
    put(this.element, content.length > 0 && h("p.fc-note", {}, content));
  }

  fail(message, ...actions) {
    put(this.element, h("p.fc-error", { role: "alert" }, h("span", {}, message), actions));
  }

  stop() {
    this.#running?.abort();
  }

  get busy() {
    return Boolean(this.#running) && !this.#running.signal.aborted;
  }

  /** Stops the task before, and runs `task(signal, progress)`. What it returns is shown as its message. */
  async run(label, task, { stoppable = false, models = false } = {}) {
    this.stop();
    const controller = (this.#running = new AbortController());
    const text = h("span", {}, label);
    const bar = h("progress", { "aria-label": "Progress" });
    put(this.element, h("p.fc-busy", {}, text, bar, stoppable && button("Stop", () => controller.abort())));
    const slow = models && setTimeout(() => text.append(SLOW), 10_000);
    const progress = (label, done, total) => {
      clearTimeout(slow);
      text.textContent = `${label} ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
      bar.value = done / Math.max(total, 1);
    };
    let finish;
    try {
      const message = await task(controller.signal, progress);
      finish = () => this.say(...[message ?? []].flat());
    } catch (error) {
      finish = () => (controller.signal.aborted ? this.say("Stopped.") : this.fail(error.message));
    }
    if (this.#running !== controller) return;
    this.#running = null;
    finish();
  }
}
