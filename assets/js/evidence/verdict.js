// The verdict in words, with its probabilities. The page and the reports share it.
import { h } from "../dom.js";
import { STANCES, VERDICTS, percent, verdictWords } from "../words.js";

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

export function verdictCard(finding) {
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
    { "data-verdict": verdict, "aria-label": "Verdict" },
    h(
      "div.fc-headline",
      {},
      symbol(finding),
      h("div", {}, h("h2", {}, name), h("p", {}, meaning)),
    ),
    h("ul.fc-probabilities", {}, STANCES.map(row)),
  );
}
