// The Review tab. Its form is in factcheck/ui/review_tab.py.
import { put } from "../dom.js";
import { Filler } from "../filler.js";
import { t } from "../i18n.js";
import { Runner } from "../scan/runner.js";
import settings from "../settings.js";
import { SourcePicker } from "../sources.js";
import { ReviewJob } from "./job.js";
import { ReviewView } from "./view.js";

/** @typedef {Record<string, string | null>} Form */

const documents = new SourcePicker({ single: true });
const sources = new SourcePicker();
const filler = new Filler(["text", "source", "language", "retriever", "reader", "k"], { documents, sources });
/** @type {Runner<ReviewJob>} */
const runner = new Runner(t("Reviewing…"), (job, onRest) => new ReviewView(job, onRest));

/** @param {HTMLElement} element */
export const mountText = (element) => put(element, documents.element);

/** @param {HTMLElement} element */
export const mountSources = (element) => put(element, sources.element);

/** @type {(element: HTMLElement, trigger: Function) => void} */
export const mountExamples = (element, trigger) => filler.mount(element, trigger, settings.examples.review);

/** @param {HTMLElement} element */
export const mountResult = (element) => runner.mount(element);

/** @param {Form} form */
export const fill = (form) => filler.fill(form, review);

/** @param {Form} form */
export function review({ text, source, ...options }) {
  runner.run(async (signal) => {
    const texts = await documents.collect(text, signal);
    if (texts.length > 1) throw new Error(t("Give one text at a time: clear the box, or remove the file or link."));
    return new ReviewJob(texts[0] ?? { text: "" }, await sources.collect(source, signal), options, runner.job);
  });
}
