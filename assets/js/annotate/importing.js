// Imports. The server checks each line and says which of two answers is newer; the sources stay in the browser.
import { t } from "../i18n.js";
import { lines } from "../lines.js";
import { count } from "../words.js";
import { isBlank } from "./answers.js";
import { annotator, setting, store } from "./store.js";
import { callInParts, signed } from "./team.js";
import { asAnswer } from "./upgrade.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {{line: Json, sources: Json[] | null, place: string}} Entry */

/** Makes sources so that one that many lines repeat is held, and hashed, once. */
function sharing() {
  const known = new Map();
  return (/** @type {string} */ text, /** @type {Json | undefined} */ details) => {
    const key = JSON.stringify([details, text.length, text.slice(0, 2000)]);
    if (known.get(key)?.text !== text) known.set(key, { ...details, text });
    return known.get(key);
  };
}

/**
 * @param {File} file
 * @returns {Promise<Entry[]>}
 */
export async function readExport(file) {
  const entries = [];
  const shared = sharing();
  let number = 0;
  for await (const text of lines(file.stream())) {
    const place = t("{file}, line {number}", { file: file.name, number: String(++number) });
    if (!text.trim()) continue;
    let parsed;
    try {
      parsed = JSON.parse(text);
    } catch {
      throw new Error(t("{place}: it is not JSON. Choose a .jsonl export. Nothing was imported.", { place }));
    }
    const { sources, ...line } = parsed ?? {};
    const areTexts = Array.isArray(sources) && sources.every((source) => typeof source === "string");
    entries.push({
      line,
      place,
      sources: areTexts ? sources.map((s, i) => shared(s, line.source_details?.[i])) : null,
    });
  }
  if (!entries.length) throw new Error(t("{file} is empty.", { file: file.name }));
  return entries;
}

/** @type {WeakMap<Json, number>} */
const lengths = new WeakMap();

/**
 * In code points.
 * @param {Json} source
 */
function length(source) {
  if (!lengths.has(source)) lengths.set(source, source.text.replace(/[\u{10000}-\u{10ffff}]/gu, " ").length);
  return lengths.get(source);
}

/** @param {Json} suggestion */
const isWhole = ({ worthiness, models, evidence, sources }) =>
  worthiness?.components &&
  models &&
  Array.isArray(evidence) &&
  Array.isArray(sources) &&
  sources.every((source) => source?.probabilities);

/**
 * One bad line refuses them all, so that an import is never half done.
 * @param {Entry[]} entries
 */
async function check(entries) {
  const outlines = entries.map(({ line, sources, place }) => [
    { ...line, suggestion: undefined, source_details: undefined },
    sources?.map(length) ?? null,
    place,
  ]);
  try {
    await callInParts("check_export", "lines", outlines);
    const broken = entries.find(({ line }) => line.suggestion && !isWhole(line.suggestion));
    if (broken) throw new Error(t("{place}: its suggestion is incomplete.", { place: broken.place }));
  } catch (error) {
    throw new Error(`${/** @type {Error} */ (error).message} ${t("Nothing was imported.")}`);
  }
}

/**
 * Stores answers. Where the person has one already, the newer of the two stands, and the other joins its history.
 * @param {Json[]} answers
 */
export async function takeIn(answers) {
  const tally = { added: 0, known: 0, newer: 0, older: 0 };
  for (let waiting = answers; waiting.length; ) {
    /** @type {[Json, Json][]} */
    const clashes = [];
    for (const come of waiting) {
      const stored = store.answer(come.annotator, come.key);
      if (!stored || (isBlank(stored) && !isBlank(/** @type {any} */ (come)))) {
        tally.added++;
        store.write([["answers", come]]);
      } else if (JSON.stringify(signed(stored)) === JSON.stringify(signed(come))) tally.known++;
      else clashes.push([stored, come]);
    }
    const pairs = clashes.map((pair) => pair.map(signed));
    const updates = await callInParts("update_answers", "pairs", pairs);
    waiting = [];
    for (const [i, [stored, come]] of clashes.entries()) {
      const { newer, history } = updates[i];
      // It may have changed meanwhile: by a key press, or by another version among these.
      if (store.answer(come.annotator, come.key) !== stored) waiting.push(come);
      else {
        tally[newer ? "newer" : history.length > stored.history.length ? "older" : "known"]++;
        store.write([["answers", { ...(newer ? come : stored), history }]]);
      }
    }
  }
  await store.saved;
  return tally;
}

/**
 * 0.1.0 did not export the mode, but nobody gives every answer before the suggestion unless it is hidden.
 * @param {Json[]} mine
 */
function wereBlind(mine) {
  const answered = mine.filter((line) => line.verdict && line.suggestion);
  return (
    mine.some((line) => line.blind_mode === true) ||
    (answered.length > 0 && answered.every((line) => !("blind_mode" in line) && line.suggestion_visible === false))
  );
}

/**
 * Stores entries, and says what came of it. Those under one's own name join the queue.
 * @param {Entry[]} entries
 */
export async function importEntries(entries) {
  await check(entries);
  /** @type {Map<string, string>} */
  const spellings = new Map();
  /** @param {Json} answer */
  const author = ({ annotator: name }) => {
    const known = () => [annotator(), ...store.answers.keys(), ...spellings.values()];
    if (!spellings.has(name)) spellings.set(name, store.spelling(name, known()));
    return /** @type {string} */ (spellings.get(name));
  };
  /** @type {(line: Json) => Json[]} */
  const answersIn = (line) => line.answers ?? [line];
  const authors = new Set(entries.flatMap(({ line }) => answersIn(line).map(author)));
  const restoring = !annotator() && authors.size === 1 && !authors.has("");
  if (restoring) setting("annotator", [...authors][0]);
  const isMine = (/** @type {Json} */ answer) => author(answer) === annotator();
  // Before the items, so that no suggestion shows even for a moment.
  if (wereBlind(entries.map(({ line }) => line).filter((line) => !line.answers && isMine(line))))
    setting("hidden", true);
  const answers = entries.flatMap(({ line, sources }) => {
    const { id, claim, context, language, genre, suggestion } = line;
    const request = { ...line.method, claim, context, language, genre, sources };
    const { key } = store.add({ id, request, finding: suggestion }, line.queued ?? answersIn(line).some(isMine));
    return answersIn(line)
      .map((answer) => asAnswer({ ...answer, annotator: author(answer), key }, sources?.length ?? 0))
      .filter((answer) => answer.answered_at || !isBlank(/** @type {any} */ (answer)));
  });
  const { added, known, newer, older } = await takeIn(answers);
  return [
    t("{answers} imported from {names}.", { answers: count(added, "answer"), names: [...authors].join(", ") }),
    known && t("{n} already here.", { n: known }),
    newer && t("{n} updated; the earlier answers are kept as history.", { n: newer }),
    older && t("{n} older than what is here, and kept as history.", { n: older }),
    restoring && t("You are now working under that name; change it if it is not yours."),
  ]
    .filter(Boolean)
    .join(" ");
}
