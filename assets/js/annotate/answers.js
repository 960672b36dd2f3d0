// What an answer is. Its fields have the names that they have in an export.

export const BLANK = Object.freeze({
  verdict: null,
  worthy: null,
  evidence: [],
  note: "",
  suggestion_visible: false,
  answered_at: null,
  sentence_count: null, // in all of the item's sources; agreement on evidence counts the unmarked ones too
  before_settling: null, // the first answer, once a disagreement has been reopened
  settled: false,
});

export const judgement = ({ verdict, worthy, evidence }) => ({ verdict, worthy, evidence });

export const isBlank = ({ verdict, worthy, evidence, note }) =>
  verdict === null && worthy === null && !evidence.length && !note;

/** An item with no source has no verdict, so its worthiness is its answer. */
export const isAnswered = (item, answer = BLANK) =>
  answer.verdict !== null || (!item.sourceKeys.length && answer.worthy !== null);

/** What the annotator said before seeing anyone else's answer. */
export const independent = (answer) => ({ ...answer, ...answer.before_settling });

/** An answer given before the model's arrived is compared with the one that came later. */
export const suggestionFor = (item, answer) => answer?.suggestion ?? item.suggestion;
