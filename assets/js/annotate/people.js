// The people whose answers are in this browser, to be renamed or removed.
import { button, h } from "../dom.js";
import { t } from "../i18n.js";
import { count } from "../words.js";
import { takeIn } from "./importing.js";
import { annotator, setting, store } from "./store.js";

/** @typedef {import("../status.js").Status} Status */

/**
 * @param {string} name
 * @returns {Record<string, any>[]}
 */
const answersOf = (name) => [...(store.answers.get(name)?.values() ?? [])];

/**
 * Renaming to a name that is in use joins the two, as an import would.
 * @param {string} name
 * @param {string} typed
 */
async function rename(name, typed) {
  const others = [annotator(), ...store.answers.keys()].filter((other) => other !== name);
  const renamed = store.spelling(typed, others);
  const answers = answersOf(name);
  await takeIn(answers.map((answer) => ({ ...answer, annotator: renamed })));
  if (annotator() === name) setting("annotator", renamed);
  await store.write(answers.map((answer) => ["answers", answer, true]));
}

/**
 * The items and sources that only this person brought go too.
 * @param {string} name
 */
async function remove(name) {
  const answers = answersOf(name);
  store.write(answers.map((answer) => ["answers", answer, true]));
  const items = answers.map(({ key }) => store.items.get(key));
  const unused = items.filter((item) => !item.queued && !store.answersTo(item.key).length);
  store.write(unused.map((item) => ["items", item, true]));
  const used = new Set([...store.items.values()].flatMap((item) => item.sourceKeys));
  const sources = unused.flatMap((item) => item.sourceKeys).filter((key) => !used.has(key));
  await store.write(sources.map((key) => ["sources", { key }, true]));
}

/** @param {Status} status */
export function people(status) {
  /** @param {string} name */
  const row = (name) => {
    const answers = count(answersOf(name).length, "answer");
    const onRename = () => {
      const typed = prompt(t("A new name for {name}. Give another person's to join their answers.", { name }), name);
      if (typed?.trim() && typed.trim() !== name) status.run(t("Saving…"), () => rename(name, typed.trim()));
    };
    const onRemove = () => {
      if (confirm(t("Remove {answers} by {name} from this browser?", { answers, name })))
        status.run(t("Deleting…"), () => remove(name));
    };
    return h(
      "p.fc-row",
      {},
      h("b", {}, name),
      h("span.fc-muted", {}, answers),
      button(t("Rename"), onRename, { "aria-label": t("Rename {name}", { name }) }),
      button(t("Remove"), onRemove, { "aria-label": t("Remove {name}", { name }) }),
    );
  };
  return [...store.answers.keys()].sort().map(row);
}
