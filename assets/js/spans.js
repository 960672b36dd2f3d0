// Offsets count code points, as Python does. JavaScript's strings count UTF-16 units, two for an emoji.

/** A function that slices `text` by code points. */
export function slicer(text) {
  if (!/[\ud800-\udfff]/.test(text)) return (start, end) => text.slice(start, end);
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}

export const spanKey = ({ source, start, end }) => `${source}:${start}:${end}`;

export const bareSpan = ({ source, start, end }) => ({ source, start, end });

/** A span as the server takes it. */
export const triple = ({ source, start, end }) => [source, start, end];

export const inSourceOrder = (a, b) => a.source - b.source || a.start - b.start;

export const overlap = (a, b) => a.source === b.source && a.start < b.end && b.start < a.end;

/** `spans` without `span` if it is there, and with it if it is not. */
export function toggled(spans, span) {
  const rest = spans.filter((other) => !overlap(other, span));
  return rest.length < spans.length ? rest : [...spans, bareSpan(span)].sort(inSourceOrder);
}

export const mostAttended = (evidence) =>
  evidence.reduce((best, sentence) => (best && best.attention >= sentence.attention ? best : sentence), null);
