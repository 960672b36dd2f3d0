// In another site's frame, as on a Space's page, storage may not last. Annotate then opens at its own address, and
// the frame's queue and answers follow it there, through factcheck/ui/calls/annotate.py.
import { call } from "../api.js";
import { button, openTab } from "../dom.js";
import { t } from "../i18n.js";
import { exportLine } from "./exchange.js";
import { importEntries } from "./importing.js";
import { allItems, annotator, framed, setting, store } from "./store.js";

/** @typedef {Record<string, any>} Json */

const ADDRESS = "#annotate";
const PART_CHARACTERS = 2_000_000;
const TRIES = 120;
const PAUSE = 500;

/**
 * The records, in lists that each fit a request. A source goes once, however many items share it.
 * @param {Json[]} items
 */
async function* parts(items) {
  const sent = new Set();
  /** @type {Json[]} */
  let records = [];
  let size = 0;
  for (const item of items) {
    /** @type {{sources: Json[]}} */
    const { sources } = await store.request(/** @type {any} */ (item));
    /** @type {Json[]} */
    const fresh = sources.map((source, i) => ({ key: item.sourceKeys[i], source })).filter(({ key }) => !sent.has(key));
    for (const record of [...fresh, { item, answers: store.answersTo(item.key) }]) {
      sent.add(record.key);
      records.push(record);
      size += JSON.stringify(record).length;
      if (size < PART_CHARACTERS) continue;
      yield { records };
      [records, size] = [[], 0];
    }
  }
  yield { records, last: true, annotator: annotator(), hidden: store.settings.get("hidden") };
  yield {}; // taken once the rest has been saved
}

async function leave() {
  const items = allItems().filter((item) => !item.handed);
  const ticket = items.length ? crypto.getRandomValues(new Uint32Array(4)).join("-") : "";
  open(new URL(ticket ? `${ADDRESS}=${ticket}` : ADDRESS, location.href), "_blank", "noopener");
  if (!ticket) return;
  for await (const part of parts(items)) {
    if (!(await call("hand_over", { ticket, part })).taken)
      throw new Error(t("The new tab did not take the queue. Allow pop-ups for this page, then try again."));
  }
  store.write(items.map((item) => ["items", { ...item, handed: true }]));
  return t("The queue is now in the other tab.");
}

/** @param {import("../status.js").Status} status */
export const leaveButton = (status) =>
  button(t("Open Annotate"), () => status.run(t("Opening…"), leave), { "data-primary": "" });

/** Called when the page has loaded. */
export function showIfAsked() {
  if (location.hash.startsWith(ADDRESS)) openTab("annotate");
}

/** The ticket in this tab's address, if a frame opened it. */
export const ticket = !framed && location.hash.startsWith(ADDRESS) ? location.hash.slice(ADDRESS.length + 1) : "";

/** @returns {Promise<Json>} */
async function nextPart() {
  for (let tries = 0; tries < TRIES; tries++) {
    const { part } = await call("take_over", { ticket });
    if (part) return part;
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
  }
  throw new Error(t("The queue did not come. It is still in the page that opened this one: try again there."));
}

/** Takes the frame's work in as an import, so that it is checked, and overwrites nothing. */
export async function arrive() {
  history.replaceState(null, "", new URL(ADDRESS, location.href));
  const parts = [await nextPart()];
  while (!parts[0].last) parts.unshift(await nextPart());
  const records = parts.toReversed().flatMap((part) => part.records);
  const byKey = new Map(records.map(({ key, source }) => [key, source]));
  const entries = records
    .filter(({ item }) => item)
    .map(({ item, answers }) => {
      const line = { ...exportLine(item, [], { answers }, item.suggestion), queued: item.queued };
      return { line, sources: item.sourceKeys.map((/** @type {string} */ key) => byKey.get(key)), place: item.claim };
    });
  if (!annotator() && parts[0].annotator) setting("annotator", store.spelling(parts[0].annotator));
  if (parts[0].hidden) setting("hidden", true);
  const message = await importEntries(entries);
  if (!store.failure) await nextPart();
  return records.some(({ answers }) => answers?.length) ? message : undefined;
}
