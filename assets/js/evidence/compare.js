// The same claim and sources under a second method, beside the first.
import { call } from "../api.js";
import { button, field, fold, h, put, select } from "../dom.js";
import { t } from "../i18n.js";
import settings from "../settings.js";
import { triple } from "../spans.js";
import { Status } from "../status.js";
import { choiceName } from "../words.js";
import { faults } from "./claim.js";
import { evidenceTables } from "./table.js";
import { verdictCard } from "./verdict.js";

const LABELS = { retriever: t("Retriever"), reader: t("Reader"), k: t("Sentences to read (k)") };

const choice = (request, option) => String(request[option] ?? settings.choices[option][0][1]);

export const methodName = (request) =>
  `${choiceName("retriever", choice(request, "retriever"))} · ${choiceName("reader", choice(request, "reader"))} · k: ${request.k ?? t("automatic")}`;

const column = (request, finding) =>
  h(
    "div.fc-stack",
    {},
    h("h4", {}, methodName(request)),
    verdictCard(finding),
    faults(request.claim, finding.spans),
    evidenceTables(finding),
  );

export class Comparison {
  #request;
  #shown;
  #second = null;
  #status = new Status();
  #columns = h("div.fc-pair.fc-comparison");

  /** `shown()` gives the first method's finding, with any changes that the user has made. */
  constructor(request, shown) {
    [this.#request, this.#shown] = [request, shown];
    this.element = fold(t("Compare with another method"), () => this.#build());
  }

  /** After a change, neither column may show what came before it. */
  update() {
    this.close();
    put(this.#columns);
    if (this.#second && !settings.oneCall) this.#compare(this.#second);
  }

  close() {
    this.#status.clear();
  }

  #build() {
    const other = {
      ...this.#request,
      reader: settings.choices.reader.find(([, value]) => value !== choice(this.#request, "reader"))[1],
    };
    const controls = Object.keys(LABELS).map((option) => [
      option,
      select(
        settings.choices[option].map(([label, value]) => [t(label), value]),
        choice(other, option),
      ),
    ]);
    const chosen = () => Object.fromEntries(controls.map(([option, { value }]) => [option, value || null]));
    const fields = controls.map(([option, control]) => field(LABELS[option], control));
    const compare = button(t("Compare"), () => this.#compare({ ...this.#request, ...chosen() }));
    return [h("div.fc-row.fc-controls", {}, fields, compare), this.#status.element, this.#columns];
  }

  #compare(second) {
    this.#second = second;
    this.#status.run(t("Comparing…"), async (signal) => {
      const { changes } = this.#shown();
      const [switched_off, added] = [changes?.switched_off, changes?.added].map((rows = []) => rows.map(triple));
      const result = await call("compare", { ...second, switched_off, added }, signal);
      put(this.#columns, column(this.#request, this.#shown()), column(second, result));
      return changes && t("Both methods follow your changes to the sentences read.");
    });
  }
}
