// How results are put into words. A verdict always has its symbol and its name, so colour is never the only signal.
import { pageLanguage, t } from "./i18n.js";
import settings from "./settings.js";

export const VERDICTS = {
  supported: { name: t("Supported"), symbol: "✓", meaning: t("What was read backs this claim.") },
  refuted: { name: t("Refuted"), symbol: "✕", meaning: t("What was read contradicts this claim.") },
  not_enough_evidence: {
    name: t("Not enough evidence"),
    symbol: "?",
    meaning: t("What was read neither backs nor contradicts this claim. It may still be true, or false."),
  },
  conflicting: {
    name: t("Conflicting"),
    symbol: "≠",
    meaning: t("One source backs this claim, and another contradicts it."),
  },
};

const PARTLY = {
  name: t("Partly supported"),
  symbol: "½",
  meaning: t("What was read backs this claim, apart from the marked words."),
};

/** The name, symbol and meaning of a finding's verdict. */
export const verdictWords = ({ verdict, partly }) => (partly ? PARTLY : VERDICTS[verdict]);

export const STANCES = ["supported", "refuted", "not_enough_evidence"];

export const likeliest = (stance) => STANCES.reduce((best, other) => (stance[other] > stance[best] ? other : best));

export const percent = (share) => `${Math.round(share * 100)}%`;

/** Its phrases are "{n} noun" and "{n} nouns". */
export const count = (n, noun) => t(`{n} ${noun}${n === 1 ? "" : "s"}`, { n });

export const memberName = (name) =>
  name === "tfidf" ? "TF-IDF" : t(name[0].toUpperCase() + name.slice(1).replaceAll("_", " "));

export const choiceName = (option, value) =>
  t(settings.choices[option].find((choice) => choice[1] === value)?.[0] ?? value);

export const place = (sentence) => [sentence.speaker, sentence.location].filter(Boolean).join(" · ");

/** A sentence that was read. A table's row has each value beside its header. */
export const wording = ({ text, cells }) =>
  cells
    ?.filter(([, value]) => value)
    .map((pair) => pair.filter(Boolean).join(": "))
    .join(" · ") ?? text;

/** The checker calls a source with no name "Source 2". */
export const sourceName = (name) => name.replace(/^Source (\d+)$/, (_, n) => t("Source {n}", { n }));

/** A YYYY-MM-DD date in words. Any other stays as it was written. */
export function day(date) {
  const parsed = /^\d{4}-\d\d-\d\d$/.test(date) && new Date(date);
  return parsed && !Number.isNaN(+parsed)
    ? parsed.toLocaleDateString(pageLanguage, { dateStyle: "medium", timeZone: "UTC" })
    : date;
}

export const modelVersions = (models) =>
  Object.entries(models)
    .map(([role, name]) => `${role}: ${name}`)
    .join(" · ");

export function shorten(text, length) {
  const characters = Array.from(text.replace(/\s+/g, " "));
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}
