// The Verify tab. Its form is in factcheck/ui/verify_tab.py.
import { call } from "./api.js";
import { sendButton } from "./annotate/send.js";
import { loadPlotly } from "./charts/plot.js";
import { bringIntoView, button, h, openTab, put } from "./dom.js";
import { EvidenceView } from "./evidence/view.js";
import { Filler } from "./filler.js";
import { t } from "./i18n.js";
import { onLibrarySwitch } from "./library.js";
import settings from "./settings.js";
import { SourcePicker, findOnWikipedia } from "./sources.js";
import { Status } from "./status.js";

const CONTROLS = ["claim", "source", "context", "retriever", "reader", "k", "language", "genre", "ensemble"];

const picker = new SourcePicker({ onChange: showAge });
const filler = new Filler(CONTROLS, { sources: picker });
const status = new Status();
// The status line moves to the place beside the control that was pressed.
const [atCheck, atWikipedia, atExamples, atResult] = Array.from({ length: 4 }, () => h("div.fc-place"));
const result = h("div.fc-stack.fc-result");
const outdated = h(
  "p.fc-note.fc-row.fc-spread.fc-outdated",
  { hidden: "", role: "status" },
  h(
    "span",
    {},
    h("b", {}, t("Out of date.")),
    " ",
    t("The claim, its sources or the method changed after this check."),
  ),
  button(t("Check again"), () => askForForm((form) => run(atResult, form))),
);
let view, introduction, triggerResult, awaitingForm;
let checked, typed; // the form as it was checked, and as it is now

export const mountSources = (element) => put(element, picker.element);

export const mountCheckStatus = (element) => put(element, atCheck);

export const mountWikipediaStatus = (element) => put(element, atWikipedia);

export function mountExamples(element, trigger) {
  filler.mount(element, trigger, settings.examples.verify);
  element.append(atExamples);
}

export function mountResult(element, trigger) {
  [introduction, triggerResult] = [[...element.children], trigger];
  put(element, h("div.fc-stack", {}, atResult, outdated, put(result, introduction)));
  setTimeout(loadPlotly, 500); // while the user is still typing
}

export const fill = (form) => filler.fill(form, (next) => run(atExamples, next));

/** Opens a claim from another tab, to be reworded. */
export function openInVerify({ claim, context, sources, retriever, reader, k }) {
  openTab("verify");
  filler.offer({ claim, context, sources, retriever, reader, k: k && String(k) });
}

export const check = (form) => void run(atCheck, form);

export const checkOnWikipedia = (form) => void run(atWikipedia, form, { wikipedia: true });

/** A result's own buttons act on the form as it is now, which Gradio gives by calling `withForm`. */
function askForForm(action) {
  awaitingForm = action;
  triggerResult("submit");
}

export const withForm = (form) => void awaitingForm(form);

export function noteEdit(form) {
  typed = form;
  showAge();
}

onLibrarySwitch((library) => noteEdit({ ...typed, library }));

function showAge() {
  const differs = (name) => String(typed[name] ?? "").trim() !== String(checked[name] ?? "").trim();
  outdated.hidden = !view || !(picker.changed || Object.keys(checked).some(differs));
}

async function run(place, form, { wikipedia = false } = {}) {
  const { source, ...options } = form;
  view?.close();
  [view, checked, typed] = [null, form, form];
  put(result); // an old verdict must not stand beside a new claim
  showAge();
  put(place, status.element);
  const task = async (signal) => {
    if (wikipedia) picker.swap((old) => old.wikipedia, await findOnWikipedia(form.claim, form.language, signal));
    const request = { ...options, sources: await picker.collect(source, signal) };
    show(request, await call("verify", { ...request, stance: settings.oneCall }, signal));
  };
  const running = status.run(wikipedia ? t("Searching Wikipedia…") : t("Checking…"), task, { stoppable: true });
  place.scrollIntoView({ block: "nearest" });
  await running;
  if (!view && !status.busy) put(result, introduction);
}

function show(request, finding) {
  view = new EvidenceView(request, finding, {
    actions: sendButton(() => [{ request, finding }]),
    explained: !finding.verdict,
  });
  const ask = h(
    "p.fc-note.fc-change",
    {},
    h("span", {}, h("b", {}, t("No verdict without a source.")), " ", t("Paste one, or add a file or a link.")),
    button(t("Search Wikipedia"), () => askForForm((form) => run(atResult, form, { wikipedia: true }))),
  );
  put(
    result,
    view.claim,
    request.context && h("p.fc-muted", {}, `${t("Context")}: ${request.context}`),
    !finding.verdict && ask,
    view.element,
  );
  showAge();
  bringIntoView(result.parentElement);
}
