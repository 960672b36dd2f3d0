// The Scan tab. Its form is in factcheck/ui/scan_tab.py.
import { put } from "../dom.js";
import { Filler } from "../filler.js";
import { t } from "../i18n.js";
import settings from "../settings.js";
import { SourcePicker } from "../sources.js";
import { ScanJob } from "./job.js";
import { Runner } from "./runner.js";
import { ScanView } from "./view.js";

const documents = new SourcePicker({ single: true });
const sources = new SourcePicker();
const controls = ["text", "source", "language", "genre", "ensemble", "retriever", "reader", "k"];
const filler = new Filler(controls, { documents, sources });
const runner = new Runner(t("Scanning…"), (job, onRest) => new ScanView(job, onRest));

export const mountText = (element) => put(element, documents.element);

export const mountSources = (element) => put(element, sources.element);

export const mountExamples = (element, trigger) => filler.mount(element, trigger, settings.examples.scan);

export const mountResult = (element) => runner.mount(element);

export const fill = (form) => filler.fill(form, scan);

export function scan({ text, source, ...options }) {
  runner.run(async (signal) => {
    const texts = await documents.collect(text, signal);
    if (texts.length > 1) throw new Error(t("Give one text at a time: clear the box, or remove the file or link."));
    return new ScanJob(texts[0] ?? { text: "" }, await sources.collect(source, signal), options);
  });
}
