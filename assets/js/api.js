// Calls to factcheck/ui/calls through Gradio's queue. Aborting one closes its connection, which stops the work.
import { t } from "./i18n.js";
import { lines } from "./lines.js";
import { watch } from "./notices.js";
import settings from "./settings.js";

const OFFLINE = t("The server cannot be reached. Check that it is running, then try again.");
const REFUSALS = {
  401: t("You are signed out. Sign in again in another tab, then try again here."),
  413: t("That is over the limit of {size} MB at once. Use fewer or shorter sources.", {
    size: settings.maxRequestBytes / 1e6,
  }),
  503: t("The queue is full: too many checks are waiting. Try again in a moment."),
};

/**
 * Null is left out, so that the server's default applies. Half a surrogate pair cannot be sent as UTF-8; its
 * stand-in is also one code point, so offsets hold.
 */
function encode(values, session_hash) {
  const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
  return JSON.stringify({ data: [given], session_hash }, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
}

/** Inside a Space's frame, these headers charge ZeroGPU time to the visitor's own account. */
function zeroGpuHeaders() {
  if (!window.supports_zerogpu_headers) return {};
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    parent.postMessage("zerogpu-headers", "https://huggingface.co", [port2]);
  });
}

async function request(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(REFUSALS[response.status] ?? `${OFFLINE} (HTTP ${response.status})`);
  return response;
}

// Each running call has a Gradio session to itself. The server remembers every session, so finished ones are used again.
const idleSessions = [];

async function* events(name, values, signal) {
  signal?.throwIfAborted();
  const url = new URL(`../../call/page_${name}`, import.meta.url);
  const session = idleSessions.pop() ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  const body = encode(values, session);
  if (body.length > settings.maxRequestBytes) throw new Error(REFUSALS[413]); // before a long upload
  let unwatch;
  try {
    const headers = { "Content-Type": "application/json", ...(await zeroGpuHeaders()) };
    const joined = await request(url, { method: "POST", headers, body });
    const { event_id } = await joined.json();
    unwatch = watch(event_id);
    // A call that was stopped while joining still connects: only a disconnection tells the server to drop it.
    const response = await request(`${url}/${event_id}`, { signal: signal?.aborted ? null : signal });
    let event;
    for await (const line of lines(response.body)) {
      signal?.throwIfAborted();
      if (line.startsWith("event: ")) event = line.slice(7);
      if (!line.startsWith("data: ") || event === "heartbeat") continue;
      const data = JSON.parse(line.slice(6));
      if (event === "error") throw new Error(data?.error ?? OFFLINE);
      yield [event, data?.[0]];
    }
    if (event === "complete") return void idleSessions.push(session);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error; // which is how fetch reports a network failure
  } finally {
    unwatch?.();
  }
  throw new Error(OFFLINE);
}

export async function call(name, values, signal) {
  let result;
  for await ([, result] of events(name, values, signal));
  signal?.throwIfAborted();
  return result;
}

export async function* stream(name, values, signal) {
  for await (const [event, data] of events(name, values, signal)) if (event === "generating") yield data;
}

/** Sends a file inside a call, so that the server never stores it. */
export async function callWithFile(name, file) {
  if (file.size > settings.maxFileBytes) {
    const size = settings.maxFileBytes / 1e6;
    throw new Error(t("{name} is over the limit of {size} MB a file.", { name: file.name, size }));
  }
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(t("{name} cannot be opened.", { name: file.name })));
    reader.readAsDataURL(file);
  });
  return call(name, { name: file.name, data: address.split(",")[1] ?? "" });
}
