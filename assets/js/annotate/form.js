// The answer form: its buttons, each with its key, and the note.
import { button, field, h, put } from "../dom.js";
import { t } from "../i18n.js";
import { VERDICTS, count } from "../words.js";

const VERDICT_KEYS = { s: "supported", r: "refuted", n: "not_enough_evidence", c: "conflicting" };

const kbd = (key) => h("kbd", { "aria-hidden": "true" }, key.toUpperCase());

/** A phrase with each [key] drawn as one. */
const withKeys = (phrase) => phrase.split(/\[(.+?)\]/).map((part, i) => (i % 2 ? h("kbd", {}, part) : part));

export class AnswerForm {
  #buttons = new Map();
  #groups = new Map();
  #confirmation = h("span");
  #words = h("p.fc-muted");
  #agreement = h("span");
  #onward = h("span");
  #marks = h("p.fc-muted");
  #note = h("textarea", { rows: 2 });
  #actions;

  /** `actions` has a function for each button, and note, mark, enterSource and enterClaim. */
  constructor(actions) {
    this.#actions = actions;
    const keyed = (key, label, action, attributes) => {
      this.#buttons.set(key, button([kbd(key), label], action, { "aria-keyshortcuts": key, ...attributes }));
      return this.#buttons.get(key);
    };
    const group = (question, label, ...content) => {
      this.#groups.set(question, h("div.fc-group", { role: "group", "aria-label": label }, h("h4", {}, label), content));
      return this.#groups.get(question);
    };
    const verdicts = Object.entries(VERDICT_KEYS).map(([key, verdict]) =>
      keyed(key, VERDICTS[verdict].name, () => actions.verdict(verdict)),
    );
    this.#note.addEventListener("input", () => actions.note(this.#note.value));
    this.element = h(
      "section.fc-card.fc-answer",
      { tabindex: -1, "aria-label": t("Your answer") },
      keyed("a", this.#agreement, actions.agree, { "data-primary": "" }),
      group("verdict", t("Verdict"), h("div.fc-choices", {}, verdicts)),
      group(
        "worthy",
        t("Worth checking?"),
        h(
          "div.fc-choices",
          {},
          keyed("w", t("Worth it"), () => actions.worthy(true)),
          keyed("u", t("Not worth it"), () => actions.worthy(false)),
        ),
      ),
      group("evidence", t("Evidence"), this.#marks, keyed("m", t("Keep these marks"), actions.keepMarks)),
      group("spans", t("Failing words"), this.#words, keyed("f", this.#confirmation, actions.confirmWords)),
      field(withKeys(t("Note [T] to type, [Esc] to leave")), this.#note),
      h("div.fc-choices", {}, keyed("b", t("Back"), actions.back), keyed("k", this.#onward, actions.skip)),
    );
  }

  /**
   * `suggested` says in words what agreeing would record, or is null when there is nothing to agree with.
   * `asked` are the questions that want settling.
   */
  show(answer, { suggested, hasSources, canFail, anyFail, done, settling, asked }) {
    const pressed = {
      ...Object.fromEntries(Object.entries(VERDICT_KEYS).map(([key, verdict]) => [key, verdict === answer.verdict])),
      w: answer.worthy === true,
      u: answer.worthy === false,
    };
    for (const [key, state] of Object.entries(pressed)) this.#buttons.get(key).ariaPressed = String(state);
    for (const key of Object.keys(VERDICT_KEYS)) this.#buttons.get(key).disabled = !hasSources;
    Object.assign(this.#buttons.get("a"), { hidden: settling, disabled: settling || !suggested });
    const keep = asked.includes("evidence");
    Object.assign(this.#buttons.get("m"), { hidden: !keep, disabled: !keep });
    const confirm = settling ? asked.includes("spans") : canFail && (anyFail || Boolean(answer.spans));
    Object.assign(this.#buttons.get("f"), { hidden: !confirm, disabled: !confirm });
    for (const [question, group] of this.#groups) group.toggleAttribute("data-asked", asked.includes(question));
    this.#groups.get("spans").hidden = !canFail && !confirm;
    this.#agreement.textContent = suggested ? t("Agree: {suggested}", { suggested }) : t("Agree");
    this.#onward.textContent = done ? t("Next") : t("Skip");
    this.#confirmation.textContent = answer.spans && !settling ? t("Undo my words") : t("Confirm these words");
    const marked = h("b", {}, t("{sentences} marked.", { sentences: count(answer.evidence.length, "sentence") }));
    const how = withKeys(t("Press its number, or [E] then [↑][↓] and [Space]."));
    put(this.#marks, hasSources ? [marked, " ", how] : t("This item has no source."));
    const state = answer.spans ? t("Judged.") : anyFail ? t("Only the model's so far.") : t("Not judged.");
    const switching = t("Click a word of the claim: once for contradicted, twice for not backed. Or [G] then [←][→] and [Space].");
    put(this.#words, !settling && [h("b", {}, state), " "], withKeys(switching));
    if (this.#note.value !== answer.note) this.#note.value = answer.note;
  }

  /** A key pressed anywhere on the page. It does nothing while the user types, or while the form is out of sight. */
  press(event) {
    const typing = event.target.closest?.("textarea, select, input:not([type=checkbox]), [contenteditable]");
    if (!this.element.checkVisibility()) return;
    if (event.key === "Escape") return this.element.focus({ preventScroll: true });
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (this.#buttons.has(key)) this.#buttons.get(key).click();
    else if (key === "t") this.#note.focus();
    else if (key === "e") this.#actions.enterSource();
    else if (key === "g") this.#actions.enterClaim();
    else if (/^[1-9]$/.test(key)) this.#actions.mark(Number(key));
    else return;
    event.preventDefault();
  }
}
