// What the charts share: loading Plotly from this server, fitting the width, and keeping text as text.
import { h } from "../dom.js";
import { t } from "../i18n.js";

// Okabe and Ito's colours, which colour-blind readers can tell apart, on a light or a dark page.
export const COLOURS = {
  supported: "#2b83ba",
  refuted: "#d55e00",
  not_enough_evidence: "#8b929c",
  conflicting: "#cc79a7",
  highlight: "#e69f00",
  neutral: "#8b929c",
  faint: "rgba(139, 146, 156, 0.22)",
};

const FONT = "system-ui, sans-serif";
const LAYOUT = {
  paper_bgcolor: "rgba(0, 0, 0, 0)",
  plot_bgcolor: "rgba(0, 0, 0, 0)",
  font: { family: FONT, size: 12 },
  hoverlabel: { bgcolor: "#1d2433", bordercolor: "#1d2433", font: { family: FONT, color: "#fff" }, align: "left" },
  hovermode: "closest",
  dragmode: false,
  showlegend: false,
};

export const AXIS = { fixedrange: true, showgrid: false, zeroline: false };

/** Plotly reads tags in every label. */
export const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const wrapped = (text) =>
  text
    .match(/.{1,44}(\s|$)|.{1,44}/gu)
    ?.map(plain)
    .join("<br>") ?? "";

let loading;

export function loadPlotly() {
  return (loading ??= new Promise((resolve, reject) => {
    const onerror = () => {
      loading = null;
      reject(new Error(t("The charts could not be loaded.")));
    };
    const src = new URL("../../plotly/plotly.min.js", import.meta.url);
    document.head.append(h("script", { src, onload: () => resolve(window.Plotly), onerror }));
  }));
}

export class Chart {
  #figure;
  #drawn;
  #onPick;
  #width = 0;
  #listening = false;

  /** `onPick` gets the `customdata` of a clicked point, or the `name` of a clicked label. */
  constructor(onPick = () => {}) {
    this.#onPick = onPick;
    this.element = h("div.fc-chart", { role: "img" });
    const observer = new ResizeObserver(() => {
      if (!this.element.isConnected) {
        observer.disconnect();
        window.Plotly?.purge(this.element);
      } else if (this.element.clientWidth !== this.#width) this.#render();
    });
    observer.observe(this.element);
  }

  /** `figure(width)` gives the data and layout. The height is set first, so the page does not jump. */
  draw(description, height, figure) {
    this.element.setAttribute("aria-label", description);
    this.element.style.height = `${height}px`;
    this.#figure = (width) => {
      const { data, layout } = figure(width);
      return { data, layout: { ...LAYOUT, ...layout, width, height }, config: { displayModeBar: false } };
    };
    this.#render();
  }

  async #render() {
    const Plotly = await loadPlotly();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // let the text paint first
    const figure = this.#figure;
    if (!figure || !this.element.clientWidth) return;
    if (figure === this.#drawn && this.element.clientWidth === this.#width) return;
    [this.#drawn, this.#width] = [figure, this.element.clientWidth];
    await Plotly.react(this.element, figure(this.#width));
    if (this.#listening || !this.element.on) return;
    this.#listening = true;
    this.element.on(
      "plotly_click",
      ({ points }) => points[0].customdata !== undefined && this.#onPick(points[0].customdata),
    );
    this.element.on("plotly_clickannotation", ({ annotation }) => this.#onPick(Number(annotation.name)));
  }
}
