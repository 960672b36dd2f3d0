// The Verify tab. Its form is in factcheck/ui/verify_tab.py.
import { call } from "./api.js";
import { sendButton } from "./annotate/send.js";
import { loadPlotly } from "./charts/plot.js";
import { bringIntoView, button, h, openTab, put } from "./dom.js";
import { EvidenceView } from "./evidence/view.js";
import { Filler } from "./filler.js";
import settings from "./settings.js";
import { SourcePicker, findOnWikipedia } from "./sources.js";
import { Status } from "./status.js";

const picker = new SourcePicker();
const status = new Status();
const result = h("div.fc-stack.fc-result");
const filler = new Filler(["claim", "source", "context"], { sources: picker });
let view;

export const mountSources = (element) => put(element, picker.element);

export const mountExamples = (element, trigger) => filler.mount(element, trigger, settings.examples.verify);

export function mountResult(element) {
  put(element, h("div.fc-stack", {}, status.element, put(result, ...element.children)));
  setTimeout(loadPlotly, 500); // while the user is still typing
}

export const fill = (form) => filler.fill(form, check);

/** Opens a claim from another tab, to be reworded. */
export function openInVerify({ claim, context, sources }) {
  openTab("verify");
  filler.offer({ claim, context, sources });
}

const isArticle = (source) => source.wikipedia;

export function checkOnWikipedia(form) {
  run("Searching Wikipedia…", form, async (signal) =>
    picker.swap(isArticle, await findOnWikipedia(form.claim, form.language, signal)),
  );
}

export function check(form) {
  run("Checking…", form);
}

function run(label, { source, ...form }, prepare) {
  const task = async (signal) => {
    view?.close();
    put(result); // an old verdict must not stand beside a new claim
    bringIntoView(status.element);
    await prepare?.(signal);
    const request = { ...form, sources: await picker.collect(source) };
    const finding = await call("verify", request, signal);
    view = new EvidenceView(request, finding, {
      actions: sendButton(() => [{ request, finding }]),
      explained: !finding.verdict,
    });
    const ask = h(
      "p.fc-note.fc-change",
      {},
      h("span", {}, h("b", {}, "No verdict without a source. "), "Paste one, or add a file or a link."),
      button("Search Wikipedia", () => checkOnWikipedia({ source, ...form })),
    );
    put(
      result,
      view.claim,
      form.context && h("p.fc-muted", {}, `Context: ${form.context}`),
      !finding.verdict && ask,
      view.element,
    );
    bringIntoView(result);
  };
  status.run(label, task, { models: true });
}
