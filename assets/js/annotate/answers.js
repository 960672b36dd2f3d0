// What an answer is. Its fields have the names that they have in an export.

export const BLANK = Object.freeze({
  verdict: null,
  worthy: null,
  evidence: [],
  spans: null, // the failing words, once they have been judged
  note: "",
  suggestion_visible: false,
  answered_at: null,
  changed_at: null, // a note moves this too
  sentence_count: null, // in all of the item's sources; agreement on evidence counts the unmarked ones too
  blind: null, // the answer before the suggestion was seen
  before_settling: null, // the first answer, once a disagreement has been reopened
  settled: false,
  settled_fields: [], // those on which this answer outranks everyone's
  history: [], // versions that an import has replaced
});

export const answerFields = (line) =>
  Object.fromEntries(Object.entries(BLANK).map(([name, blank]) => [name, line[name] ?? blank]));

export const judgement = ({ verdict, worthy, evidence, spans }) => ({ verdict, worthy, evidence, spans });

export const isBlank = ({ verdict, worthy, evidence, spans, note }) =>
  verdict === null && worthy === null && !evidence.length && !spans && !note;

/** An item with no source has no verdict, so its worthiness is its answer. */
export const isAnswered = (item, answer = BLANK) =>
  answer.verdict !== null || (!item.sourceKeys.length && answer.worthy !== null);

/** What the annotator said before seeing anyone else's answer. */
export const independent = (answer) => ({ ...answer, ...answer.before_settling });

/** An answer given before the model's arrived is compared with the one that came later. */
export const suggestionFor = (item, answer) => answer?.suggestion ?? item.suggestion;
