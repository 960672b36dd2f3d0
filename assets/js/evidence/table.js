import { h, link, table } from "../dom.js";
import { t } from "../i18n.js";
import { count, likeliest, percent, place, sourceName, wording } from "../words.js";
import { badge, meter } from "./verdict.js";

/** The sources that were read: those that decided, and then the rest. */
export const readSources = ({ evidence, deciding }) => {
  const read = new Set(evidence.map(({ source }) => source));
  return [...new Set([...(deciding ?? []), ...read])].filter((index) => read.has(index));
};

export const nothingIn = (n) => t("Nothing on this claim in {sources}", { sources: count(n, "source") });

/** The sentences that were read, by source and heaviest first, with no chart. */
export function evidenceTables(finding) {
  const { sources, evidence } = finding;
  const row = (sentence) => [
    [
      h("q", {}, wording(sentence)),
      h(
        "div.fc-muted",
        {},
        [place(sentence), t("retrieval {score}", { score: sentence.retrieval.score.toFixed(2) })]
          .filter(Boolean)
          .join(" · "),
      ),
      sentence.stance && h("div.fc-muted", {}, `${t("Alone")}: `, badge(likeliest(sentence.stance), sentence.stance)),
    ],
    [percent(sentence.attention), meter(sentence.attention)],
  ];
  const tables = readSources(finding).map((index) => {
    const { name, url, verdict, probabilities } = sources[index];
    const read = evidence.filter((sentence) => sentence.source === index).sort((a, b) => b.attention - a.attention);
    return h(
      "div.fc-cited",
      {},
      h("p.fc-row", {}, h("b", {}, link(sourceName(name), url)), badge(verdict, probabilities)),
      table([t("Sentence read"), t("Attention")], read.map(row)),
    );
  });
  return [tables, tables.length < sources.length && h("p.fc-muted", {}, nothingIn(sources.length - tables.length))];
}
