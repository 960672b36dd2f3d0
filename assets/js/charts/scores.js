// Why a sentence is worth checking: each member's score beside the ensemble's, and what moved a member.
import { t } from "../i18n.js";
import { memberName, percent, shorten } from "../words.js";
import { AXIS, COLOURS, plain } from "./plot.js";

function labelledBars(labels, values, text, color, layout) {
  const y = labels.map((_, i) => i);
  const bars = { type: "bar", orientation: "h", x: values, y, text, marker: { color }, width: 0.62, hoverinfo: "skip" };
  return {
    data: [{ ...bars, textposition: "outside", cliponaxis: false }],
    layout: {
      margin: { l: 8, r: 44, t: 2, b: 2 },
      yaxis: {
        ...AXIS,
        tickvals: y,
        ticktext: labels.map((label) => `${label}  `),
        autorange: "reversed",
        automargin: true,
      },
      ...layout,
    },
  };
}

export function drawComponents(chart, { score, threshold, components }) {
  const rows = [
    [t("Ensemble"), score],
    ...Object.entries(components).map(([name, value]) => [memberName(name), value]),
  ];
  const labels = rows.map(([name], i) => (i ? plain(name) : `<b>${name}</b>`));
  const values = rows.map(([, value]) => value);
  const colours = rows.map((_, i) => (i ? COLOURS.neutral : COLOURS.highlight));
  const description = rows.map(([name, value]) => `${name} ${percent(value)}`).join(", ");
  const line = { dash: "dot", width: 1.5, color: COLOURS.neutral };
  chart.draw(description, 24 + 26 * rows.length, () =>
    labelledBars(labels, values, values.map(percent), colours, {
      margin: { l: 8, r: 44, t: 2, b: 22 },
      xaxis: {
        ...AXIS,
        range: [0, 1],
        tickvals: [threshold],
        ticktext: [t("threshold {share}", { share: percent(threshold) })],
      },
      shapes: [{ type: "line", x0: threshold, x1: threshold, yref: "paper", y0: 0, y1: 1, layer: "below", line }],
    }),
  );
}

/** `effects` are [word or category, signed effect] pairs. */
export function drawEffects(chart, effects) {
  const values = effects.map(([, effect]) => effect);
  const text = values.map((value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`);
  const colours = values.map((value) => (value < 0 ? COLOURS.neutral : COLOURS.highlight));
  const reach = Math.max(...values.map(Math.abs), 0.01);
  const range = [Math.min(...values) < 0 ? Math.min(...values) - 0.8 * reach : 0, reach];
  const labels = effects.map(([name]) => plain(shorten(name, 20)));
  chart.draw(effects.map(([name], i) => `${name} ${text[i]}`).join(", "), 8 + 22 * effects.length, () =>
    labelledBars(labels, values, text, colours, { xaxis: { ...AXIS, visible: false, range } }),
  );
}
