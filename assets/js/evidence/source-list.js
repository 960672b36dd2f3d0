// The sources of one finding: those that decided, the others that were read, and then those with nothing on the claim.
import { h } from "../dom.js";
import { shorten, sourceName } from "../words.js";
import { nothingIn, readSources } from "./table.js";

/**
 * @typedef {import("./source.js").SourceView} SourceView
 * @typedef {{source: number}} Row
 * @typedef {{sources: {name: string, verdict: string}[], evidence: Row[], deciding: number[], partly: boolean}} Finding
 */

const FEW = 3; // up to this many sources are all in sight

/**
 * Gives `parent` these children. One that is already in its place is left there, and keeps its scroll and focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
function place(parent, children) {
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

export class SourceList {
  #views;
  /** @type {number[]} */
  #read = [];
  #top = h("div.fc-stack");
  #rest = h("div.fc-stack");
  #summary = h("summary");
  #fold = h("details.fc-fold.fc-unread", {}, this.#summary, this.#rest);
  element = h("div.fc-stack", {}, this.#top, this.#fold);

  /** @param {SourceView[]} views */
  constructor(views) {
    this.#views = views;
    this.element.hidden = !views.length;
  }

  get shown() {
    const unread = this.#views.filter(({ index }) => !this.#read.includes(index));
    return [...this.#read.map((index) => this.#views[index]), ...unread];
  }

  /**
   * A source keeps its place once it has one, so that it does not move from under the hand that changes it.
   * @param {Finding} finding
   * @param {Set<number>} seen the sources that have a sentence read or switched off
   */
  arrange(finding, seen) {
    this.#read = [...new Set([...this.#read, ...readSources(finding), ...seen])].filter((index) => seen.has(index));
  }

  /**
   * @param {Finding} finding
   * @param {Row[]} rows
   */
  draw({ sources, deciding, partly }, rows) {
    const [shown, few] = [this.shown, sources.length <= FEW];
    for (const view of shown) {
      const { index } = view;
      const [source, decides] = [sources[index], deciding?.includes(index)];
      const open = sources.length === 1 || (this.#read.includes(index) && (few || decides));
      view.update(
        { ...source, partly: partly && decides && source.verdict === "not_enough_evidence" },
        rows.filter((row) => row.source === index),
        open,
      );
    }
    const inSight = few ? shown.length : this.#read.length;
    const [elements, unread] = [shown.map(({ element }) => element), shown.slice(inSight)];
    place(this.#rest, elements.slice(inSight));
    place(this.#top, elements.slice(0, inSight));
    const names = shorten(unread.map(({ index }) => sourceName(sources[index].name)).join(", "), 70);
    this.#summary.replaceChildren(nothingIn(unread.length), " ", h("span.fc-muted", {}, names));
    this.#fold.hidden = !unread.length;
  }
}
