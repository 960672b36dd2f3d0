// A banner that says why the page waits: see factcheck/ui/notices.py.
import { h, put } from "./dom.js";
import { t } from "./i18n.js";

const EVERY_MS = 1000;

/** @typedef {{phrase: string, values: Record<string, number>}} Notice */

const banner = h("div.fc-notices", { role: "status" });
document.body.append(banner);

/** @type {Set<string>} */
const running = new Set();
let asking = false;

/** @param {Notice} notice */
const draw = ({ phrase, values }) =>
  h("p", {}, t(phrase, values), values.total > 0 && h("progress", { value: values.done, max: values.total }));

/** Asks for as long as a call runs or the server is starting. */
async function ask() {
  asking = true;
  const url = new URL("../notices", import.meta.url);
  for (const event of running) url.searchParams.append("event", event);
  const { notices = [], starting = false } = await fetch(url)
    .then((response) => response.json())
    .catch(() => ({})); // a call reports its own failure
  put(banner, notices.map(draw));
  asking = starting || running.size > 0 || notices.length > 0;
  if (asking) setTimeout(ask, EVERY_MS);
}

/**
 * Shows a call's notices until the function that it returns is called.
 * @param {string} event
 */
export function watch(event) {
  running.add(event);
  setTimeout(() => running.has(event) && !asking && ask(), EVERY_MS); // a quick call costs no request
  return () => running.delete(event);
}

ask();
