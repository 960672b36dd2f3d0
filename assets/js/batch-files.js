// A batch's downloads. Each has every row, even after Stop, and the server writes it a part at a time.
import { call } from "./api.js";
import { downloadButton, jsonLine, save, saveJsonLines, saveReport } from "./downloads.js";
import { pageLanguage, t } from "./i18n.js";
import settings from "./settings.js";

/** @typedef {Record<string, any>} Json */

const ROWS_PER_CALL = 1000;
const CHARACTERS_PER_CALL = settings.maxRequestBytes / 8; // a character can take several bytes

/**
 * The items from `start` on that one call can carry: at least one, and at most `most`.
 * @param {Json[]} items
 * @param {number} start
 * @param {number} most
 */
export function nextPart(items, start, most) {
  let [end, size] = [start, 0];
  while (end < Math.min(items.length, start + most)) {
    size += JSON.stringify(items[end]).length;
    if (size > CHARACTERS_PER_CALL && end > start) break;
    end++;
  }
  return items.slice(start, end);
}

/**
 * @param {Json[]} items
 * @param {(part: Json[], isFirst: boolean) => Promise<Json>} ask
 */
async function inParts(items, ask) {
  const answers = [];
  for (let start = 0; start < items.length; ) {
    const part = nextPart(items, start, ROWS_PER_CALL);
    answers.push(await ask(part, start === 0));
    start += part.length;
  }
  return answers;
}

/**
 * @param {{name: string, rows: Json[], unused: string[]}} table
 * @param {Json[]} results grows as the batch runs
 * @param {{fetchLinks: boolean, notes: string[]}} about
 */
export function batchDownloads({ name, rows, unused }, results, { fetchLinks, notes }) {
  const everyRow = async () => {
    const done = [...results];
    const waiting = rows.slice(done.length).map((row) => ({ ...row, sources: [] }));
    const rest = await inParts(waiting, (rows) => call("unchecked_rows", { rows, fetch_links: fetchLinks }));
    return done.concat(rest.flatMap((part) => part.results));
  };
  /** @param {boolean} as_csv */
  const cells = async (as_csv) =>
    inParts(await everyRow(), (results, header) => call("batch_cells", { results, unused, header, as_csv }));
  const lines = async () => saveJsonLines("batch", (await everyRow()).map(jsonLine));
  const csv = async () => save("batch.csv", ["\ufeff", ...(await cells(true)).map(({ text }) => text)], "text/csv");
  const workbook = async () => {
    const { data } = await call("workbook", { cells: (await cells(false)).flatMap((part) => part.cells) });
    const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
    save("batch.xlsx", [bytes], "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");
  };
  const report = async () => {
    const [all, language] = [await everyRow(), pageLanguage];
    const outline = all.map(({ status, verdict, partly }) => ({ status, verdict, partly }));
    const { frame } = await call("batch_frame", { results: outline, notes: [name, ...notes], language });
    const parts = await inParts(all, (results) => call("batch_rows", { results, language }));
    saveReport("batch", [frame[0], ...parts.map(({ text }) => text), frame[1]].join(""));
  };
  return [
    downloadButton(t("Download Excel"), workbook),
    downloadButton(t("Download CSV"), csv),
    downloadButton(t("Download JSON Lines"), lines),
    downloadButton(t("Download batch report"), report),
  ];
}
