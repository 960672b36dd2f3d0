// The Scan tab. Its form is in factcheck/ui/scan_tab.py.
import { bringIntoView, button, h, put } from "../dom.js";
import { Filler } from "../filler.js";
import settings from "../settings.js";
import { SourcePicker } from "../sources.js";
import { Status } from "../status.js";
import { count } from "../words.js";
import { ScanJob } from "./job.js";
import { ScanView } from "./view.js";

const documents = new SourcePicker({ single: true });
const sources = new SourcePicker();
const filler = new Filler(["text", "source"], { documents, sources });
const status = new Status();
const rest = h("div");
const result = h("div.fc-stack.fc-result");
let job, view;

export const mountText = (element) => put(element, documents.element);

export const mountSources = (element) => put(element, sources.element);

export const mountExamples = (element, trigger) => filler.mount(element, trigger, settings.examples.scan);

export const mountResult = (element) =>
  put(element, h("div.fc-stack", {}, status.element, rest, put(result, ...element.children)));

export const fill = (form) => filler.fill(form, scan);

export function scan({ text, source, ...options }) {
  run(async (signal) => {
    view?.close();
    job = view = null;
    put(result);
    const texts = await documents.collect(text);
    if (texts.length > 1) throw new Error("Scan one text at a time: clear the box, or remove the file or link.");
    const next = new ScanJob(texts[0] ?? { text: "" }, await sources.collect(source), options);
    signal.throwIfAborted();
    job = next;
  });
}

async function run(prepare) {
  put(rest);
  const task = async (signal, progress) => {
    await prepare?.(signal);
    await job.advance(signal, progress, () => {
      if (view) return view.refresh();
      view = new ScanView(job, offerRest);
      put(result, view.element);
      view.refresh();
      bringIntoView(status.element);
    });
  };
  await status.run("Scanning…", task, { stoppable: true, models: true });
  if (!status.busy) view?.selectBest();
  offerRest();
}

/** After Stop, an error or a lower threshold, the work that is left waits for a click. */
function offerRest() {
  if (!view || status.busy) return;
  const unverified = job.unverified().length;
  const label =
    job.sentences.length < job.total
      ? "Continue the scan"
      : unverified && `Verify ${count(unverified, "more sentence")}`;
  put(rest, label && button(label, () => run()));
}
