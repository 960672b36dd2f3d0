// A claim with the words that fail marked. Each kind has its own line and sign, so colour is never the only signal.
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { slicer } from "../spans.js";

/** @typedef {{start: number, end: number, verdict: string, instead?: string | null}} FailingWords */

/** @param {FailingWords} span */
function fault({ verdict, instead }) {
  if (instead) return t("The source has “{instead}”", { instead });
  return verdict === "refuted" ? t("Contradicted by the sources") : t("Not backed by the sources");
}

/**
 * @param {FailingWords} span
 * @param {string} words
 */
const mark = (span, words) => h("mark.fc-fails", { "data-verdict": span.verdict, title: fault(span) }, words);

/**
 * The children of an element that shows `text`. Together they hold its characters and no others.
 * @param {string} text
 * @param {FailingWords[] | null} [spans]
 * @returns {(string | HTMLElement)[]}
 */
export function marked(text, spans) {
  const slice = slicer(text);
  const parts = [];
  let at = 0;
  for (const span of (spans ?? []).toSorted((a, b) => a.start - b.start)) {
    if (span.end <= at) continue;
    parts.push(slice(at, span.start), mark(span, slice(Math.max(at, span.start), span.end)));
    at = span.end;
  }
  return [...parts, slice(at)];
}

/**
 * What is wrong with each of the marked words. A claim that is unbacked as a whole has only its verdict to say.
 * @param {string} text
 * @param {FailingWords[] | null} [spans]
 */
export function faults(text, spans) {
  const slice = slicer(text);
  const told = (spans ?? []).filter(
    ({ start, end, instead }) => instead || /[\p{L}\p{N}]/u.test(slice(0, start) + slice(end)),
  );
  const rows = told.map((span) => h("li", {}, mark(span, slice(span.start, span.end)), " ", fault(span)));
  return h("ul.fc-faults", {}, rows);
}
