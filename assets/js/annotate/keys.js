// Keys for stored items, made from their content, so that one item has one key in every browser.

const PRIMES = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];

/** 128 bits. Not `crypto.subtle`, which a browser withholds from a plain http address on a local network. */
function hash(text) {
  const lane = (prime) => {
    let state = prime ^ text.length;
    for (let i = 0; i < text.length; i++) {
      state = Math.imul(state ^ text.charCodeAt(i), prime);
      state ^= state >>> 15;
    }
    return (state >>> 0).toString(16).padStart(8, "0");
  };
  return PRIMES.map(lane).join("");
}

/** All that is known of a source but its text. */
export const sourceDetails = ({ text, name = null, url = null, marks = [], genre = null, ...more }) => ({
  ...{ name, url, marks, genre },
  ...Object.fromEntries(Object.entries(more).filter(([, value]) => value !== null)),
});

const known = new WeakMap(); // a scan sends the same source with hundreds of claims

/** The key of a source's text, and the key of the whole source, with its name and page marks. */
export function sourceKeys(source) {
  if (!known.has(source)) {
    const text = hash(source.text);
    known.set(source, { text, whole: text + hash(JSON.stringify(Object.values(sourceDetails(source)))) });
  }
  return known.get(source);
}

export const itemKey = ({ claim, context, sources }) =>
  hash(JSON.stringify([claim.trim(), context?.trim() || null, sources.map((source) => sourceKeys(source).text)]));
