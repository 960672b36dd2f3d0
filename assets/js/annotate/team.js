// Everyone's answers together. The server compares and merges them, as `factcheck merge` does, and keeps nothing.
import { call } from "../api.js";
import { t } from "../i18n.js";
import { answerFields } from "./answers.js";
import { allItems, annotator, store } from "./store.js";

/** @typedef {Record<string, any>} Json */

const PER_CALL = 1000;

/** @type {Record<string, string>} */
export const QUESTIONS = {
  verdict: t("Verdict"),
  evidence: t("Evidence"),
  spans: t("Failing words"),
  worthy: t("Worthiness"),
};

/**
 * A call with a long list, made in parts. Gives the answers of all of them.
 * @param {string} name
 * @param {string} parameter
 * @param {unknown[]} list
 * @returns {Promise<Json[]>}
 */
export async function callInParts(name, parameter, list) {
  const answers = [];
  for (let start = 0; start < list.length; start += PER_CALL)
    answers.push(...((await call(name, { [parameter]: list.slice(start, start + PER_CALL) })).answers ?? []));
  return answers;
}

/**
 * An answer as Python reads it.
 * @param {Json} answer
 */
export const signed = (answer) => ({ annotator: answer.annotator, ...answerFields(answer) });

/**
 * The team's answer to each item, as an export has it.
 * @param {Json[]} items
 */
export function merged(items) {
  const sent = items.map(({ claim, key }) => ({ claim, answers: store.answersTo(key).map(signed) }));
  return callInParts("merge_answers", "items", sent);
}

/** @param {Json} answer */
const withoutNotes = (answer) => ({ ...signed(answer), note: null, changed_at: null, history: null });

class Team extends EventTarget {
  /** @type {Json[]} */
  pairs = [];
  /** @type {Json | null} */
  alphas = null;
  /** @type {Map<string, Json>} by item: {agreed, open, compared}. One that has been settled stays. */
  disputes = new Map();
  /** @type {Error | null} */
  failure = null;
  busy = false;
  #compared = JSON.stringify([[], []]);

  /** Compares the answers if they have changed, and again if they change meanwhile. */
  async refresh() {
    if (this.busy) return;
    const shared = allItems().filter(({ key }) => store.answersTo(key).length > 1);
    const items = shared.map(({ claim, key }) => ({ claim, answers: store.answersTo(key).map(withoutNotes) }));
    const question = JSON.stringify([items, shared.map(({ key }) => key)]);
    if (question === this.#compared) return;
    [this.busy, this.#compared] = [true, question];
    try {
      const found = items.length ? await call("compare_answers", { items }) : { pairs: [], alphas: null, disputes: [] };
      [this.pairs, this.alphas, this.failure] = [found.pairs, found.alphas, null];
      this.disputes = new Map(
        found.disputes.map((/** @type {Json} */ { item, agreed, open }) => [
          shared[item].key,
          { agreed, open, compared: items[item].answers },
        ]),
      );
    } catch (error) {
      this.failure = /** @type {Error} */ (error);
    }
    this.busy = false;
    this.refresh();
    this.dispatchEvent(new Event("change"));
  }

  retry() {
    this.#compared = "";
    this.refresh();
  }

  /**
   * The questions on an item that still want settling. What was settled here counts before the server has heard.
   * @param {string} key
   * @returns {string[]}
   */
  open(key) {
    const settled = store.answer(annotator(), key)?.settled_fields ?? [];
    return this.disputes.get(key)?.open.filter((/** @type {string} */ name) => !settled.includes(name)) ?? [];
  }

  get openCount() {
    return [...this.disputes.keys()].filter((key) => this.open(key).length).length;
  }

  /**
   * What settling starts from: all that is agreed or settled, and the marks that are being worked on.
   * @param {string} key
   * @param {Json} mine
   * @returns {Json}
   */
  draft(key, mine) {
    const { agreed, open, compared } = this.disputes.get(key) ?? { agreed: {}, open: [], compared: [] };
    const heard = compared.some(
      (/** @type {Json} */ { annotator, answered_at }) =>
        annotator === mine.annotator && answered_at === mine.answered_at,
    );
    /** @param {string} name */
    const isMine = (name) =>
      (!heard && mine.settled_fields.includes(name)) ||
      (mine.before_settling && open.includes(name) && Array.isArray(mine[name]));
    return { ...mine, ...Object.fromEntries(Object.entries(agreed).filter(([name]) => !isMine(name))) };
  }
}

export const team = new Team();
