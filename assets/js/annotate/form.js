// The answer form: its buttons, each with its key, and the note.
import { button, field, h, put } from "../dom.js";
import { VERDICTS, count } from "../words.js";

const VERDICT_KEYS = { s: "supported", r: "refuted", n: "not_enough_evidence", c: "conflicting" };

const kbd = (key) => h("kbd", { "aria-hidden": "true" }, key.toUpperCase());

export class AnswerForm {
  #buttons = new Map();
  #agreement = h("span");
  #onward = h("span");
  #marks = h("p.fc-muted");
  #note = h("textarea", { rows: 2 });
  #actions;

  /** `actions` has agree, verdict, worthy, note, skip, back, mark and enterSource. */
  constructor(actions) {
    this.#actions = actions;
    const keyed = (key, label, action, attributes) => {
      this.#buttons.set(key, button([kbd(key), label], action, { "aria-keyshortcuts": key, ...attributes }));
      return this.#buttons.get(key);
    };
    const group = (label, ...content) =>
      h("div.fc-group", { role: "group", "aria-label": label }, h("h4", {}, label), content);
    const verdicts = Object.entries(VERDICT_KEYS).map(([key, verdict]) =>
      keyed(key, VERDICTS[verdict].name, () => actions.verdict(verdict)),
    );
    this.#note.addEventListener("input", () => actions.note(this.#note.value));
    this.#note.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.element.focus({ preventScroll: true }),
    );
    this.element = h(
      "section.fc-card.fc-answer",
      { tabindex: -1, "aria-label": "Your answer" },
      keyed("a", this.#agreement, actions.agree, { "data-primary": "" }),
      group("Verdict", h("div.fc-choices", {}, verdicts)),
      group(
        "Worth checking?",
        h(
          "div.fc-choices",
          {},
          keyed("w", "Worth it", () => actions.worthy(true)),
          keyed("u", "Not worth it", () => actions.worthy(false)),
        ),
      ),
      group("Evidence", this.#marks),
      field(["Note ", kbd("t"), " to type, ", h("kbd", {}, "Esc"), " to leave"], this.#note),
      h("div.fc-choices", {}, keyed("b", "Back", actions.back), keyed("k", this.#onward, actions.skip)),
    );
  }

  /** `suggested` says in words what agreeing would record, or is null when there is nothing to agree with. */
  show(answer, { suggested, hasSources, done }) {
    const pressed = {
      ...Object.fromEntries(Object.entries(VERDICT_KEYS).map(([key, verdict]) => [key, verdict === answer.verdict])),
      w: answer.worthy === true,
      u: answer.worthy === false,
    };
    for (const [key, state] of Object.entries(pressed)) this.#buttons.get(key).ariaPressed = String(state);
    for (const key of Object.keys(VERDICT_KEYS)) this.#buttons.get(key).disabled = !hasSources;
    this.#buttons.get("a").disabled = !suggested;
    this.#agreement.textContent = suggested ? `Agree: ${suggested}` : "Agree";
    this.#onward.textContent = done ? "Next" : "Skip";
    const how = [
      " Click one, press its number, or ",
      kbd("e"),
      " then ",
      kbd("↑"),
      kbd("↓"),
      " and ",
      h("kbd", {}, "Space"),
      ".",
    ];
    put(
      this.#marks,
      hasSources
        ? [h("b", {}, `${count(answer.evidence.length, "sentence")} marked.`), how]
        : "This item has no source.",
    );
    if (this.#note.value !== answer.note) this.#note.value = answer.note;
  }

  /** A key pressed anywhere on the page. It does nothing while the user types, or while the form is out of sight. */
  press(event) {
    const typing = event.target.closest?.("textarea, select, input:not([type=checkbox]), [contenteditable]");
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !this.element.checkVisibility())
      return;
    const key = event.key.toLowerCase();
    if (this.#buttons.has(key)) this.#buttons.get(key).click();
    else if (key === "t") this.#note.focus();
    else if (key === "e") this.#actions.enterSource();
    else if (/^[1-9]$/.test(key)) this.#actions.mark(Number(key));
    else return;
    event.preventDefault();
  }
}
