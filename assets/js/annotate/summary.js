import { h, table } from "../dom.js";
import { count, percent } from "../words.js";
import { againstModel, pairs } from "./agreement.js";

const FIGURES = {
  answered: "Answered",
  verdicts: "Verdicts agree with the model",
  worthiness: "Worthiness agrees",
  attention: "Top-attention sentence marked",
};

export function progress(annotator, items) {
  const figures = againstModel(annotator, items);
  const figure = ([name, label]) => {
    const [hits, total] = figures[name];
    const value = total ? [h("b", {}, percent(hits / total)), ` ${hits} of ${total}`] : h("b", {}, "–");
    return h("div", { "data-figure": name }, h("dt", {}, label), h("dd", {}, value));
  };
  return h("dl.fc-figures", {}, Object.entries(FIGURES).map(figure));
}

export function agreement() {
  const cell = ({ kappa, items }) => [
    h("b", {}, kappa === null ? "–" : kappa.toFixed(2)),
    h("div.fc-muted", {}, count(items, "item")),
  ];
  const rows = pairs().map(({ first, second, kappas, differing }) => [
    `${first} and ${second}`,
    ...kappas.map(cell),
    String(differing.size),
  ]);
  return rows.length > 0 && table(["Cohen's kappa", "Verdict", "Evidence", "Worthiness", "Differ"], rows);
}
