// What was worked out or matched for a verdict, and what others have found on the same claim.
import { h, link } from "../dom.js";
import { t } from "../i18n.js";
import { slicer } from "../spans.js";
import { day, shorten, sourceName } from "../words.js";
import { citation } from "./verdict.js";

/**
 * The shapes are those of factcheck/results.py.
 * @typedef {{source: number, start: number, end: number}} Place
 * @typedef {{text: string, inputs: Place[]}} Calculation
 * @typedef {{start: number, end: number, exact: boolean, found: Place | null, speaker: string | null,
 *   difference: ["both" | "claim" | "source", string][]}} Quote
 * @typedef {{claim: string, title: string | null, rating: string | null, url: string | null,
 *   publisher: string | null, date: string | null}} EarlierCheck
 * @typedef {{name: string, text: string}} Source
 * @typedef {(place: Place) => void} GoTo
 */

const MAX_INPUTS = 24; // a total can have thousands

/**
 * @param {string} name
 * @param {string} title
 * @param {HTMLElement[]} parts
 */
const card = (name, title, parts) => parts.length > 0 && h(`section.fc-card.${name}`, {}, h("h3", {}, title), parts);

/**
 * @param {Calculation[]} calculations
 * @param {Source[]} sources
 * @param {GoTo} goTo
 */
export function calculationsCard(calculations, sources, goTo) {
  /** @param {Place} place */
  const input = (place) =>
    citation(shorten(slicer(sources[place.source].text)(place.start, place.end), 40), place, goTo);
  /** @param {Calculation} calculation */
  const line = ({ text, inputs }) =>
    h(
      "div",
      {},
      h("p.fc-sum", {}, text),
      inputs.length > 0 &&
        h(
          "p.fc-row.fc-muted",
          {},
          t("Figures in {sources}:", {
            sources: [...new Set(inputs.map(({ source }) => sourceName(sources[source].name)))].join(", "),
          }),
          inputs.slice(0, MAX_INPUTS).map(input),
          inputs.length > MAX_INPUTS && t("and {n} more", { n: inputs.length - MAX_INPUTS }),
        ),
    );
  return card("fc-calculations", t("Worked out"), calculations.map(line));
}

/**
 * One side's words, with those that the other side lacks inside `tag`.
 * @param {Quote["difference"]} difference
 * @param {"claim" | "source"} side
 * @param {string} tag
 */
function wording(difference, side, tag) {
  const runs = difference.filter(([has]) => has === "both" || has === side);
  return h(
    "q",
    {},
    runs.map(([has, words], i) => [i > 0 && " ", has === side ? h(tag, {}, words.trim()) : words.trim()]),
  );
}

/**
 * @param {string} claim
 * @param {Quote[]} quotes
 * @param {Source[]} sources
 * @param {GoTo} goTo
 */
export function quotesCard(claim, quotes, sources, goTo) {
  /** @param {Quote} quote */
  const compared = ({ start, end, exact, found, speaker, difference }) => {
    const quoted = h("q", {}, slicer(claim)(start, end));
    if (!found) return h("div", {}, quoted, h("p.fc-muted", {}, t("Nothing in the sources comes near these words.")));
    const sides = h(
      "dl.fc-difference",
      {},
      h("dt", {}, t("Claim")),
      h("dd", {}, wording(difference, "claim", "del")),
      h("dt", {}, t("Source")),
      h("dd", {}, wording(difference, "source", "ins")),
    );
    return h(
      "div",
      {},
      exact ? quoted : sides,
      h(
        "p.fc-row.fc-muted",
        {},
        h("span", {}, exact ? t("Word for word in") : t("The words differ in")),
        citation(sourceName(sources[found.source].name), found, goTo),
        speaker && h("b", {}, t("Said by {speaker}", { speaker })),
      ),
    );
  };
  return card("fc-quotes", t("Quoted words"), quotes.map(compared));
}

/** @param {EarlierCheck[]} checks */
export function earlierChecksCard(checks) {
  /** @param {EarlierCheck} check */
  const entry = ({ claim, title, rating, url, publisher, date }) =>
    h(
      "div",
      {},
      h("q", {}, shorten(claim, 300)),
      h(
        "p.fc-row",
        {},
        rating && h("b.fc-rating", {}, rating),
        h("span.fc-muted", {}, [publisher, day(date)].filter(Boolean).join(" · ")),
        (title || url) && h("span", {}, link(title ?? t("Read the check"), url)),
      ),
    );
  const apart = h("p.fc-muted", {}, t("These ratings are their publishers' own, and play no part in the verdict."));
  return card("fc-earlier", t("Checked before"), checks.length ? [...checks.map(entry), apart] : []);
}
