// The evidence view, which every tab uses: a verdict, the sentences behind it, and ways to question it.
import { call } from "../api.js";
import { button, h, put } from "../dom.js";
import { reportButton, saveJson } from "../downloads.js";
import { t } from "../i18n.js";
import { withLibrary } from "../library.js";
import settings from "../settings.js";
import { bareSpan, inSourceOrder, spanKey, toggled, triple } from "../spans.js";
import { Status } from "../status.js";
import { count, modelVersions } from "../words.js";
import { faults, marked } from "./claim.js";
import { Comparison, methodName } from "./compare.js";
import { SourceList } from "./source-list.js";
import { SourceView } from "./source.js";
import { findingBadge, verdictCard } from "./verdict.js";
import { calculationsCard, earlierChecksCard, quotesCard } from "./workings.js";
import { WorthinessCard } from "./worthiness.js";

/** The spans of `some` that `others` lacks. */
function missing(some, others) {
  const keys = new Set(others.map(spanKey));
  return some.filter((span) => !keys.has(spanKey(span)));
}

const inWords = ({ switched_off, added }) =>
  [
    switched_off.length > 0 && t("{sentences} switched off", { sentences: count(switched_off.length, "sentence") }),
    added.length > 0 && t("{sentences} added", { sentences: count(added.length, "sentence") }),
  ]
    .filter(Boolean)
    .join(", ");

export class EvidenceView {
  /** The claim with its failing words marked, for the caller to place above `element`. */
  claim = h("div.fc-stack.fc-claimed");
  #request;
  #original; // the model's own
  #current; // after the user's changes
  #wanted;
  #list;
  #comparison;
  #onChange;
  #stances = new Map(); // a sentence's stance alone does not depend on which others were read
  #seen = new Map(); // every sentence read so far, so that one switched off keeps its row
  #closed = new AbortController();
  #status = new Status();
  #home = h("div.fc-place"); // where the status is when no control is waiting for it
  #verdict = h("div.fc-stack", { "aria-live": "polite" });

  /**
   * `request` holds the claim, sources and options that gave `finding`. `actions` are more buttons.
   * `marks` ({get, toggle}) lets an annotator mark evidence. `explained` opens the reasons for the worthiness.
   * `onChange` gets the view's `finding` after each change, and a later view can be made from that.
   */
  constructor(request, { changes, ...finding }, { actions = [], marks, explained = false, onChange } = {}) {
    const { language } = finding;
    request = withLibrary(request, { changes, ...finding });
    this.#request = { ...request, language };
    this.#original = { ...(changes?.original ?? finding), worthiness: finding.worthiness };
    this.#onChange = onChange;
    const onSwitch = (span, place) => this.#switch(span, place);
    this.#list = new SourceList(
      finding.sources.map(
        (_, index) => new SourceView({ source: request.sources[index], index, language, onSwitch, marks }),
      ),
    );
    this.#comparison = new Comparison(this.#request, () => this.finding);
    this.worthiness = new WorthinessCard(finding, this.#closed.signal, explained);
    this.#start(finding);
    const notes = [finding.verdict && methodName(request), request.context && `${t("Context")}: ${request.context}`];
    const stanceNote =
      request.reader === "paper"
        ? t("A stance is the verdict on one sentence alone.")
        : t("A stance is the quick reader's verdict on one sentence alone, and can differ from the verdict above.");
    this.element = h(
      "div.fc-stack.fc-evidence",
      {},
      this.#verdict,
      earlierChecksCard(finding.earlier_checks ?? []),
      this.#list.element,
      finding.evidence.length > 0 && h("p.fc-muted", {}, stanceNote),
      this.#home,
      this.worthiness.element,
      finding.verdict && request.sources.some(({ text }) => text) && this.#comparison.element,
      h(
        "div.fc-row",
        {},
        actions,
        reportButton(
          t("Download report"),
          "claim",
          () => this.finding,
          () => notes,
        ),
        button(t("Download JSON"), () => saveJson("claim", this.finding)),
      ),
      h("p.fc-muted", {}, finding.verdict && `${methodName(request)} · `, modelVersions(finding.models)),
    );
  }

  /** What the view shows. If the user changed the sentences read, `changes` holds those and the model's own result. */
  get finding() {
    const complete = (finding) => ({
      ...finding,
      worthiness: this.#original.worthiness,
      earlier_checks: this.#original.earlier_checks,
      evidence: finding.evidence.map((row) => this.#withStance(row)),
    });
    const [original, now] = [this.#original, this.#current].map(complete);
    const [switched_off, added] = [missing(original.evidence, now.evidence), missing(now.evidence, original.evidence)];
    return switched_off.length || added.length ? { ...now, changes: { switched_off, added, original } } : now;
  }

  /** Each source's view, in the order shown. */
  get sources() {
    return this.#list.shown;
  }

  /** The sentences that carry numbers, in their order. */
  get numbered() {
    const rank = new Map(this.sources.map(({ index }, i) => [index, i]));
    return [...this.#seen.values()].sort((a, b) => rank.get(a.source) - rank.get(b.source) || inSourceOrder(a, b));
  }

  refresh() {
    for (const source of this.sources) source.refresh();
  }

  /** For a scan's threshold, which moves with no new result. */
  setWorthiness(worthiness) {
    this.#original = { ...this.#original, worthiness };
    this.worthiness.update(worthiness);
  }

  close() {
    this.#closed.abort();
    this.#status.stop();
    this.#comparison.close();
  }

  #withStance(row) {
    return { ...row, stance: row.stance ?? this.#stances.get(spanKey(row)) ?? null };
  }

  #start(finding) {
    this.#seen = new Map(this.#original.evidence.map((row) => [spanKey(row), row]));
    this.#wanted = finding.evidence.map(bareSpan);
    this.#show(finding);
    put(this.#home, this.#status.element);
    this.#status.run(t("Reading each sentence alone…"), (signal) => this.#addStances(signal));
  }

  #changed() {
    this.#comparison.update();
    this.#onChange?.(this.finding);
  }

  #undo() {
    this.#start(this.#original);
    this.#changed();
  }

  #switch(span, place) {
    const [wanted, first] = [(this.#wanted = toggled(this.#wanted, span)), this.#original.evidence];
    const isAsFirst = wanted.length === first.length && !missing(wanted, first).length;
    const request = { ...this.#request, selected: wanted.map(triple), stance: settings.oneCall };
    put(place, this.#status.element);
    this.#status.run(t("Recomputing…"), async (signal) => {
      try {
        this.#show(isAsFirst ? this.#original : await call("verify", request, signal));
      } catch (error) {
        if (!signal.aborted) this.#wanted = this.#current.evidence.map(bareSpan);
        throw error;
      }
      this.#changed();
      await this.#addStances(signal);
      return [`${t("The verdict is now:")} `, findingBadge(this.#current)]; // on a phone its card is out of sight
    });
  }

  async #addStances(signal) {
    if (this.#current.evidence.every((row) => this.#withStance(row).stance)) return;
    const { claim, context, reader } = this.#request; // in a review, its pronouns are filled in
    const { evidence } = await call("stances", { result: { ...this.#current, claim }, context, reader }, signal);
    for (const row of evidence) this.#stances.set(spanKey(row), row.stance);
    this.#showSources();
  }

  #show(finding) {
    this.#current = { ...this.#original, ...finding }; // a scanned sentence keeps its place in its document
    for (const row of finding.evidence) {
      this.#seen.set(spanKey(row), row);
      if (row.stance) this.#stances.set(spanKey(row), row.stance);
    }
    const { claim = finding.text, language, spans, calculations = [], quotes = [] } = finding;
    put(this.claim, h("blockquote.fc-claim", { lang: language }, marked(claim, spans)), faults(claim, spans));
    this.#showSources();
    if (!finding.verdict) return;
    const sources = finding.sources.map(({ name }, index) => ({ name, text: this.#request.sources[index].text }));
    const goTo = (point) => (span) => this.sources.find(({ index }) => index === span.source).focus(span, point);
    const { changes } = this.finding;
    put(
      this.#verdict,
      verdictCard(finding, goTo(false)),
      changes && this.#change(changes),
      calculationsCard(calculations, sources, goTo(true)),
      quotesCard(claim, quotes, sources, goTo(true)),
    );
  }

  #showSources() {
    const { finding } = this;
    const [before, now] = [this.#original, finding].map(
      ({ evidence }) => new Map(evidence.map((row) => [spanKey(row), row.attention])),
    );
    this.#list.arrange(finding, new Set([...this.#seen.values()].map(({ source }) => source)));
    const rows = this.numbered.map((row, i) => ({
      ...this.#withStance(row),
      number: i + 1,
      off: !now.has(spanKey(row)),
      before: finding.changes ? (before.get(spanKey(row)) ?? (now.has(spanKey(row)) ? null : undefined)) : undefined,
    }));
    this.#list.draw(finding, rows);
  }

  #change(changes) {
    const [before, now] = [this.#original, this.#current].map(findingBadge);
    return h(
      "p.fc-note.fc-change",
      {},
      h("span", {}, `${t("With {changes}:", { changes: inWords(changes) })} `, before, " → ", now),
      button(t("Undo changes"), () => this.#undo()),
    );
  }
}
