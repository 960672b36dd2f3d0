// Files that the browser saves. They are made here, so the server never holds one.
import { call } from "./api.js";
import { button, h } from "./dom.js";
import { Status } from "./status.js";

const CSV_ROWS_PER_CALL = 1000;

function save(name, parts, type) {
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

/** `rows()` gives results as their JSON or, without `results`, flat objects. */
export function csvButton(label, name, rows, { results = true } = {}) {
  const status = new Status();
  return [
    button(label, () => status.run("Writing…", async () => saveCsv(name, await rows(), results))),
    status.element,
  ];
}
