// The host's library: its one checkbox, made in factcheck/ui/page.py, and the sources that it gave for a claim.

/** @typedef {{sources: {from_library?: object | null}[], changes?: {original: Finding}}} Finding */

/** @returns {HTMLInputElement | null} */
const box = () => document.querySelector("#library input");

/** Undefined if the host has no library. */
export const usesLibrary = () => box()?.checked;

/** @param {(on: boolean | undefined) => void} listener */
export function onLibrarySwitch(listener) {
  document.addEventListener("change", (event) => event.target === box() && listener(usesLibrary()));
}

/**
 * The request with the library's sources among its own, and no new search, so that each keeps its number.
 * @template {{sources: object[]}} Request
 * @param {Request} request
 * @param {Finding | null} [finding]
 */
export function withLibrary(request, finding) {
  const cited = (finding?.changes?.original ?? finding)?.sources ?? [];
  const sources = cited.map(({ from_library }, index) => from_library ?? request.sources[index]);
  return { ...request, library: false, sources: cited.length ? sources : request.sources };
}
