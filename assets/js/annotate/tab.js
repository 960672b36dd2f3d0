// The Annotate tab: who is annotating, which items and in what order, and getting work in and out.
import { callWithFile } from "../api.js";
import { button, field, fileButton, h, put, select } from "../dom.js";
import { csvButton } from "../downloads.js";
import { Status } from "../status.js";
import { rowRequest } from "../table.js";
import { throttled } from "../throttle.js";
import { count } from "../words.js";
import { disputed } from "./agreement.js";
import { isAnswered } from "./answers.js";
import { Bench } from "./bench.js";
import { csvRows, exportJsonLines, importEntries, readExport } from "./exchange.js";
import { added } from "./send.js";
import { enqueue, itemsOf, setting, store } from "./store.js";
import { certainty, suggest } from "./suggestions.js";
import { agreement, progress } from "./summary.js";

const ORDERS = [
  ["As given", "given"],
  ["Least certain first", "uncertain"],
  ["Disagreements to settle", "settle"],
];
const MAX_PROBLEMS = 5;

const status = new Status();
const ranking = new Status();
const alarm = new Status();
const bench = new Bench();
const work = h("div");
const summary = h("div.fc-stack");
const name = h("input", { type: "text", autocomplete: "off", maxlength: 80, list: "fc-annotators" });
const names = h("datalist", { id: "fc-annotators" }); // so that work under another spelling can be found again
const order = select(ORDERS, "given", () => choose("order", order.value));
const hide = h("input", { type: "checkbox", onchange: () => choose("hidden", hide.checked) });
let ranks = new Map(); // fixed when the order is chosen, so that items do not move under the annotator
let visible = false;
let stale = true; // whether the bench should start again from the first open item

const annotator = () => store.settings.get("annotator") ?? "";
const currentOrder = () => store.settings.get("order") ?? "given";

export async function mount(element) {
  await store.ready;
  name.addEventListener("change", () => choose("annotator", name.value.trim()));
  name.addEventListener("keydown", ({ key }) => key === "Enter" && setTimeout(() => bench.focus()));
  const files = [
    fileButton("Load a queue", loadQueue),
    fileButton("Import exports", importFiles, { multiple: "" }),
    button("Export JSON Lines", exportAll),
    csvButton("Export CSV", "annotations", () => csvRows(annotator()), { results: false }),
    button("Delete everything", deleteAll),
  ];
  const controls = [
    field("Your name", name),
    names,
    field("Order", order),
    h("label.fc-check", {}, hide, "Hide the suggestion until I answer"),
  ];
  const toolbar = h(
    "section.fc-card",
    {},
    h("div.fc-row.fc-spread", {}, h("div.fc-row.fc-controls", {}, controls), h("div.fc-row", {}, files)),
    status.element,
    ranking.element,
    summary,
  );
  put(element, h("div.fc-stack", {}, h("div.fc-alarm", {}, alarm.element), toolbar, work));
  store.addEventListener("change", render);
  // The model is asked about the queue only while this tab is open.
  new ResizeObserver(() => {
    if (visible === element.checkVisibility()) return;
    visible = !visible;
    if (visible && currentOrder() === "uncertain") rank();
    render();
  }).observe(element);
}

function choose(key, value) {
  setting(key, value);
  stale ||= key !== "hidden";
  if (key === "order") value === "uncertain" ? rank() : ranking.stop();
}

/** Ordering by certainty needs the model's answer to every open item. After Stop, the rest go last. */
async function rank() {
  const unseen = itemsOf(annotator()).filter(
    (item) => !item.suggestion && !isAnswered(item, store.answer(annotator(), item.key)),
  );
  const task = async (signal, progress) => {
    let failure;
    for (const [done, { key }] of unseen.entries()) {
      signal.throwIfAborted();
      progress("Ordering: the model has seen", done, unseen.length);
      await suggest(key).catch((error) => (failure = error));
    }
    if (failure) throw new Error(`Some items could not be ordered, and go last. ${failure.message}`);
  };
  await ranking.run("Ordering…", task, { stoppable: true });
  if (ranking.busy) return;
  ranks = new Map([...store.items.values()].map((item) => [item.key, certainty(item)]));
  stale = true;
  render();
}

function orderedKeys() {
  if (currentOrder() === "settle")
    return [...disputed()].sort((a, b) => store.items.get(a).position - store.items.get(b).position);
  const keys = itemsOf(annotator()).map(({ key }) => key);
  return currentOrder() === "uncertain" ? keys.sort((a, b) => (ranks.get(a) ?? 2) - (ranks.get(b) ?? 2)) : keys;
}

const renderSummary = throttled(() => {
  const [items, differing] = [itemsOf(annotator()), disputed().size];
  put(
    names,
    [...store.answers.keys()].map((value) => h("option", { value })),
  );
  const settle =
    differing > 0 &&
    currentOrder() !== "settle" &&
    button(`Settle ${count(differing, "disagreement")}`, () => choose("order", "settle"));
  put(summary, items.length > 0 && progress(annotator(), items), agreement(), settle && h("div", {}, settle));
});

function render() {
  if (!visible) return;
  if (document.activeElement !== name) name.value = annotator();
  order.value = currentOrder();
  hide.checked = store.settings.get("hidden") ?? false;
  if (store.failure) {
    const message = `Your latest work is not saved in this browser (${store.failure.name}). Export it before you close this tab.`;
    alarm.fail(message, button("Export now", exportAll));
  } else alarm.say();
  renderSummary();
  const keys = orderedKeys();
  const obstacle = whyNotWork(keys);
  if (obstacle) return put(work, h("div.fc-empty", {}, h("h2", {}, obstacle[0]), h("p", {}, obstacle[1])));
  if (!work.contains(bench.element)) put(work, bench.element);
  bench.show(keys, { annotator: annotator(), hidden: hide.checked, settling: currentOrder() === "settle" }, stale);
  stale = false;
}

function whyNotWork(keys) {
  if (ranking.busy) return ["Finding the least certain items", "Press Stop to start with those found so far."];
  if (!keys.length && currentOrder() === "settle")
    return ["Nothing to settle", "Import other people's exports to see where they differ."];
  if (!keys.length) {
    return [
      "The queue is empty",
      "Load a table with a claim column, or send items from the other tabs. Your answers stay in this browser.",
    ];
  }
  return annotator()
    ? null
    : ["Type your name to begin", `${count(keys.length, "item")} waiting. Your name is stored with each answer.`];
}

function loadQueue([file]) {
  status.run("Reading…", async () => {
    const { rows } = await callWithFile("read_table", file);
    const [good, bad] = [rows.filter((row) => !row.error), rows.filter((row) => row.error)];
    const fresh = await enqueue(good.map((row) => ({ id: row.id, request: rowRequest(row) })));
    if (currentOrder() === "uncertain") rank();
    bench.focus();
    const problems = bad.slice(0, MAX_PROBLEMS).map(({ error }) => error);
    return [
      added(fresh, good.length),
      ...(bad.length ? [`${count(bad.length, "row")} left out.`, ...problems] : []),
    ].join(" ");
  });
}

function importFiles(files) {
  status.run("Importing…", async () => {
    const entries = (await Promise.all(files.map(readExport))).flat();
    const authors = new Set(entries.map((entry) => entry.annotator));
    const restoring = !annotator() && authors.size === 1;
    if (restoring) setting("annotator", [...authors][0]);
    stale = true;
    const { added, known, apart } = await importEntries(entries, annotator());
    return [
      `${count(added, "answer")} imported from ${[...authors].join(", ")}.`,
      known && `${known} already here.`,
      apart && `${apart} differed from what is stored under the same name, and went under that name plus “(imported)”.`,
      restoring && "You are now working under that name; change it if it is not yours.",
    ]
      .filter(Boolean)
      .join(" ");
  });
}

function exportAll() {
  status.run("Exporting…", async () => {
    if (!itemsOf(annotator()).length) throw new Error("There is nothing to export yet.");
    await exportJsonLines(annotator());
  });
}

function deleteAll() {
  if (!confirm("Delete the queue and everyone's answers from this browser? Only what you have exported will remain."))
    return;
  ranking.stop();
  status.run("Deleting…", () => store.clear());
}
