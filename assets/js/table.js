/** What to ask the server about a row of a table that it has read. */
export const rowRequest = ({ claim, sources, language, genre, context }) => ({
  claim,
  sources: sources.map((source) => (typeof source === "string" ? { text: source } : source)),
  language,
  genre,
  context,
});
