// The page's own words in the browser's language. A visitor's text never passes through here as a phrase.
import settings from "./settings.js";

/** The first of the browser's languages that the page speaks. */
export const pageLanguage =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in settings.translations) ?? "en";

/**
 * An English phrase in the page's language, with each {name} filled in.
 * @param {string} phrase
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function t(phrase, values = {}) {
  /** @type {string} */
  const wording = settings.translations[pageLanguage][phrase] ?? phrase;
  return wording.replace(/\{(\w+)\}/g, (whole, name) => values[name]?.toLocaleString(pageLanguage) ?? whole);
}
