// The page's own words in the browser's language. A visitor's text never passes through here as a phrase.
import settings from "./settings.js";

const [preferred] = navigator.language.split("-"); // as Gradio chooses for its labels

export const pageLanguage = preferred in settings.translations ? preferred : "en";

/** @type {Map<string, string>} */
const wordings = new Map(Object.entries(settings.translations[pageLanguage]));

/**
 * An English phrase in the page's language, with each {name} filled in.
 * @param {string} phrase
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function t(phrase, values = {}) {
  const wording = wordings.get(phrase) ?? phrase;
  return wording.replace(/\{(\w+)\}/g, (whole, name) => values[name]?.toLocaleString(pageLanguage) ?? whole);
}

/** @type {[RegExp, string][]} */
const errors = Object.entries(settings.errors[pageLanguage]).map(([english, wording]) => {
  const pattern = english.replace(/[.()?]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>.+?)");
  return [new RegExp(`(?<=^|: )${pattern}$`, "gm"), wording.replace(/\{(\w+)\}/g, "$$<$1>")];
});

/**
 * The server's errors, one to a line, in the page's language where it has a wording for them.
 * @param {string} message
 */
export const translateErrors = (message) => errors.reduce((text, [from, to]) => text.replace(from, to), message);

/**
 * Translates the markup that `phrase` in factcheck/ui/forms.py wrote.
 * @param {Element} element
 */
export function translate(element) {
  document.documentElement.lang = pageLanguage;
  for (const part of element.querySelectorAll("[data-phrase]")) part.innerHTML = t(part.innerHTML);
}
