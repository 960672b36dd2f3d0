// The Annotate tab: who is annotating, which items and in what order, and getting work in and out.
import { callWithFile } from "../api.js";
import { button, field, fileButton, h, put, select } from "../dom.js";
import { t } from "../i18n.js";
import { Status } from "../status.js";
import { rowRequest } from "../table.js";
import { throttled } from "../throttle.js";
import { count } from "../words.js";
import { isAnswered } from "./answers.js";
import { Bench } from "./bench.js";
import { Exports } from "./exports.js";
import { arrive, leaveButton, ticket } from "./handover.js";
import { importEntries, readExport } from "./importing.js";
import { people } from "./people.js";
import { added } from "./send.js";
import { annotator, enqueue, framed, itemsOf, setting, store } from "./store.js";
import { certainty, suggest } from "./suggestions.js";
import { agreement, progress } from "./summary.js";
import { team } from "./team.js";

const ORDERS = [
  [t("As given"), "given"],
  [t("Least certain first"), "uncertain"],
  [t("Disagreements to settle"), "settle"],
];
const MAX_PROBLEMS = 5;

const status = new Status();
const ranking = new Status();
const comparing = new Status();
const alarm = new Status();
const bench = new Bench();
const exports = new Exports(status);
const work = h("div");
const summary = h("div.fc-stack");
const settle = button("", () => choose("order", "settle"));
const disputes = h("span", { "data-figure": "disputes" });
const roster = h("div.fc-stack");
const everyone = h("details.fc-fold", {}, h("summary", {}, t("People")), roster);
const name = h("input", { type: "text", autocomplete: "off", maxlength: 80, list: "fc-annotators" });
const names = h("datalist", { id: "fc-annotators" }); // so that work under another spelling can be found again
const order = select(ORDERS, "given", () => choose("order", order.value));
const hide = h("input", { type: "checkbox", onchange: () => choose("hidden", hide.checked) });
let ranks = new Map(); // fixed when the order is chosen, so that items do not move under the annotator
let stale = true; // whether the bench should start again from the first open item

const currentOrder = () => store.settings.get("order") ?? "given";

/** Keys are answers only while no box or list has the focus. The bench takes it when it is next drawn. */
const leaveControl = () => document.activeElement.blur();

export async function mount(element) {
  await store.ready;
  if (framed) return put(element, framedNotice());
  name.addEventListener("change", () => choose("annotator", store.spelling(name.value)));
  name.addEventListener("keydown", ({ key }) => key === "Enter" && leaveControl());
  const files = [
    fileButton(t("Load a queue"), loadQueue),
    fileButton(t("Import exports"), importFiles, { multiple: "" }),
    button(t("Delete everything"), deleteAll),
  ];
  const controls = [
    field(t("Your name"), name),
    names,
    field(t("Order"), order),
    h("label.fc-check", {}, hide, t("Hide the suggestion until I answer")),
  ];
  const toolbar = h(
    "section.fc-card",
    {},
    h("div.fc-row.fc-controls", {}, controls),
    h("div.fc-row.fc-spread", {}, h("div.fc-row", {}, files), exports.element),
    status.element,
    ranking.element,
    summary,
    comparing.element,
    h("div.fc-row.fc-team", {}, settle, disputes, everyone),
  );
  put(element, h("div.fc-stack", {}, h("div.fc-alarm", {}, alarm.element), toolbar, work));
  store.addEventListener("change", render);
  team.addEventListener("change", render);
  // The model is asked about the queue only while this tab is open.
  let visible = false;
  new ResizeObserver(() => {
    if (visible === element.checkVisibility()) return;
    visible = !visible;
    if (visible && currentOrder() === "uncertain") rank();
    render();
  }).observe(element);
  render();
  if (ticket) status.run(t("Bringing the queue over…"), arrive);
}

function framedNotice() {
  const why = t("Inside another site's page, a browser can drop your answers when it quits. Your queue goes with you.");
  const title = h("h2", {}, t("Annotate opens in a tab of its own"));
  return h("div.fc-stack", {}, h("div.fc-empty", {}, title, h("p", {}, why), leaveButton(status)), status.element);
}

function choose(key, value) {
  setting(key, value);
  stale ||= key !== "hidden";
  if (key !== "order") return;
  leaveControl();
  value === "uncertain" ? rank() : ranking.stop();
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
      progress(t("Ordering: the model has seen"), done, unseen.length);
      await suggest(key).catch((error) => (failure = error));
    }
    if (failure) throw new Error(`${t("Some items could not be ordered, and go last.")} ${failure.message}`);
  };
  await ranking.run(t("Ordering…"), task, { stoppable: true });
  if (ranking.busy) return;
  ranks = new Map([...store.items.values()].map((item) => [item.key, certainty(item)]));
  stale = true;
  render();
}

function orderedKeys() {
  if (currentOrder() === "settle") return [...team.disputes.keys()].filter((key) => store.items.has(key));
  const keys = itemsOf(annotator()).map(({ key }) => key);
  return currentOrder() === "uncertain" ? keys.sort((a, b) => (ranks.get(a) ?? 2) - (ranks.get(b) ?? 2)) : keys;
}

const renderSummary = throttled(() => {
  team.refresh();
  exports.refresh();
  const [items, open, settling] = [itemsOf(annotator()), team.openCount, currentOrder() === "settle"];
  put(
    names,
    [...store.answers.keys()].map((value) => h("option", { value })),
  );
  put(summary, items.length > 0 && !settling && progress(annotator(), items), agreement());
  settle.hidden = !open || settling;
  settle.textContent = t("Settle {disagreements}", { disagreements: count(open, "disagreement") });
  disputes.hidden = !team.disputes.size;
  disputes.textContent = t("Open disputes: {open} of {total}", { open, total: team.disputes.size });
  everyone.hidden = !store.answers.size;
  const rows = h("div.fc-stack", {}, people(status));
  if (!rows.isEqualNode(roster.firstChild)) put(roster, rows);
  if (!team.failure) return comparing.say();
  const retry = button(t("Try again"), () => team.retry());
  comparing.fail(`${t("The agreement is out of date.")} ${team.failure.message}`, retry);
});

function render() {
  if (!name.checkVisibility()) return;
  if (document.activeElement !== name) name.value = annotator();
  order.value = currentOrder();
  hide.checked = store.settings.get("hidden") ?? false;
  if (store.failure) {
    const message = t("Your latest work is not saved in this browser ({reason}). Export it before you close this tab.", {
      reason: store.failure.name,
    });
    alarm.fail(
      message,
      button(t("Export now"), () => exports.jsonLines(false)),
    );
  } else alarm.say();
  renderSummary();
  const keys = orderedKeys();
  const obstacle = whyNotWork(keys);
  if (obstacle) return put(work, h("div.fc-empty", {}, h("h2", {}, obstacle[0]), h("p", {}, obstacle[1])));
  if (!work.contains(bench.element)) put(work, bench.element);
  bench.show(keys, { annotator: annotator(), hidden: hide.checked, settling: currentOrder() === "settle" }, stale);
  if (stale && document.activeElement === document.body) bench.focus();
  stale = false;
}

function whyNotWork(keys) {
  if (ranking.busy) return [t("Finding the least certain items"), t("Press Stop to start with those found so far.")];
  if (!keys.length && currentOrder() === "settle") {
    if (team.busy) return [t("Comparing the answers…")];
    return [t("Nothing to settle"), t("Import other people's exports to see where they differ.")];
  }
  if (!keys.length) {
    const how = team.pairs.length
      ? t("Other people's items do not join your queue. Settle their disagreements, or export the merged set.")
      : t("Load a table with a claim column, or send items from the other tabs. Your answers stay in this browser.");
    return [t("The queue is empty"), how];
  }
  if (annotator()) return null;
  const items = count(keys.length, "item");
  return [t("Type your name to begin"), t("{items} waiting. Your name is stored with each answer.", { items })];
}

function loadQueue([file]) {
  leaveControl();
  status.run(t("Reading…"), async () => {
    const { rows } = await callWithFile("read_table", file);
    const [good, bad] = [rows.filter((row) => !row.error), rows.filter((row) => row.error)];
    const fresh = await enqueue(good.map((row) => ({ id: row.id, request: rowRequest(row) })));
    if (currentOrder() === "uncertain") rank();
    const problems = bad.slice(0, MAX_PROBLEMS).map(({ error }) => error);
    return [
      added(fresh, good.length),
      ...(bad.length ? [t("{rows} left out.", { rows: count(bad.length, "row") }), ...problems] : []),
    ].join(" ");
  });
}

function importFiles(files) {
  leaveControl();
  status.run(t("Importing…"), async () => {
    const message = await importEntries((await Promise.all(files.map(readExport))).flat());
    stale ||= currentOrder() !== "settle";
    render();
    return message;
  });
}

function deleteAll() {
  const warning = t("Delete the queue and everyone's answers from this browser? Only what you have exported will remain.");
  if (!confirm(warning)) return;
  ranking.stop();
  status.run(t("Deleting…"), () => store.clear());
}
