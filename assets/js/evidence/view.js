// The evidence view, which every tab uses: a verdict, the sentences behind it, and ways to question it.
import { call } from "../api.js";
import { button, h, put } from "../dom.js";
import { saveJson, saveReport } from "../downloads.js";
import { claimReport } from "../report.js";
import { bareSpan, inSourceOrder, spanKey, toggled } from "../spans.js";
import { Status } from "../status.js";
import { count, modelVersions } from "../words.js";
import { faults, marked } from "./claim.js";
import { comparison, methodName } from "./compare.js";
import { SourceView } from "./source.js";
import { badge, verdictCard } from "./verdict.js";
import { WorthinessCard } from "./worthiness.js";

const MAX_OPEN = 3;

/** The sources that start unfolded: those that decided the verdict. */
function deciding({ verdict, sources }) {
  const wanted = verdict === "conflicting" ? ["supported", "refuted"] : [verdict];
  const firmest = (name) =>
    [...sources.keys()]
      .filter((i) => sources[i].verdict === name)
      .sort((a, b) => sources[b].probabilities[name] - sources[a].probabilities[name])[0];
  return sources.length <= MAX_OPEN ? [...sources.keys()] : wanted.map(firmest);
}

export class EvidenceView {
  /** The claim with its failing words marked, for the caller to place above `element`. */
  claim = h("div.fc-stack.fc-claimed");
  #request;
  #original;
  #finding;
  #wanted;
  #sources;
  #seen = new Map(); // every sentence read so far, so that one switched off keeps its row
  #closed = new AbortController();
  #status = new Status();
  #verdict = h("div.fc-stack", { "aria-live": "polite" });

  /**
   * `request` holds the claim, sources and options that gave `finding`. `actions` are more buttons.
   * `marks` ({get, toggle}) lets an annotator mark evidence. `explained` opens the reasons for the worthiness.
   */
  constructor(request, finding, { actions = [], marks, explained = false } = {}) {
    const { language } = finding;
    this.#request = { ...request, language };
    const onSwitch = (span) => this.#switch(span);
    this.#sources = finding.sources.map(
      (_, index) => new SourceView({ source: request.sources[index], index, language, onSwitch, marks }),
    );
    this.#original = finding;
    this.worthiness = new WorthinessCard(finding, this.#closed.signal, explained);
    this.#reset();
    const report = () => claimReport(this.#request, this.#shown(), this.#edits());
    this.element = h(
      "div.fc-stack.fc-evidence",
      {},
      this.#verdict,
      this.#sources.map(({ element }) => element),
      this.#status.element,
      this.worthiness.element,
      finding.verdict && comparison(this.#request, finding),
      h(
        "div.fc-row",
        {},
        actions,
        button("Download report", () => saveReport("claim", report())),
        button("Download JSON", () => saveJson("claim", this.#shown())),
      ),
      h("p.fc-muted", {}, finding.verdict && `${methodName(request)} · `, modelVersions(finding.models)),
    );
  }

  /** The sentences that carry numbers, in their order. */
  get numbered() {
    return [...this.#seen.values()].sort(inSourceOrder);
  }

  refresh() {
    for (const source of this.#sources) source.refresh();
  }

  /** For a scan's threshold, which moves with no new result. */
  setWorthiness(worthiness) {
    this.#original = { ...this.#original, worthiness };
    this.worthiness.update(worthiness);
  }

  close() {
    this.#closed.abort();
    this.#status.stop();
  }

  #shown() {
    return { ...this.#finding, worthiness: this.#original.worthiness };
  }

  /** What the user changed, in words; empty if nothing. */
  #edits() {
    const [before, now] = [this.#original, this.#finding].map(({ evidence }) => new Set(evidence.map(spanKey)));
    const [off, added] = [before.difference(now).size, now.difference(before).size];
    return [off && `${count(off, "sentence")} switched off`, added && `${count(added, "sentence")} added`]
      .filter(Boolean)
      .join(", ");
  }

  #reset() {
    this.#seen.clear();
    this.#wanted = this.#original.evidence.map(bareSpan);
    this.#show(this.#original);
    this.#status.run("Reading each sentence alone…", async (signal) => {
      const { evidence } = await this.#addStances(signal);
      this.#original = { ...this.#original, evidence };
    });
  }

  #switch(span) {
    this.#wanted = toggled(this.#wanted, span);
    const selected = this.#wanted.map(({ source, start, end }) => [source, start, end]);
    this.#status.run("Recomputing…", async (signal) => {
      try {
        this.#show(await call("verify", { ...this.#request, selected }, signal));
      } catch (error) {
        if (!signal.aborted) this.#wanted = this.#finding.evidence.map(bareSpan);
        throw error;
      }
      await this.#addStances(signal);
    });
  }

  async #addStances(signal) {
    if (this.#finding.evidence.some(({ stance }) => !stance)) {
      const { context, reader } = this.#request;
      const { evidence } = await call("stances", { result: this.#finding, context, reader }, signal);
      this.#show({ ...this.#finding, evidence });
    }
    return this.#finding;
  }

  #show(finding) {
    // A sentence's stance alone does not depend on which others were read.
    const evidence = finding.evidence.map((row) => ({
      ...row,
      stance: row.stance ?? this.#seen.get(spanKey(row))?.stance ?? null,
    }));
    const previous = this.#finding;
    this.#finding = { ...finding, evidence };
    for (const row of evidence) this.#seen.set(spanKey(row), row);
    const text = finding.claim ?? finding.text;
    put(
      this.claim,
      h("blockquote.fc-claim", { lang: finding.language }, marked(text, finding.spans)),
      faults(text, finding.spans),
    );
    const edits = this.#edits();
    const [before, now] = [this.#original, finding].map(
      ({ evidence }) => new Map(evidence.map((row) => [spanKey(row), row.attention])),
    );
    const rows = this.numbered.map((row, i) => ({
      ...row,
      number: i + 1,
      off: !now.has(spanKey(row)),
      before: edits ? (before.get(spanKey(row)) ?? (now.has(spanKey(row)) ? null : undefined)) : undefined,
    }));
    const open = finding.verdict ? deciding(finding) : [];
    this.#sources.forEach((view, i) =>
      view.update(
        finding.sources[i],
        rows.filter((row) => row.source === i),
        open.includes(i),
      ),
    );
    if (finding.verdict && finding.probabilities !== previous?.probabilities) {
      put(this.#verdict, verdictCard(finding), edits && this.#change(edits));
    }
  }

  #change(edits) {
    const [before, now] = [this.#original, this.#finding].map(({ verdict, probabilities }) =>
      badge(verdict, probabilities),
    );
    return h(
      "p.fc-note.fc-change",
      {},
      h("span", {}, `With ${edits}: `, before, " → ", now),
      button("Undo changes", () => this.#reset()),
    );
  }
}
