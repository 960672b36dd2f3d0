// Results as one HTML file that needs no script, network or other file.
import { h, table } from "./dom.js";
import { methodName } from "./evidence/compare.js";
import { evidenceTables } from "./evidence/table.js";
import { meter, verdictCard } from "./evidence/verdict.js";
import { worthinessTitle } from "./evidence/worthiness.js";
import settings from "./settings.js";
import { count, memberName, modelVersions, percent, place } from "./words.js";

function page(title, ...content) {
  const made = `factcheck ${settings.version} · ${new Date().toISOString().slice(0, 10)}`;
  const head = h(
    "head",
    {},
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("meta", { "http-equiv": "Content-Security-Policy", content: "default-src 'none'; style-src 'unsafe-inline'" }),
    h("title", {}, title),
    h("style", {}, settings.reportCss),
  );
  const caution = h("p.fc-muted", {}, "A verdict is a model's reading of the sources, and it can be wrong.");
  const main = h(
    "main.fc-stack.fc-report",
    {},
    h("header", {}, h("h1", {}, title), h("p.fc-muted", {}, made)),
    content,
    caution,
  );
  return `<!doctype html>\n${h("html", { lang: "en" }, head, h("body.fc", {}, main)).outerHTML}`;
}

function section(label, finding, ...notes) {
  const { worthiness } = finding;
  const scores = [[`Ensemble (${worthiness.ensemble})`, worthiness.score], ...Object.entries(worthiness.components)];
  return h(
    "article.fc-card",
    {},
    label && h("p.fc-muted", {}, label),
    h("blockquote.fc-claim", { lang: finding.language }, finding.claim ?? finding.text),
    notes,
    finding.verdict && [verdictCard(finding), evidenceTables(finding)],
    table(
      [worthinessTitle(worthiness), "Score"],
      scores.map(([name, score]) => [memberName(name), [percent(score), meter(score)]]),
    ),
    h("p.fc-muted", {}, modelVersions(finding.models)),
  );
}

export const claimReport = (request, finding, edits) =>
  page(
    "Claim report",
    section(
      finding.verdict ? methodName(request) : "No source was given, so there is no verdict.",
      finding,
      request.context && h("p.fc-muted", {}, `Context: ${request.context}`),
      edits && h("p.fc-note", {}, `The sentences read were changed by hand: ${edits}.`),
    ),
  );

export function scanReport(summary, sentences) {
  const detailed = sentences.filter(({ worthiness, verdict }) => worthiness.worthy || verdict);
  detailed.sort((a, b) => b.worthiness.score - a.worthiness.score);
  const scores = ({ components }) =>
    Object.entries(components).map(([name, score]) => `${memberName(name)} ${percent(score)}`);
  const row = (sentence) => [
    [
      h("q", {}, sentence.text),
      h("div.fc-muted", {}, [place(sentence), ...scores(sentence.worthiness)].filter(Boolean).join(" · ")),
    ],
    [percent(sentence.worthiness.score), meter(sentence.worthiness.score)],
  ];
  return page(
    "Scan report",
    h("p", {}, summary),
    detailed.map((sentence, rank) =>
      section([`No. ${rank + 1}`, place(sentence)].filter(Boolean).join(" · "), sentence),
    ),
    h("article.fc-card", {}, table(["Every sentence, in order", "Score"], sentences.map(row))),
    sentences.length > 0 && h("p.fc-muted", {}, modelVersions(sentences[0].models)),
  );
}

export function batchReport(name, results) {
  const label = (result) => `Row ${result.id ?? ""}`;
  const failed = (result) =>
    h("article.fc-card", {}, h("p.fc-muted", {}, label(result)), h("p.fc-error", {}, result.error));
  const sections = results.map((result) => (result.error ? failed(result) : section(label(result), result)));
  return page("Batch report", h("p", {}, `${name} · ${count(results.length, "row")}`), sections);
}
