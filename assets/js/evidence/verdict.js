// The verdict in words, with its probabilities and the source that decided it.
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { mostAttended } from "../spans.js";
import { STANCES, VERDICTS, day, percent, sourceName, verdictWords } from "../words.js";

const symbol = (finding) => h("span.fc-symbol", { "aria-hidden": "true" }, verdictWords(finding).symbol);

/** "Partly supported" is no class of the reader's, so it has no probability. */
export const findingBadge = ({ verdict, probabilities, partly }) =>
  h(
    "span.fc-badge",
    { "data-verdict": verdict },
    symbol({ verdict, partly }),
    verdictWords({ verdict, partly }).name,
    !partly && probabilities?.[verdict] !== undefined && ` ${percent(probabilities[verdict])}`,
  );

export const badge = (verdict, probabilities) => findingBadge({ verdict, probabilities });

export const meter = (share) => h("span.fc-meter", {}, h("span", { style: `width: ${percent(share)}` }));

const LEANINGS = {
  supported: t("It is a near tie, which leans towards supported."),
  refuted: t("It is a near tie, which leans towards refuted."),
};

/** Names a place in a source. With `goTo`, it is a button that shows it. */
export const citation = (label, span, goTo) =>
  goTo ? h("button.fc-cite", { type: "button", onclick: () => goTo(span) }, label) : h("b", {}, label);

/** The sources that the verdict came from, each at its most attended sentence. */
function decidedBy({ verdict, partly, sources, evidence, deciding = [] }, goTo) {
  const disagree = ["supported", "refuted"].every((side) => deciding.some((i) => sources[i].verdict === side));
  const cite = (index) => {
    const [source, top] = [sources[index], mostAttended(evidence.filter((row) => row.source === index))];
    if (!top) return null;
    const label = [sourceName(source.name), top.location].filter(Boolean).join(", ");
    return h(
      "span",
      {},
      disagree && [badge(source.verdict), " "],
      citation(label, top, goTo),
      source.date && ` (${day(source.date)})`,
    );
  };
  const cited = deciding.map(cite).filter(Boolean);
  const lead = verdict === "not_enough_evidence" && !partly ? t("Read in") : t("Decided by");
  return cited.length > 0 && h("p.fc-decided", {}, h("span", {}, lead), cited);
}

/** `goTo(span)` shows a place in a source. */
export function verdictCard(finding, goTo) {
  const { verdict, probabilities } = finding;
  const { name, meaning } = verdictWords(finding);
  const row = (stance) =>
    h(
      "li",
      { "data-verdict": stance },
      h("span", {}, VERDICTS[stance].name),
      meter(probabilities[stance]),
      h("b", {}, percent(probabilities[stance])),
    );
  return h(
    "section.fc-verdict",
    { "data-verdict": verdict, "aria-label": t("Verdict") },
    h(
      "div.fc-headline",
      {},
      symbol(finding),
      h("div", {}, h("h2", {}, name), h("p", {}, LEANINGS[finding.leaning] ?? meaning)),
    ),
    h("ul.fc-probabilities", {}, STANCES.map(row)),
    decidedBy(finding, goTo),
  );
}
