import { h, link, table } from "../dom.js";
import { likeliest, percent, place } from "../words.js";
import { badge, meter } from "./verdict.js";

/** The sentences that were read, by source and heaviest first, with no chart: for comparisons and reports. */
export function evidenceTables({ sources, evidence }) {
  const row = (sentence) => [
    [
      h("q", {}, sentence.text),
      h(
        "div.fc-muted",
        {},
        [place(sentence), `retrieval ${sentence.retrieval.score.toFixed(2)}`].filter(Boolean).join(" · "),
      ),
      sentence.stance && h("div.fc-muted", {}, "Alone: ", badge(likeliest(sentence.stance), sentence.stance)),
    ],
    [percent(sentence.attention), meter(sentence.attention)],
  ];
  return sources.map((source, index) => {
    const read = evidence.filter((sentence) => sentence.source === index).sort((a, b) => b.attention - a.attention);
    return h(
      "div.fc-cited",
      {},
      h("p.fc-row", {}, h("b", {}, link(source.name, source.url)), badge(source.verdict, source.probabilities)),
      read.length
        ? table(["Sentence read", "Attention"], read.map(row))
        : h("p.fc-muted", {}, "Nothing in it bears on the claim."),
    );
  });
}
