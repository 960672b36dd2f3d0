// The model's answer to an item: asked for once, then kept with the item.
import { call } from "../api.js";
import { sentencesOf } from "../evidence/sentences.js";
import settings from "../settings.js";
import { store } from "./store.js";

const asked = new Map();

export function suggest(key) {
  if (!asked.has(key))
    asked.set(
      key,
      ask(key).finally(() => asked.delete(key)),
    );
  return asked.get(key);
}

async function ask(key) {
  const item = store.items.get(key);
  if (item.suggestion) return item.suggestion;
  const suggestion = await call("verify", { ...(await store.request(item)), stance: settings.oneCall });
  if (store.items.has(key)) store.write([["items", { ...store.items.get(key), suggestion }]]);
  return suggestion;
}

/** Gets items ready to be shown. A failure is left for when the item is opened, which tries again and reports it. */
export async function prefetch(items) {
  for (const item of items) {
    try {
      const { language } = await suggest(item.key);
      for (const source of (await store.request(item)).sources) await sentencesOf(source, language);
    } catch {
      return;
    }
  }
}

/** From 0, a guess, to 1. An item that the model has not seen goes last. */
export function certainty({ suggestion }) {
  if (!suggestion) return 2;
  if (suggestion.verdict === "conflicting") return 0;
  if (!suggestion.verdict) {
    const { score, threshold } = suggestion.worthiness;
    return score < threshold ? 1 - score / threshold : (score - threshold) / (1 - threshold);
  }
  const [first, second] = Object.values(suggestion.probabilities).sort((a, b) => b - a);
  return first - second;
}
