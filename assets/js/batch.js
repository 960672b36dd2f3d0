// The Batch tab. Its form is in factcheck/ui/batch_tab.py.
import { sendButton } from "./annotate/send.js";
import { callWithFile, stream } from "./api.js";
import { batchDownloads, nextPart } from "./batch-files.js";
import { Detail } from "./detail.js";
import { button, field, fileButton, h, put, select } from "./dom.js";
import { findingBadge } from "./evidence/verdict.js";
import { t } from "./i18n.js";
import { PickList } from "./list.js";
import settings from "./settings.js";
import { Status } from "./status.js";
import { rowRequest } from "./table.js";
import { throttled } from "./throttle.js";
import { VERDICTS, count, percent, verdictWords } from "./words.js";

// On ZeroGPU each call costs the visitor a run. Elsewhere short calls let other visitors' jobs in between.
const ROWS_PER_CALL = settings.oneCall ? Infinity : 16;
const ROLES = {
  claim: t("claim"),
  source: t("source"),
  id: "id",
  language: t("language"),
  genre: t("genre"),
  context: t("context"),
};
const FILTERS = [
  [t("All"), ""],
  ...Object.entries(VERDICTS).map(([verdict, { name }]) => [name, verdict]),
  [t("With no source"), "checked"],
  [t("With an error"), "error"],
];

const [reading, status] = [new Status(), new Status()];
const fetchLinks = h("input", { type: "checkbox" });
const about = h("div.fc-stack");
const rest = h("div");
const result = h("div.fc-stack.fc-result");
let table = null; // its name, and what `read_table` gives
let read; // settles when the chosen file has been read

/** What was made of a table's columns and sheets. */
function columnNotes({ used, unused, sheets_left_out }) {
  const named = ([name, role]) =>
    [role, ROLES[role]].includes(name.toLowerCase()) ? name : t("{name} (as {role})", { name, role: ROLES[role] });
  return [
    t("Columns used: {names}.", { names: used.map(named).join(", ") }),
    !used.some(([, role]) => role === "source") && t("There is no “source” column."),
    unused.length > 0 && t("Not used, and kept in the results: {names}.", { names: unused.join(", ") }),
    sheets_left_out.length > 0 &&
      t("Sheets left out, as hidden or with no claim column: {names}.", { names: sheets_left_out.join(", ") }),
  ].filter(Boolean);
}

function describeTable() {
  const linked = table.rows.filter(({ links }) => links.length).length;
  const ask = t("A source is only a link in {rows}. Unless the server fetches the pages, those rows get an error.", {
    rows: count(linked, "row"),
  });
  fetchLinks.checked = false; // asked for each table
  put(
    about,
    h("p", {}, columnNotes(table).join(" ")),
    linked > 0 && h("div", {}, h("label.fc-check", {}, fetchLinks, t("Fetch links")), h("p.fc-muted", {}, ask)),
  );
}

export function mountTable(element) {
  const choose = ([file]) => {
    table = null;
    put(about);
    read = reading.run(t("Reading…"), async (signal) => {
      const found = await callWithFile("read_table", file);
      signal.throwIfAborted();
      table = { name: file.name, ...found };
      describeTable();
      return `${file.name}: ${count(table.rows.length, "row")}`;
    });
  };
  put(
    element,
    h(
      "section.fc-card",
      {},
      h("h3", {}, t("Table of claims")),
      h("div.fc-row", {}, fileButton(t("Choose a table"), choose), reading.element),
      about,
    ),
  );
}

export const mountResult = (element) =>
  put(element, h("div.fc-stack", {}, status.element, rest, put(result, ...element.children)));

export async function check(options) {
  await read;
  if (!table) return status.fail(t("Choose a table first."));
  const batch = new Batch(table, options, fetchLinks.checked);
  put(result, batch.element);
  batch.run();
}

class Batch {
  #rows;
  #options;
  #fetchLinks;
  #results = [];
  #selected = null;
  #summary = h("div.fc-row");
  #filter = select(FILTERS, "", () => this.#render());
  #detail = new Detail();
  #list = new PickList(
    t("Rows"),
    (index) => this.#describe(index),
    (index) => {
      this.#select(index);
      this.#detail.reveal();
    },
  );
  #refresh = throttled(() => this.#render());

  constructor(table, options, fetchLinks) {
    [this.#rows, this.#options, this.#fetchLinks] = [[...table.rows], options, fetchLinks];
    const results = this.#results;
    const checked = () =>
      [...results.keys()].filter((index) => !results[index].error).map((index) => this.#claim(index));
    const downloads = [
      batchDownloads({ ...table, rows: this.#rows }, results, { fetchLinks, notes: columnNotes(table) }),
      sendButton(checked, t("Send every row to Annotate")),
    ];
    const heading = h("div.fc-row.fc-spread", {}, h("h3", {}, t("Rows")), field(t("Show"), this.#filter));
    this.element = h(
      "div.fc-stack",
      {},
      h("section.fc-card", {}, this.#summary, h("div.fc-row", {}, downloads)),
      h("div.fc-master", {}, h("section.fc-card", {}, heading, this.#list.element), this.#detail.element),
    );
    this.#render();
  }

  async run() {
    const [rows, results] = [this.#rows, this.#results];
    const task = async (signal, progress) => {
      while (results.length < rows.length) {
        if (this.#fetchLinks) await this.#fetch(signal, progress);
        const part = nextPart(rows, results.length, ROWS_PER_CALL);
        for await (const row of stream("check_rows", { ...this.#options, rows: part }, signal)) {
          progress(t("Checked"), results.push(row), rows.length);
          this.#refresh();
        }
      }
    };
    put(rest);
    await status.run(t("Checking…"), task, { stoppable: true });
    if (status.busy) return; // another batch took over
    if (results.length < rows.length)
      put(
        rest,
        button(t("Check the other {rows}", { rows: count(rows.length - results.length, "row") }), () => this.run()),
      );
    if (results.length && this.#selected === null) this.#select(0);
  }

  /** The links of the rows that are next. The pages stay here, since the evidence view needs their text. */
  async #fetch(signal, progress) {
    const [rows, start] = [this.#rows, this.#results.length];
    const linked = nextPart(rows, start, ROWS_PER_CALL).filter(({ links }) => links.length);
    if (!linked.length) return;
    let done = 0;
    for await (const row of stream("fetch_links", { rows: linked }, signal)) {
      rows[rows.indexOf(linked[done++], start)] = row;
      progress(t("Fetched"), done, linked.length);
    }
  }

  #claim(index) {
    const { id, sheet, row, columns, status, ...finding } = this.#results[index];
    return { id, request: { ...this.#options, ...rowRequest(this.#rows[index]) }, finding };
  }

  #label(index) {
    const { sheet, row, id } = this.#rows[index];
    return [sheet, t("Row {n}", { n: String(row) }), id !== null && `id ${id}`].filter(Boolean).join(" · ");
  }

  #describe(index) {
    const finding = this.#results[index];
    const { error, verdict, worthiness } = finding;
    const outcome = error ? h("span.fc-failed", {}, `⚠ ${error}`) : verdict ? findingBadge(finding) : t("No source");
    const facts = [this.#label(index), worthiness && t("worthiness {score}", { score: percent(worthiness.score) })]
      .filter(Boolean)
      .join(" · ");
    return h("div", {}, h("p", {}, this.#rows[index].claim), h("p.fc-row", {}, outcome, h("span.fc-muted", {}, facts)));
  }

  #select(index) {
    this.#selected = index;
    const { error, claim, id, sheet, row, columns, status } = this.#results[index];
    const label = this.#label(index);
    const onChange = (finding) => {
      this.#results[index] = { id, sheet, row, columns, status, ...finding };
      this.#render();
    };
    if (error)
      this.#detail.say(h("p.fc-muted", {}, label), h("blockquote.fc-claim", {}, claim), h("p.fc-error", {}, error));
    else this.#detail.show(this.#claim(index), { label, onChange });
    this.#render();
  }

  #render() {
    const [results, wanted] = [this.#results, this.#filter.value];
    const name = (found) =>
      found.verdict ? verdictWords(found).name : FILTERS.find(([, status]) => status === found.status)[0];
    const tally = ([name, group]) => {
      const { verdict, partly } = group[0];
      return h("span.fc-tally", {}, h("b", {}, `${group.length} `), verdict ? findingBadge({ verdict, partly }) : name);
    };
    const checked = results.filter(({ error }) => !error).length;
    const waiting = this.#rows.length - results.length;
    put(
      this.#summary,
      h("h2", {}, t("{n} of {rows} checked", { n: checked, rows: count(this.#rows.length, "row") })),
      [...Map.groupBy(results, name)].map(tally),
      waiting > 0 && h("span.fc-tally", {}, h("b", {}, `${waiting} `), t("Not checked yet")),
    );
    const isShown = (index) => !wanted || wanted === (results[index].verdict ?? results[index].status);
    this.#list.show([...results.keys()].filter(isShown), this.#selected);
  }
}
