import { call } from "../api.js";

const known = new WeakMap();

/** Every sentence in a source, with its kind and table, as it is split for a claim in `language`. Asked for once. */
export function sentencesOf(source, language) {
  const byLanguage = known.get(source) ?? known.set(source, new Map()).get(source);
  if (!byLanguage.has(language)) {
    const asked = call("sentences", { source, language }).then(({ sentences, tables }) =>
      sentences.map((sentence) => ({ ...sentence, table: tables[sentence.table] })),
    );
    asked.catch(() => byLanguage.delete(language));
    byLanguage.set(language, asked);
  }
  return byLanguage.get(language);
}
