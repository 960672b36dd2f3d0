// The Batch tab. Its form is in factcheck/ui/batch_tab.py.
import { sendButton } from "./annotate/send.js";
import { call, callWithFile, stream } from "./api.js";
import { Detail } from "./detail.js";
import { button, fileButton, h, put } from "./dom.js";
import { csvButton, downloadButton, jsonLine, saveJsonLines, saveReport } from "./downloads.js";
import { badge } from "./evidence/verdict.js";
import { pageLanguage } from "./i18n.js";
import { PickList } from "./list.js";
import { Status } from "./status.js";
import { rowRequest } from "./table.js";
import { throttled } from "./throttle.js";
import { count, percent } from "./words.js";

const ROWS_PER_CALL = 16;

const [reading, status] = [new Status(), new Status()];
const rest = h("div");
const result = h("div.fc-stack.fc-result");
let table = null; // {name, rows}
let read; // settles when the chosen file has been read

export function mountTable(element) {
  const choose = ([file]) => {
    table = null;
    read = reading.run("Reading…", async (signal) => {
      const { rows } = await callWithFile("read_table", file);
      signal.throwIfAborted();
      table = { name: file.name, rows };
      return `${file.name}: ${count(rows.length, "row")}`;
    });
  };
  put(
    element,
    h(
      "section.fc-card",
      {},
      h("h3", {}, "Table of claims"),
      h("div.fc-row", {}, fileButton("Choose a table", choose), reading.element),
    ),
  );
}

export const mountResult = (element) =>
  put(element, h("div.fc-stack", {}, status.element, rest, put(result, ...element.children)));

export async function check(options) {
  await read;
  if (!table) return status.fail("Choose a table first.");
  const batch = new Batch(table, options);
  put(result, batch.element);
  batch.run();
}

async function saveBatchReport(name, results) {
  const language = pageLanguage;
  const outline = results.map(({ verdict, error }) => ({ verdict, error }));
  const { frame } = await call("batch_frame", { results: outline, notes: [name], language });
  const { text } = await call("batch_rows", { results, language });
  saveReport("batch", [frame[0], text, frame[1]].join(""));
}

class Batch {
  #rows;
  #options;
  #results = [];
  #selected = null;
  #summary = h("div.fc-row");
  #detail = new Detail();
  #list = new PickList(
    "Rows",
    (index) => this.#describe(index),
    (index) => {
      this.#select(index);
      this.#detail.reveal();
    },
  );
  #refresh = throttled(() => this.#render());

  constructor({ name, rows }, options) {
    [this.#rows, this.#options] = [rows, options];
    const results = this.#results;
    const checked = () =>
      [...results.keys()].filter((index) => !results[index].error).map((index) => this.#claim(index));
    const downloads = [
      button("Download JSON Lines", () => saveJsonLines("batch", results.map(jsonLine))),
      csvButton("Download CSV", "batch", () => results),
      downloadButton("Download batch report", () => saveBatchReport(name, results)),
      sendButton(checked, "Send every row to Annotate"),
    ];
    this.element = h(
      "div.fc-stack",
      {},
      h("section.fc-card", {}, this.#summary, h("div.fc-row", {}, downloads)),
      h("div.fc-master", {}, h("section.fc-card", {}, h("h3", {}, "Rows"), this.#list.element), this.#detail.element),
    );
    this.#render();
  }

  async run() {
    const [rows, results] = [this.#rows, this.#results];
    const task = async (signal, progress) => {
      while (results.length < rows.length) {
        const part = rows.slice(results.length, results.length + ROWS_PER_CALL);
        for await (const row of stream("check_rows", { ...this.#options, rows: part }, signal)) {
          progress("Checked", results.push(row), rows.length);
          this.#refresh();
        }
      }
    };
    put(rest);
    await status.run("Checking…", task, { stoppable: true, models: true });
    if (status.busy) return; // another batch took over
    if (results.length < rows.length)
      put(
        rest,
        button(`Check the other ${count(rows.length - results.length, "row")}`, () => this.run()),
      );
    if (results.length && this.#selected === null) this.#select(0);
  }

  #claim(index) {
    const { id, ...finding } = this.#results[index];
    return { id, request: { ...this.#options, ...rowRequest(this.#rows[index]) }, finding };
  }

  #label(index) {
    return this.#rows[index].id === null ? `No. ${index + 1}` : `id ${this.#rows[index].id}`;
  }

  #describe(index) {
    const { error, verdict, probabilities, worthiness } = this.#results[index];
    const outcome = error
      ? h("span.fc-failed", {}, `⚠ ${error}`)
      : verdict
        ? badge(verdict, probabilities)
        : "No source";
    const facts = [this.#label(index), worthiness && `worthiness ${percent(worthiness.score)}`]
      .filter(Boolean)
      .join(" · ");
    return h("div", {}, h("p", {}, this.#rows[index].claim), h("p.fc-row", {}, outcome, h("span.fc-muted", {}, facts)));
  }

  #select(index) {
    this.#selected = index;
    const { error } = this.#results[index];
    if (error) this.#detail.say(h("p.fc-error", {}, error));
    else this.#detail.show(this.#claim(index), { label: this.#label(index) });
    this.#render();
  }

  #render() {
    const groups = Map.groupBy(this.#results, ({ error, verdict }) =>
      error ? "with an error" : (verdict ?? "with no source"),
    );
    const tally = ([name, { length }]) =>
      h("span.fc-tally", {}, h("b", {}, `${length} `), name.startsWith("with") ? name : badge(name));
    put(
      this.#summary,
      h("h2", {}, `${this.#results.length.toLocaleString("en")} of ${count(this.#rows.length, "row")} checked`),
      [...groups].map(tally),
    );
    this.#list.show([...this.#results.keys()], this.#selected);
  }
}
