// Whether a claim is worth checking, and why.
import { call } from "../api.js";
import { Chart } from "../charts/plot.js";
import { drawComponents, drawEffects } from "../charts/scores.js";
import { fold, h, put } from "../dom.js";
import { t } from "../i18n.js";
import { Status } from "../status.js";
import { choiceName, percent } from "../words.js";

const MAX_EFFECTS = 6;
const TITLES = { tfidf: t("Words (TF-IDF)"), lexicon: t("Categories (lexicon)") };

export const worthinessTitle = ({ worthy, score }) =>
  `${worthy ? t("Worth checking") : t("Not worth checking")}: ${percent(score)}`;

function effects(member, pairs) {
  const chart = new Chart();
  if (pairs.length) drawEffects(chart, pairs.slice(0, MAX_EFFECTS));
  return h(
    "div",
    {},
    h("h4", {}, TITLES[member] ?? member),
    pairs.length ? chart.element : h("p.fc-muted", {}, t("None.")),
  );
}

function reasons({ claim, language, worthiness }, signal) {
  const [status, charts] = [new Status(), h("div.fc-pair")];
  status.run(t("Looking…"), async () => {
    const members = Object.entries(
      await call("explain", { text: claim, language, ensemble: worthiness.ensemble }, signal),
    );
    put(
      charts,
      members.map(([member, pairs]) => effects(member, pairs)),
    );
    if (!members.length)
      return t("This ensemble has no TF-IDF or lexicon member. Choose the Features ensemble to see words.");
  });
  return [status.element, charts];
}

export class WorthinessCard {
  #title = h("h3");
  #chart = new Chart();

  constructor(finding, signal, explained) {
    const why = fold(t("What moved the score"), () => reasons(finding, signal), explained);
    const how = h(
      "p.fc-muted",
      {},
      t(
        "The ensemble is no average: its own network weighs what the members saw, so it can score above or below them all.",
      ),
    );
    this.element = h("section.fc-card.fc-worthiness", {}, this.#title, this.#chart.element, how, why);
    this.update(finding.worthiness);
  }

  update(worthiness) {
    put(
      this.#title,
      worthinessTitle(worthiness),
      h("span.fc-muted", {}, ` ${t("Ensemble")}: ${choiceName("ensemble", worthiness.ensemble)}`),
    );
    drawComponents(this.#chart, worthiness);
  }
}
