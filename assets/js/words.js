// How results are put into words. A verdict always has its symbol and its name, so colour is never the only signal.
import settings from "./settings.js";

export const VERDICTS = {
  supported: { name: "Supported", symbol: "✓", meaning: "What was read backs this claim." },
  refuted: { name: "Refuted", symbol: "✕", meaning: "What was read contradicts this claim." },
  not_enough_evidence: {
    name: "Not enough evidence",
    symbol: "?",
    meaning: "What was read neither backs nor contradicts this claim. It may still be true, or false.",
  },
  conflicting: {
    name: "Conflicting",
    symbol: "≠",
    meaning: "One source backs this claim, and another contradicts it.",
  },
};

export const STANCES = ["supported", "refuted", "not_enough_evidence"];

export const likeliest = (stance) => STANCES.reduce((best, other) => (stance[other] > stance[best] ? other : best));

export const percent = (share) => `${Math.round(share * 100)}%`;

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export const memberName = (name) =>
  name === "tfidf" ? "TF-IDF" : name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const choiceName = (option, value) =>
  settings.choices[option].find((choice) => choice[1] === value)?.[0] ?? value;

export const place = (sentence) => [sentence.speaker, sentence.location].filter(Boolean).join(" · ");

export const modelVersions = (models) =>
  Object.entries(models)
    .map(([role, name]) => `${role}: ${name}`)
    .join(" · ");

export function shorten(text, length) {
  const characters = Array.from(text.replace(/\s+/g, " "));
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}
