// Fills a Gradio form from a script, with an example or an item from another tab. What was typed can be put back.
import { button, h, put } from "./dom.js";
import { t } from "./i18n.js";
import settings from "./settings.js";

/** What a control holds in a clean form. */
const blank = (name) => settings.choices[name]?.[0][1] || null;

export class Filler {
  #boxes;
  #pickers;
  #trigger;
  #offered;
  #filled; // the form as this last left it
  #undo = h("span");

  /** `boxes` names the controls in the order of the listener's outputs, and `pickers` the source pickers. */
  constructor(boxes, pickers) {
    [this.#boxes, this.#pickers] = [boxes, Object.entries(pickers)];
  }

  mount(element, trigger, examples) {
    this.#trigger = trigger;
    const buttons = examples.map((example) => button(t(example.label), () => this.offer(example)));
    put(
      element,
      h(
        "div.fc-row.fc-examples",
        { role: "group", "aria-label": t("Examples") },
        h("b", {}, t("Examples")),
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
    const used = this.#boxes.some((name) => typed[name] !== blank(name));
    const added = this.#pickers.some(([name]) => typed[name].length > 0);
    const worthKeeping = (used || added) && JSON.stringify(typed) !== this.#filled;
    if (values.restored) put(this.#undo);
    else if (worthKeeping)
      put(
        this.#undo,
        button(t("↩ Put back what I had"), () => this.offer({ ...typed, restored: true })),
      );

    const next = { ...form, ...Object.fromEntries(this.#boxes.map((name) => [name, values[name] || blank(name)])) };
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
