// How far annotators agree with one another and with the model.
import { mostAttended, overlap, spanKey } from "../spans.js";
import { independent, isAnswered, suggestionFor } from "./answers.js";
import { store } from "./store.js";

/** Cohen's kappa of [first, second, how many] triples. It is null when there is nothing to compare, or only one label. */
export function kappa(triples) {
  const sum = (keep) => triples.reduce((total, triple) => total + (keep(triple) ? triple[2] : 0), 0);
  const total = sum(() => true);
  const labels = [...new Set(triples.flatMap(([a, b]) => [a, b]))];
  const chance = labels.reduce(
    (share, label) => share + (sum(([a]) => a === label) * sum(([, b]) => b === label)) / total ** 2,
    0,
  );
  return total && chance < 1 ? (sum(([a, b]) => a === b) / total - chance) / (1 - chance) : null;
}

const marks = (answer) => new Set(answer.evidence.map(spanKey));

/** For each question: whether an answer speaks to it, and the triples that two answers give. */
const QUESTIONS = {
  verdict: { given: (answer) => answer.verdict !== null, triples: (a, b) => [[a.verdict, b.verdict, 1]] },
  evidence: {
    given: (answer) => answer.evidence.length > 0,
    triples(a, b) {
      const [first, second] = [marks(a), marks(b)];
      const neither = Math.max(0, (a.sentence_count ?? b.sentence_count ?? 0) - first.union(second).size);
      return [
        [true, true, first.intersection(second).size],
        [true, false, first.difference(second).size],
        [false, true, second.difference(first).size],
        [false, false, neither],
      ];
    },
  },
  worthiness: { given: (answer) => answer.worthy !== null, triples: (a, b) => [[a.worthy, b.worthy, 1]] },
};

/** For each pair of annotators: kappa on each question, and the keys of the items on which they differ. */
export function pairs() {
  const names = [...store.answers.keys()].sort();
  const compare = (first, second) => {
    const shared = [...store.answers.get(first).values()]
      .filter(({ key }) => store.answer(second, key))
      .map((answer) => [answer, store.answer(second, answer.key)].map(independent));
    const differing = new Set();
    const kappas = Object.values(QUESTIONS).map(({ given, triples }) => {
      const both = shared.filter((answers) => answers.every(given));
      for (const [a, b] of both) if (triples(a, b).some(([x, y, n]) => n && x !== y)) differing.add(a.key);
      return { kappa: kappa(both.flatMap(([a, b]) => triples(a, b))), items: both.length };
    });
    return { first, second, kappas, differing };
  };
  return names
    .flatMap((first, i) => names.slice(i + 1).map((second) => compare(first, second)))
    .filter(({ kappas }) => kappas.some(({ items }) => items));
}

export const disputed = () => pairs().reduce((keys, { differing }) => keys.union(differing), new Set());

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
      (answer, model) => answer.verdict === model.verdict,
    ),
    worthiness: share(
      (answer) => answer.worthy !== null,
      (answer, model) => answer.worthy === model.worthiness.worthy,
    ),
    attention: [tops.filter(Boolean).length, tops.length],
  };
}
