// What 0.1.0 stored or exported, in today's shape. It is done on reading, so the stored records stay as they were.
import { answerFields, BLANK, judgement } from "./answers.js";

/** @typedef {Record<string, any>} Json */

const FINDING = { leaning: null, partly: false, spans: [], calculations: [], quotes: [], earlier_checks: [] };

/**
 * The sources that 0.1.0 took its verdict from.
 * @param {Json} finding
 */
function deciding({ verdict, sources }) {
  /** @param {number} i */
  const firmness = (i) => Math.max(sources[i].probabilities.supported, sources[i].probabilities.refuted);
  const ranked = [...sources.keys()].sort((a, b) => firmness(b) - firmness(a));
  const wanted = verdict === "conflicting" ? ["supported", "refuted"] : [verdict];
  return wanted.flatMap((name) => ranked.find((i) => sources[i].verdict === name) ?? []);
}

/**
 * A finding as an item's suggestion. One that has not read the item's sources is none, and the model is asked again.
 * @param {Json | null | undefined} finding
 * @param {number} sourceCount
 * @returns {Json | null}
 */
export function asSuggestion(finding, sourceCount) {
  if (!finding || (sourceCount > 0 && !finding.verdict)) return null;
  return {
    ...FINDING,
    ...finding,
    deciding: finding.deciding ?? deciding(finding),
    // A library's source has become one of the item's own, and is stored once, there.
    sources: finding.sources.map((/** @type {Json} */ source) => ({ date: null, ...source, from_library: null })),
    evidence: finding.evidence.map((/** @type {Json} */ row) => ({ heading: null, cells: null, ...row })),
  };
}

/**
 * @param {Json} stored
 * @param {number} sourceCount
 * @returns {Json}
 */
export function asAnswer(stored, sourceCount) {
  /** @type {any} */
  const answer = answerFields(stored);
  answer.before_settling &&= judgement({ ...BLANK, ...answer.before_settling });
  const unseen = stored.suggestion_visible === false && !answer.before_settling;
  const answered = (sourceCount > 0 ? answer.verdict : answer.worthy) !== null;
  if (unseen && answered && !("blind" in stored)) answer.blind = judgement(answer);
  if (answer.settled && !stored.settled_fields) {
    const given = { verdict: answer.verdict, evidence: answer.evidence.length, worthy: answer.worthy !== null };
    answer.settled_fields = Object.entries(given).flatMap(([name, is]) => (is ? name : []));
  }
  const { annotator, key } = stored;
  return { ...answer, annotator, key, suggestion: asSuggestion(stored.suggestion, sourceCount) };
}
