import { arrowKeys, button, centre, h, put } from "./dom.js";
import { t } from "./i18n.js";

const PAGE = 100;

/** A scrolling list to pick from. Only a page of it is in the document, so it may be as long as it likes. */
export class PickList {
  #describe;
  #onPick;
  #keys = [];
  #selected = null;
  #from = 0;
  #rows = new Map();

  /** `describe(key)` gives a row's content. */
  constructor(label, describe, onPick) {
    [this.#describe, this.#onPick] = [describe, onPick];
    this.element = h("div.fc-list", { role: "group", "aria-label": label, "data-empty": t("Nothing to list.") });
    arrowKeys(this.element, ".fc-item");
  }

  show(keys, selected) {
    const [moved, at] = [selected !== this.#selected, keys.indexOf(selected)];
    [this.#keys, this.#selected] = [keys, selected];
    if (moved && at >= 0) this.#from = at - (at % PAGE);
    if (this.#from >= keys.length) this.#from = 0;
    this.#render();
    if (moved && at >= 0) centre(this.#rows.get(selected), this.element);
  }

  #turn(pages) {
    this.#from += pages * PAGE;
    this.#render();
    this.element.scrollTop = 0;
    this.element.querySelector(".fc-item").focus({ preventScroll: true });
  }

  #earlier = button(t("Earlier"), () => this.#turn(-1), { "data-fold": "" });
  #later = button(t("More"), () => this.#turn(1), { "data-fold": "" });

  /** Rows are kept and moved only when they must be, so that results streaming in do not take a click or the focus. */
  #render() {
    const keys = this.#keys.slice(this.#from, this.#from + PAGE);
    const make = (key) => h("div.fc-item", { role: "button", onclick: () => this.#onPick(key) });
    this.#rows = new Map(keys.map((key) => [key, this.#rows.get(key) ?? make(key)]));
    const stop = keys.includes(this.#selected) ? this.#selected : keys[0];
    for (const [key, row] of this.#rows) {
      const content = h("div", {}, this.#describe(key));
      if (content.innerHTML !== row.innerHTML) put(row, ...content.childNodes);
      row.tabIndex = key === stop ? 0 : -1;
      row.ariaCurrent = key === this.#selected ? "true" : null;
    }
    const wanted = [
      this.#from > 0 && this.#earlier,
      ...this.#rows.values(),
      this.#from + PAGE < this.#keys.length && this.#later,
    ].filter(Boolean);
    for (const child of [...this.element.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach(
      (child, i) =>
        child === this.element.children[i] || this.element.insertBefore(child, this.element.children[i] ?? null),
    );
  }
}
