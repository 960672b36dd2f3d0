// Exports and imports. docs/annotating.md describes the format; every later version must still read format 1.
import { jsonLine, saveJsonLines } from "../downloads.js";
import { lines } from "../lines.js";
import { bareSpan, slicer } from "../spans.js";
import { VERDICTS } from "../words.js";
import { BLANK, isBlank, suggestionFor } from "./answers.js";
import { itemsOf, store } from "./store.js";

const FORMAT = 1;

const answerFields = (line) =>
  Object.fromEntries(Object.entries(BLANK).map(([name, blank]) => [name, line[name] ?? blank]));

async function* exportLines(annotator) {
  for (const item of itemsOf(annotator)) {
    const answer = store.answer(annotator, item.key);
    const suggestion = suggestionFor(item, answer);
    const { sources } = await store.request(item);
    yield {
      format: FORMAT,
      id: item.id,
      claim: item.claim,
      sources: sources.map(({ text }) => text),
      language: item.language ?? suggestion?.language ?? null,
      genre: item.genre,
      context: item.context || null,
      annotator,
      ...answerFields(answer ?? BLANK),
      suggestion,
      method: item.method,
      source_details: sources.map(({ name = null, url = null, marks = [], genre = null }) => ({
        name,
        url,
        marks,
        genre,
      })),
    };
  }
}

export async function exportJsonLines(annotator) {
  const parts = [];
  for await (const line of exportLines(annotator)) parts.push(jsonLine(line));
  saveJsonLines(`annotations-${annotator}`, parts);
}

export async function csvRows(annotator) {
  const rows = [];
  for await (const line of exportLines(annotator)) {
    const { id, claim, language, verdict, worthy, evidence, note, suggestion, suggestion_visible, answered_at } = line;
    const slices = line.sources.map(slicer);
    rows.push({
      ...{ id, claim, language, annotator, verdict, worthy },
      evidence: evidence.map(({ source, start, end }) => slices[source](start, end)).join("\n"),
      evidence_offsets: evidence.map(({ source, start, end }) => `${source}:${start}-${end}`).join(" "),
      note,
      suggested_verdict: suggestion?.verdict ?? null,
      suggested_worthiness: suggestion?.worthiness.score ?? null,
      suggestion_visible,
      models: suggestion ? Object.values(suggestion.models).join(" ") : null,
      answered_at,
    });
  }
  return rows;
}

const isText = (value) => typeof value === "string";

/** What is wrong with a line, if anything. */
function fault(line) {
  if (line?.format === undefined)
    return "it is not an annotation export. To load a table of claims, use “Load a queue”";
  if (line.format !== FORMAT) return `it has format ${line.format}, and this version reads format ${FORMAT}`;
  if (!isText(line.claim) || !isText(line.annotator)) return "its claim or annotator is missing";
  if (!Array.isArray(line.sources) || !line.sources.every(isText)) return "its sources are not a list of texts";
  const { verdict, worthy, evidence, note } = answerFields(line);
  if (verdict !== null && !Object.hasOwn(VERDICTS, verdict)) return `its verdict is “${verdict}”`;
  if (worthy !== null && typeof worthy !== "boolean") return "its “worthy” is not true, false or null";
  if (!isText(note) || !isText(line.context ?? "")) return "its note or context is not text";
  const inside = (span) =>
    [span?.source, span?.start, span?.end].every(Number.isInteger) &&
    0 <= span.start &&
    span.start < span.end &&
    span.end <= line.sources[span.source]?.length;
  if (!Array.isArray(evidence) || !evidence.every(inside)) return "its evidence is outside its sources";
  const { suggestion } = line;
  const whole = () =>
    suggestion.worthiness?.components &&
    suggestion.models &&
    Array.isArray(suggestion.evidence) &&
    Array.isArray(suggestion.sources);
  return suggestion && !whole() ? "its suggestion is incomplete" : null;
}

/** Makes sources so that one that many lines repeat is held, and hashed, once. */
function sharing() {
  const known = new Map();
  return (text, details) => {
    const key = JSON.stringify([details, text.length, text.slice(0, 2000)]);
    if (known.get(key)?.text !== text) known.set(key, { ...details, text });
    return known.get(key);
  };
}

/** A whole file's entries. One bad line refuses the file, so that an import is never half done. */
export async function readExport(file) {
  const entries = [];
  const shared = sharing();
  let number = 0;
  for await (const text of lines(file.stream())) {
    number++;
    if (!text.trim()) continue;
    let line;
    try {
      line = JSON.parse(text);
    } catch {
      throw new Error(`${file.name}, line ${number}: it is not JSON. Choose a .jsonl export. Nothing was imported.`);
    }
    if (fault(line)) throw new Error(`${file.name}, line ${number}: ${fault(line)}. Nothing was imported.`);
    const { id, claim, context, language, genre, annotator, suggestion = null } = line;
    const sources = line.sources.map((text, i) => shared(text, line.source_details?.[i]));
    const answer = { ...answerFields(line), evidence: (line.evidence ?? []).map(bareSpan), suggestion };
    entries.push({
      id,
      annotator,
      answer,
      finding: suggestion,
      request: { ...line.method, claim, context, language, genre, sources },
    });
  }
  if (!entries.length) throw new Error(`${file.name} is empty.`);
  return entries;
}

/** Stores entries, overwriting nothing: an answer that clashes with a stored one goes under "NAME (imported)". */
export async function importEntries(entries, me) {
  const tally = { added: 0, known: 0, apart: 0 };
  let saved;
  for (const entry of entries) {
    const { key, records } = store.prepare(entry, entry.annotator === me);
    const same = (answer) => JSON.stringify(answerFields(answer)) === JSON.stringify(answerFields(entry.answer));
    if (!same(BLANK)) {
      let [annotator, copies] = [entry.annotator, 0];
      for (let held; (held = store.answer(annotator, key)) && !isBlank(held) && !same(held);) {
        annotator = `${entry.annotator} (imported${++copies > 1 ? ` ${copies}` : ""})`;
      }
      const known = same(store.answer(annotator, key) ?? BLANK);
      tally[known ? "known" : copies ? "apart" : "added"]++;
      if (!known) records.push(["answers", { ...entry.answer, annotator, key }]);
    }
    saved = store.write(records);
  }
  await saved;
  return tally;
}
