// The verdict in words, with its probabilities. The page and the reports share it.
import { h } from "../dom.js";
import { STANCES, VERDICTS, percent } from "../words.js";

const symbol = (verdict) => h("span.fc-symbol", { "aria-hidden": "true" }, VERDICTS[verdict].symbol);

export const badge = (verdict, probabilities) =>
  h(
    "span.fc-badge",
    { "data-verdict": verdict },
    symbol(verdict),
    VERDICTS[verdict].name,
    probabilities?.[verdict] !== undefined && ` ${percent(probabilities[verdict])}`,
  );

export const meter = (share) => h("span.fc-meter", {}, h("span", { style: `width: ${percent(share)}` }));

export function verdictCard({ verdict, probabilities }) {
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
      symbol(verdict),
      h("div", {}, h("h2", {}, VERDICTS[verdict].name), h("p", {}, VERDICTS[verdict].meaning)),
    ),
    h("ul.fc-probabilities", {}, STANCES.map(row)),
  );
}
