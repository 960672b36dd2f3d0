// Fills a Gradio form from a script, with an example or an item from another tab. What was typed can be put back.
import { button, h, put } from "./dom.js";

export class Filler {
  #boxes;
  #pickers;
  #trigger;
  #offered;
  #filled; // the form as this last left it
  #undo = h("span");

  /** `boxes` names the text boxes in the order of the listener's outputs, and `pickers` the source pickers. */
  constructor(boxes, pickers) {
    [this.#boxes, this.#pickers] = [boxes, Object.entries(pickers)];
  }

  mount(element, trigger, examples) {
    this.#trigger = trigger;
    const buttons = examples.map((example) => button(example.label, () => this.offer(example)));
    put(
      element,
      h(
        "div.fc-row.fc-examples",
        { role: "group", "aria-label": "Examples" },
        h("b", {}, "Examples"),
        buttons,
        this.#undo,
      ),
    );
  }

  offer(values) {
    this.#offered = values;
    this.#trigger("select"); // Gradio answers by calling `fill` with the form as it is
  }

  /** Gives the boxes' new values, and passes the new form to `run`. */
  fill(form, run) {
    const values = this.#offered;
    const typed = this.#state(form);
    const [texts, added] = [this.#boxes.map((name) => typed[name]), this.#pickers.flatMap(([name]) => typed[name])];
    const worthKeeping = (texts.some(Boolean) || added.length > 0) && JSON.stringify(typed) !== this.#filled;
    if (values.restored) put(this.#undo);
    else if (worthKeeping)
      put(
        this.#undo,
        button("↩ Put back what I had", () => this.offer({ ...typed, restored: true })),
      );

    const next = { ...form, ...Object.fromEntries(this.#boxes.map((name) => [name, values[name] || null])) };
    for (const [name, picker] of this.#pickers) picker.added = values[name] ?? [];
    this.#filled = values.restored ? null : JSON.stringify(this.#state(next));
    run(next);
    return this.#boxes.map((name) => next[name] ?? "");
  }

  #state(form) {
    const boxes = this.#boxes.map((name) => [name, form[name]]);
    return Object.fromEntries([...boxes, ...this.#pickers.map(([name, picker]) => [name, picker.added])]);
  }
}
