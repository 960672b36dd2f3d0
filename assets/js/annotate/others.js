// Everyone's own answer to an item, shown only while settling so that it sways nobody before.
import { button, h } from "../dom.js";
import { marked } from "../evidence/claim.js";
import { badge } from "../evidence/verdict.js";
import { t } from "../i18n.js";
import { slicer } from "../spans.js";
import { VERDICTS } from "../words.js";
import { independent, isBlank } from "./answers.js";
import { store } from "./store.js";

/** @param {boolean} worthy */
export const worthiness = (worthy) => (worthy ? t("worth checking") : t("not worth checking"));

/** @param {keyof typeof VERDICTS} verdict */
const name = (verdict) => VERDICTS[verdict].name;

/**
 * @param {any} item
 * @param {string[]} open the questions that want settling
 * @param {(change: Record<string, unknown>) => void} take settles one as that person answered it
 */
export async function othersCard(item, open, take) {
  /** @type {{sources: {text: string}[]}} */
  const { sources } = await store.request(item);
  const slices = sources.map(({ text }) => slicer(text));
  /** @param {any} answer */
  const describe = ({ annotator, verdict, worthy, evidence, spans, note, blind, history }) => {
    const earlier = history.findLast((/** @type {any} */ version) => version.verdict && version.verdict !== verdict);
    const asides = [
      blind?.verdict &&
        blind.verdict !== verdict &&
        t("Before the suggestion: {verdict}", { verdict: name(blind.verdict) }),
      earlier && t("In an earlier export: {verdict}", { verdict: name(earlier.verdict) }),
      note && t("Note: {note}", { note }),
    ];
    return h(
      "div.fc-stack",
      { role: "group", "aria-label": annotator },
      h("p.fc-row", {}, h("b", {}, annotator), verdict && badge(verdict), worthy !== null && worthiness(worthy)),
      evidence.map((/** @type {any} */ { source, start, end }) => h("q", {}, slices[source](start, end))),
      open.includes("evidence") && evidence.length > 0 && button(t("Use these marks"), () => take({ evidence })),
      spans?.length > 0 && h("p", {}, marked(item.claim, spans)),
      open.includes("spans") && spans && button(t("Use these words"), () => take({ spans })),
      asides.filter(Boolean).map((aside) => h("p.fc-muted", {}, aside)),
    );
  };
  const answers = store.answersTo(item.key).map(independent);
  const given = answers.filter((answer) => !isBlank(answer));
  return h(
    "section.fc-card.fc-others",
    {},
    h("h3", {}, t("The answers given")),
    h("div.fc-pair", {}, given.map(describe)),
  );
}
