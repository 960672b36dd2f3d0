// Files that the browser saves. They are made here, so the server never holds one.
import { call } from "./api.js";
import { button, h } from "./dom.js";
import { pageLanguage, t } from "./i18n.js";
import { Status } from "./status.js";

const CSV_ROWS_PER_CALL = 1000;

export function save(name, parts, type) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  h("a", { href, download: `factcheck-${name}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const saveJson = (name, value) => save(`${name}.json`, [JSON.stringify(value, null, 2)], "application/json");

export const jsonLine = (value) => new Blob([JSON.stringify(value), "\n"]);

export const saveJsonLines = (name, lines) => save(`${name}.jsonl`, lines, "application/jsonl");

export const saveReport = (name, html) => save(`${name}.html`, [html], "text/html");

/** The server writes the rows, by the same rule as the command line: text stays text in a spreadsheet. */
async function saveCsv(name, rows, results) {
  const parts = [];
  for (let start = 0; start < rows.length; start += CSV_ROWS_PER_CALL) {
    const { text } = await call("to_csv", {
      rows: rows.slice(start, start + CSV_ROWS_PER_CALL),
      header: !start,
      results,
    });
    parts.push(text);
  }
  save(`${name}.csv`, ["\ufeff", ...parts], "text/csv"); // the mark tells Excel that it is UTF-8
}

/** A button that runs `write()`, with a line for its progress or its error. */
export function downloadButton(label, write) {
  const status = new Status();
  return [button(label, () => status.run(t("Writing…"), write)), status.element];
}

/** `rows()` gives results as their JSON or, without `results`, flat objects. */
export const csvButton = (label, name, rows, { results = true } = {}) =>
  downloadButton(label, async () => saveCsv(name, await rows(), results));

/** `result()` gives the JSON of a claim, a scan or a review, and `notes()` gives lines for under the title. */
export const reportButton = (label, name, result, notes = () => []) =>
  downloadButton(label, async () => {
    const { text } = await call("report", { result: result(), notes: notes().filter(Boolean), language: pageLanguage });
    saveReport(name, text);
  });
