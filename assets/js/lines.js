/** The lines of a stream of UTF-8 bytes, without holding all of it. */
export async function* lines(bytes) {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  try {
    for (let chunk; !(chunk = await reader.read()).done;) {
      const parts = chunk.value.split("\n");
      parts[0] = partial + parts[0];
      partial = parts.pop();
      yield* parts;
    }
    if (partial) yield partial;
  } finally {
    reader.cancel().catch(() => {}); // a stream that already failed has reported it above
  }
}
