// How far one annotator agrees with the model. Agreement among people is worked out in Python: see team.js.
import { mostAttended, overlap } from "../spans.js";
import { isAnswered, suggestionFor } from "./answers.js";
import { store } from "./store.js";

/** An annotator's progress and agreement with the model, each as [how many, out of how many]. */
export function againstModel(annotator, items) {
  const all = items.map((item) => ({ item, answer: store.answer(annotator, item.key) }));
  const answered = all.filter(({ item, answer }) => isAnswered(item, answer)); // a half-done one could give a hidden suggestion away
  const judged = answered
    .map(({ item, answer }) => [answer, suggestionFor(item, answer)])
    .filter((pair) => pair.every(Boolean));
  const share = (counted, hit) => {
    const among = judged.filter((pair) => counted(...pair));
    return [among.filter((pair) => hit(...pair)).length, among.length];
  };
  // Attention sums to 1 within a source, so each source in which something is marked has its own top sentence.
  const tops = judged.flatMap(([{ evidence }, suggestion]) =>
    [...new Set(evidence.map(({ source }) => source))].map((source) => {
      const top = mostAttended(suggestion.evidence.filter((sentence) => sentence.source === source));
      return Boolean(top) && evidence.some((mark) => overlap(mark, top));
    }),
  );
  return {
    answered: [answered.length, all.length],
    verdicts: share(
      (answer) => answer.verdict !== null,
      (answer, model) => (answer.blind?.verdict ?? answer.verdict) === model.verdict,
    ),
    worthiness: share(
      (answer) => answer.worthy !== null,
      (answer, model) => (answer.blind?.worthy ?? answer.worthy) === model.worthiness.worthy,
    ),
    attention: [tops.filter(Boolean).length, tops.length],
  };
}
