// The sentences read from one source: a line of text each, over its attention, retrieval score and stance alone.
import { t } from "../i18n.js";
import { STANCES, VERDICTS, percent, shorten, wording } from "../words.js";
import { AXIS, COLOURS, plain, wrapped } from "./plot.js";

const ROW = 42;
const PANELS = [
  [t("Attention"), [0, 0.38]],
  [t("Retrieval"), [0.41, 0.65]],
  [t("Stance alone"), [0.68, 1]],
];
const TINTS = { supported: "#6cbcf0", refuted: "#f79455", not_enough_evidence: "#c3c8d0" }; // under black text

function attentionLabel({ attention, before, off }) {
  if (off) return before === undefined ? t("off") : `${percent(before)} → ${t("off")}`;
  if (before === null) return t("new: {share}", { share: percent(attention) });
  return before === undefined ? percent(attention) : `${percent(before)} → ${percent(attention)}`;
}

/** Without a table's headers, and with little of a sheet's name: those are alike in every row. */
function rowLabel({ location, cells, text }) {
  const words = cells?.flatMap(([, value]) => value || []).join(" · ") ?? text;
  return location ? `(${shorten(location, 12)}) ${words}` : words;
}

/** `rows` are evidence with `number`, and after an edit `off` and `before`. `selected` is an index into them. */
export function drawAttention(chart, rows, selected) {
  const bars = (xaxis, x, text, describe, rest) => ({
    type: "bar",
    orientation: "h",
    xaxis,
    x,
    y: rows.map((_, i) => i),
    customdata: rows.map((_, i) => i),
    width: 0.38,
    text,
    textposition: "outside",
    cliponaxis: false,
    textangle: 0,
    constraintext: "none",
    hoverinfo: "text",
    hovertext: rows.map((row) => `${wrapped(shorten(wording(row), 260))}<br><b>${describe(row)}</b>`),
    ...rest,
  });
  const weights = rows.map((row) => (row.off ? 1e-6 : row.attention)); // a bar of no length gets no label
  const scores = rows.map((row) => row.retrieval.score);
  const scoreParts = (row) =>
    Object.entries(row.retrieval).map(([name, value]) => `${plain(name)} ${value.toFixed(2)}`);
  const attention = bars("x", weights, rows.map(attentionLabel), (row) => `${t("Attention")} ${attentionLabel(row)}`, {
    name: "Attention",
    marker: { color: COLOURS.highlight },
  });
  const retrieval = bars(
    "x2",
    scores,
    scores.map((score) => score.toFixed(2)),
    (row) => scoreParts(row).join(", "),
    {
      name: "Retrieval",
      marker: { color: COLOURS.neutral, opacity: 0.55 },
    },
  );
  const stances = STANCES.map((stance) => {
    const { name, symbol } = VERDICTS[stance];
    const shares = rows.map((row) => row.stance?.[stance] ?? 0);
    const labels = shares.map((share) => (share >= 0.45 ? `${symbol} ${percent(share)}` : share >= 0.15 ? symbol : ""));
    return bars(
      "x3",
      shares,
      labels,
      (row) => `${t("Alone")}: ${name.toLowerCase()} ${percent(row.stance?.[stance] ?? 0)}`,
      {
        name,
        marker: { color: TINTS[stance] },
        textposition: "inside",
        insidetextanchor: "middle",
        insidetextfont: { color: "#000" },
      },
    );
  });

  const note = { xref: "paper", xanchor: "left", yanchor: "bottom", showarrow: false, borderpad: 0 };
  const band = { type: "rect", xref: "paper", x0: 0, x1: 1, layer: "below", line: { width: 0 } };
  const reach = Math.max(...scores.map(Math.abs), 0.01);
  const labelWidth = 6 + 7 * Math.max(...rows.map((row) => attentionLabel(row).length));
  const description = rows
    .map((row) => `${t("Sentence {n}", { n: row.number })}: ${t("attention {share}", { share: attentionLabel(row) })}`)
    .join(". ");
  chart.draw(description, 26 + ROW * rows.length, (width) => ({
    data: [attention, retrieval, ...stances],
    layout: {
      margin: { l: 0, r: 0, t: 24, b: 2 },
      barmode: "stack",
      xaxis: {
        ...AXIS,
        visible: false,
        domain: PANELS[0][1],
        range: [0, 1 / Math.max(0.2, 1 - labelWidth / (width * PANELS[0][1][1]))],
      },
      xaxis2: {
        ...AXIS,
        visible: false,
        domain: PANELS[1][1],
        range: [Math.min(...scores) < 0 ? -1.9 * reach : 0, 1.7 * reach],
      },
      xaxis3: { ...AXIS, visible: false, domain: PANELS[2][1], range: [0, 1.02] },
      yaxis: { ...AXIS, visible: false, range: [rows.length - 0.7, -0.7] },
      shapes: selected < 0 ? [] : [{ ...band, y0: selected - 0.7, y1: selected + 0.3, fillcolor: COLOURS.faint }],
      annotations: [
        ...PANELS.map(([title, [x]]) => ({ ...note, x, yref: "paper", y: 1, yshift: 4, text: `<b>${title}</b>` })),
        ...rows.map((row, i) => ({
          ...note,
          x: 0,
          y: i - 0.22,
          name: String(i),
          captureevents: true,
          text: `<b>${row.number}</b>  ${plain(shorten(rowLabel(row), Math.floor(width / 6.9) - 3))}`,
        })),
      ],
    },
  }));
}
