// A scan from start to end: a lane for each speaker, with a mark for each sentence that is worth checking.
import { t } from "../i18n.js";
import { VERDICTS, percent, place, shorten } from "../words.js";
import { AXIS, COLOURS, plain, wrapped } from "./plot.js";

const MAX_LANES = 8;
const MAX_MARKS = 1500; // the highest scores; more cannot be told apart, and are slow to draw
const SHAPES = { supported: "square", refuted: "x", not_enough_evidence: "diamond-open", conflicting: "hourglass" };

/** The lanes' names, and a function from a sentence to its lane. Those who say least share the last one. */
function lanes(sentences) {
  const unnamed = sentences.some(({ speaker }) => speaker) ? t("No speaker") : t("Text");
  const name = (sentence) => sentence.speaker ?? unnamed;
  const said = Map.groupBy(sentences, name);
  const names = [...said.keys()].sort((a, b) => said.get(b).length - said.get(a).length);
  const own = names.length > MAX_LANES ? names.slice(0, MAX_LANES - 1) : names;
  const lane = (sentence) => (own.includes(name(sentence)) ? own.indexOf(name(sentence)) : own.length);
  return [own.length < names.length ? [...own, t("Others")] : own, lane];
}

/** One line, broken by nulls, under every stretch that a speaker holds. */
function turns(sentences, lane) {
  const [x, y] = [[], []];
  sentences.forEach((sentence, i) => {
    if (i && lane(sentence) === y.at(-2)) return void (x[x.length - 2] = i + 1.5);
    x.push(i + 0.5, i + 1.5, null);
    y.push(lane(sentence), lane(sentence), null);
  });
  return { x, y, mode: "lines", line: { color: COLOURS.faint, width: 18 }, hoverinfo: "skip", showlegend: false };
}

/** `ranked` holds the indexes of the worthy sentences, best first. */
export function drawTimeline(chart, sentences, total, ranked, selected) {
  const [names, lane] = lanes(sentences);
  const points = (indexes) => ({
    mode: "markers",
    cliponaxis: false,
    x: indexes.map((i) => i + 1),
    y: indexes.map((i) => lane(sentences[i])),
  });
  const describe = (sentence) =>
    `<b>${percent(sentence.worthiness.score)}</b> ${plain(place(sentence))}<br>${wrapped(shorten(sentence.text, 200))}`;
  const groups = Map.groupBy(ranked.slice(0, MAX_MARKS), (i) => sentences[i].verdict);
  const marks = [null, ...Object.keys(VERDICTS)]
    .filter((verdict) => groups.has(verdict))
    .map((verdict) => {
      const indexes = groups.get(verdict);
      return {
        ...points(indexes),
        name: VERDICTS[verdict]?.name ?? t("Worth checking"),
        customdata: indexes,
        hoverinfo: "text",
        hovertext: indexes.map((i) => describe(sentences[i])),
        marker: {
          color: COLOURS[verdict] ?? COLOURS.highlight,
          symbol: SHAPES[verdict] ?? "circle",
          size: indexes.map((i) => (total > 300 ? 3 : 7) + 7 * sentences[i].worthiness.score),
          line: { width: verdict === "not_enough_evidence" ? 2 : 0 },
          opacity: 0.85,
        },
      };
    });
  const ring = { symbol: "circle-open", size: 24, color: COLOURS.neutral, line: { width: 2 } };
  const chosen = { ...points(selected === null ? [] : [selected]), marker: ring, hoverinfo: "skip", showlegend: false };
  const description = t("Timeline of the sentences worth checking, by speaker: {names}. The ranked list has them too.", {
    names: names.join(", "),
  });
  const stackedLegend = innerWidth < 600 ? 20 * marks.length : 0;
  chart.draw(description, 76 + stackedLegend + 30 * names.length, (width) => ({
    data: [turns(sentences, lane), ...marks, chosen],
    layout: {
      margin: { l: 8, r: 12, t: 28, b: 40 },
      showlegend: true,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
      xaxis: {
        ...AXIS,
        range: [0.4, total + 0.6],
        tickformat: ",d",
        title: { text: t("Sentence"), standoff: 4 },
        ...(total < 12 && { dtick: 1 }),
      },
      yaxis: {
        ...AXIS,
        range: [names.length - 0.5, -0.5],
        tickvals: names.map((_, i) => i),
        ticktext: names.map((name) => `${plain(shorten(name, width < 500 ? 10 : 24))}  `),
        automargin: true,
      },
    },
  }));
}
