// Exports. docs/annotating.md describes the format, to which fields are only ever added.
import { slicer } from "../spans.js";
import { VERDICTS } from "../words.js";
import { BLANK, answerFields, suggestionFor } from "./answers.js";
import { sourceDetails } from "./keys.js";
import { allItems, itemsOf, store } from "./store.js";
import { merged } from "./team.js";

const FORMAT = 1;

export const exportLine = (item, sources, answer, suggestion) => ({
  format: FORMAT,
  id: item.id,
  claim: item.claim,
  sources: sources.map(({ text }) => text),
  language: item.language ?? suggestion?.language ?? null,
  genre: item.genre,
  context: item.context || null,
  ...answer,
  suggestion,
  method: item.method,
  source_details: sources.map(sourceDetails),
});

/** One person's lines. They need no server. */
export async function* ownLines(annotator) {
  const blind_mode = store.settings.get("hidden") ?? false;
  for (const item of itemsOf(annotator)) {
    const answer = store.answer(annotator, item.key);
    const fields = { annotator, ...answerFields(answer ?? BLANK), blind_mode };
    yield exportLine(item, (await store.request(item)).sources, fields, suggestionFor(item, answer));
  }
}

/** Every item, with the answer that was agreed or settled. */
export async function* teamLines() {
  const items = allItems();
  const answers = await merged(items);
  for (const [i, item] of items.entries())
    yield exportLine(item, (await store.request(item)).sources, answers[i], item.suggestion);
}

export function csvRow(line) {
  const { id, claim, language, annotator, verdict, worthy, evidence, spans, suggestion, answered_at } = line;
  const [slices, words] = [line.sources.map(slicer), slicer(claim)];
  const notes = line.answers?.filter(({ note }) => note).map(({ annotator, note }) => `${annotator}: ${note}`);
  return {
    ...{ id, claim, language, annotator, verdict, worthy },
    evidence: evidence.map(({ source, start, end }) => slices[source](start, end)).join("\n"),
    evidence_offsets: evidence.map(({ source, start, end }) => `${source}:${start}-${end}`).join(" "),
    note: line.note ?? notes.join("\n"),
    suggested_verdict: suggestion?.verdict ?? null,
    suggested_worthiness: suggestion?.worthiness.score ?? null,
    suggestion_visible: line.suggestion_visible ?? null,
    models: suggestion ? Object.values(suggestion.models).join(" ") : null,
    answered_at,
    failing_words: spans?.map(({ start, end, verdict }) => `${words(start, end)} (${verdict})`).join("\n") ?? null,
    blind_verdict: line.blind?.verdict ?? null,
    disputed: line.disputed?.join(" ") ?? null,
  };
}

/** A line as schema.org has it. Only a person's verdict makes one: the suggestion is never read here. */
export function claimReview({ id, claim, language, annotator, verdict, answered_at, answers }) {
  if (!verdict) return null;
  const names = answers?.filter((answer) => answer.verdict === verdict).map((answer) => answer.annotator);
  const authors = (names?.length ? names : [annotator]).map((name) => ({ "@type": "Person", name }));
  return {
    "@context": "https://schema.org",
    "@type": "ClaimReview",
    identifier: id === null ? undefined : String(id),
    claimReviewed: claim,
    reviewRating: { "@type": "Rating", alternateName: VERDICTS[verdict].name },
    author: authors.length > 1 ? authors : authors[0],
    datePublished: (answered_at ?? new Date().toISOString()).slice(0, 10),
    inLanguage: language ?? undefined,
  };
}
