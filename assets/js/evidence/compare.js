// The same claim and sources under a second method, beside the first.
import { call } from "../api.js";
import { button, field, fold, h, put, select } from "../dom.js";
import settings from "../settings.js";
import { Status } from "../status.js";
import { choiceName } from "../words.js";
import { evidenceTables } from "./table.js";
import { verdictCard } from "./verdict.js";

const LABELS = { retriever: "Retriever", reader: "Reader", k: "Sentences to read (k)" };

const choice = (request, option) => String(request[option] ?? settings.choices[option][0][1]);

export const methodName = (request) =>
  `${choiceName("retriever", choice(request, "retriever"))} · ${choiceName("reader", choice(request, "reader"))} · k: ${request.k ?? "automatic"}`;

const column = (request, finding) =>
  h("div.fc-stack", {}, h("h4", {}, methodName(request)), verdictCard(finding), evidenceTables(finding));

export function comparison(request, finding) {
  return fold("Compare with another method", () => {
    const [status, columns] = [new Status(), h("div.fc-pair.fc-comparison")];
    const other = {
      ...request,
      reader: settings.choices.reader.find(([, value]) => value !== choice(request, "reader"))[1],
    };
    const controls = Object.keys(LABELS).map((option) => [
      option,
      select(settings.choices[option], choice(other, option)),
    ]);
    const compare = () =>
      status.run("Comparing…", async (signal) => {
        const second = {
          ...request,
          ...Object.fromEntries(controls.map(([option, { value }]) => [option, value || null])),
        };
        const result = await call("verify", second, signal);
        put(columns, column(request, finding), column(second, result));
      });
    const fields = controls.map(([option, control]) => field(LABELS[option], control));
    return [h("div.fc-row.fc-controls", {}, fields, button("Compare", compare)), status.element, columns];
  });
}
