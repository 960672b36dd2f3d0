import { h, table } from "../dom.js";
import { t } from "../i18n.js";
import { count, percent } from "../words.js";
import { againstModel } from "./agreement.js";
import { QUESTIONS, team } from "./team.js";

const FIGURES = {
  answered: t("Answered"),
  verdicts: t("Verdicts agree with the model"),
  worthiness: t("Worthiness agrees"),
  attention: t("Top-attention sentence marked"),
};

export function progress(annotator, items) {
  const figures = againstModel(annotator, items);
  const figure = ([name, label]) => {
    const [hits, total] = figures[name];
    const value = total ? [h("b", {}, percent(hits / total)), " ", t("{hits} of {total}", { hits: String(hits), total: String(total) })] : h("b", {}, "–");
    return h("div", { "data-figure": name }, h("dt", {}, label), h("dd", {}, value));
  };
  return h("dl.fc-figures", {}, Object.entries(FIGURES).map(figure));
}

export function agreement() {
  const cell = ({ value, items }) => [
    h("b", {}, value === null ? "–" : value.toFixed(2)),
    h("div.fc-muted", {}, count(items, "item")),
  ];
  const row = (title, scores) => [title, ...Object.keys(QUESTIONS).map((name) => cell(scores[name]))];
  const rows = team.pairs.map(({ names: [first, second], scores }) =>
    row(t("{first} and {second}", { first, second }), scores),
  );
  if (team.alphas) rows.push(row(t("Everyone (Krippendorff's alpha)"), team.alphas));
  return rows.length > 0 && table([t("Cohen's kappa"), ...Object.values(QUESTIONS)], rows);
}
