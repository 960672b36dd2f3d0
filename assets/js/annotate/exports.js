// The export buttons, and whose answers they write.
import { button, h, select } from "../dom.js";
import { csvButton, jsonLine, saveJson, saveJsonLines } from "../downloads.js";
import { t } from "../i18n.js";
import { count } from "../words.js";
import { claimReview, csvRow, ownLines, teamLines } from "./exchange.js";
import { annotator, store } from "./store.js";

export class Exports {
  #status;
  #chosen = false;
  #whose = select(
    [
      [t("Only my answers"), "mine"],
      [t("The team's, merged"), "team"],
    ],
    "mine",
    () => {
      this.#chosen = true;
    },
  );

  /** @param {import("../status.js").Status} status */
  constructor(status) {
    this.#status = status;
    this.#whose.ariaLabel = t("Whose answers to export");
    this.element = h(
      "div.fc-row",
      {},
      this.#whose,
      button(t("Export JSON Lines"), () => this.jsonLines(this.#forTeam)),
      csvButton(t("Export CSV"), "annotations", () => this.#collect(this.#forTeam, csvRow), { results: false }),
      button(t("Export ClaimReview"), () => this.#claimReviews()),
    );
  }

  /** Someone who only gathers answers, or who has settled some, wants the team's. */
  refresh() {
    const mine = [...(store.answers.get(annotator())?.values() ?? [])];
    this.#whose.hidden = [...store.answers.keys()].every((name) => name === annotator());
    const leads = !mine.length || mine.some((answer) => answer.before_settling);
    if (!this.#chosen) this.#whose.value = leads ? "team" : "mine";
  }

  get #forTeam() {
    this.refresh();
    return !this.#whose.hidden && this.#whose.value === "team";
  }

  /**
   * @template T
   * @param {boolean} forTeam
   * @param {(line: any) => T} convert
   */
  async #collect(forTeam, convert) {
    const found = [];
    for await (const line of forTeam ? teamLines() : ownLines(annotator())) found.push(convert(line));
    if (!found.length) throw new Error(t("There is nothing to export yet."));
    return found;
  }

  /** @param {boolean} forTeam */
  jsonLines(forTeam) {
    this.#status.run(t("Exporting…"), async () => {
      let open = 0;
      const lines = await this.#collect(forTeam, (line) => {
        if (line.disputed?.length) open++;
        return jsonLine(line);
      }).catch((error) => {
        throw forTeam ? new Error(`${error.message} ${t("“Only my answers” needs no server.")}`) : error;
      });
      saveJsonLines(`annotations-${forTeam ? "team" : annotator()}`, lines);
      if (open) return t("Still in dispute, with that field left empty: {items}.", { items: count(open, "item") });
    });
  }

  #claimReviews() {
    this.#status.run(t("Exporting…"), async () => {
      const reviews = (await this.#collect(this.#forTeam, claimReview)).filter(Boolean);
      if (!reviews.length) throw new Error(t("A ClaimReview needs a person's verdict, and there is none yet."));
      saveJson("claimreview", reviews);
    });
  }
}
